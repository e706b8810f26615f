package editor

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

// ReadPatch reads a JSON Patch file, as the edit that applies it.
func ReadPatch(ctx context.Context, path string) (Edit, error) {
	snapshot, err := disk.Read(ctx, path)
	if err != nil {
		return Edit{}, err
	}
	file, err := format.Open(ctx, snapshot.Data, format.Options{})
	if err == nil && !isPatch(file.Doc) {
		err = errors.New("it is not a list of operations")
	}
	if damaged, ok := errors.AsType[*wrap.DamagedError](err); ok { // its own words are about a save
		err = errors.New(strings.Replace(damaged.Reason(), "the save data", "it", 1))
	}
	if err != nil {
		return Edit{}, failure.Inputf("%s is not a JSON Patch: %s", filepath.Base(path), err.Error())
	}
	edit := Patch(file.Doc.Root)
	edit.Label = "Apply " + filepath.Base(path)
	return edit, nil
}

func isPatch(d doc.Document) bool {
	for e := range d.Root.Entries {
		if !e.Value.Member("op").Exists() {
			return false
		}
	}
	return d.Root.Kind() == doc.Array
}

// ExportPatch writes a comparison as a JSON Patch. It never replaces a save.
func (w *Workspace) ExportPatch(ctx context.Context, c *Comparison, path string) error {
	return w.Home.Export(ctx, path, func(out io.Writer) error { return c.Root.WritePatch(ctx, out) },
		func(existing []byte) bool { return store.IsSave(ctx, w.Library, existing, isPatch) })
}
