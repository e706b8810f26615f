package wrap

import (
	"context"
	"errors"
	"fmt"

	"github.com/savewright/savewright/model/wrap/blob"
)

// Custom is a layer that is written elsewhere, such as in a profile's script.
type Custom interface {
	// Label names the layer in a file's format.
	Label() string
	// Decode takes the layer off the data of the file at path. It answers ErrStackMismatch to another kind of file.
	Decode(ctx context.Context, data []byte, path string) (content []byte, encode Encoder, err error)
}

// Encoder puts content back in a custom layer, for a file at path.
type Encoder func(ctx context.Context, content []byte, path string) ([]byte, error)

func openCustom(ctx context.Context, in input) (layer, []byte, error) {
	content, encode, err := in.spec.Custom.Decode(ctx, in.data, in.path)
	if err != nil {
		return layer{}, nil, err
	}
	return layer{spec: in.spec, label: in.spec.Custom.Label(), encode: encode}, content, nil
}

// Remove takes one valid layer off, whatever it holds. Damage is an error here.
func Remove(ctx context.Context, spec Spec, data []byte) ([]byte, error) {
	kind := kindNamed(spec.Kind)
	mismatch := fmt.Errorf("the data has no %s layer", spec.Kind)
	if kind.open == nil || (kind.marked || spec.Kind == KindUTF16) && !kind.fits(blob.Head(data), anyText) {
		return nil, mismatch
	}
	if len(data) == 0 {
		return nil, nil
	}
	found, content, err := kind.open(ctx, input{data: data, spec: spec, outer: true, accepts: acceptAll})
	if fault, ok := errors.AsType[*DamagedError](err); ok {
		fault.Layer = found.label
		return nil, errors.New(fault.Reason())
	}
	if errors.Is(err, ErrStackMismatch) {
		return nil, mismatch
	}
	return content, err
}

func anyText([]byte) Confidence { return Possible }

func acceptAll([]byte) bool { return true }

// Apply puts content in one valid layer, with the settings that its spec has and otherwise the usual ones.
func Apply(spec Spec, content []byte) ([]byte, error) {
	write := kindNamed(spec.Kind).write
	if write == nil {
		return nil, fmt.Errorf("a %s layer can only be written back to a file that had one", spec.Kind)
	}
	return write(spec).apply(content)
}
