package store

import (
	"context"
	"errors"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/repair"
	"github.com/savewright/savewright/model/wrap"
)

// diagnose says why a file did not decode: it is damaged, of a format that we do not know, or, by what is left of
// it, too new. Errors of other kinds pass through.
func (o *Opener) diagnose(ctx context.Context, path, name string, snapshot *disk.Snapshot, decodeErr error) error {
	if !errors.Is(decodeErr, wrap.ErrDamaged) {
		return decodeErr
	}
	damaged, err := repair.Examine(ctx, snapshot.Data, o.WrapOptions(name, decodeErr))
	if errors.Is(err, repair.ErrNotDamaged) {
		return decodeErr
	}
	if err != nil {
		return err
	}
	repairs, _ := damaged.Repairs(ctx) // with none, it is simply damaged
	for _, d := range withNested(repair.Documents(repairs)) {
		if err := tooNewFor(ctx, o.Recognise(ctx, name, d), name, d); err != nil {
			return err
		}
	}
	return &failure.DamagedError{Path: path, Damaged: damaged, Snapshot: snapshot, Cause: decodeErr}
}

// refuseTooNewRemains is refuseTooNew for a file that did not decode.
func (o *Opener) refuseTooNewRemains(ctx context.Context, path string, data []byte, decodeErr error) error {
	for _, d := range withNested(repair.Readable(ctx, data, o.WrapOptions(path, decodeErr))) {
		if err := o.refuseTooNew(ctx, path, d); err != nil {
			return err
		}
	}
	return nil
}

// withNested adds the only entry of each document that has just one: a stray bracket puts a whole save there.
func withNested(documents []doc.Document) []doc.Document {
	for _, d := range documents {
		if only := d.Root.At(0).Value; d.Root.Len() == 1 && only.Kind() == doc.Object {
			documents = append(documents, d.With(only))
		}
	}
	return documents
}
