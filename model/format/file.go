// Package format turns the bytes of a save into a document and back.
package format

import (
	"context"

	"github.com/savewright/savewright/model/wrap"
)

// File is an open save and the way it was stored.
type File = wrap.File

// Options says what cannot be read from the file.
type Options = wrap.Options

// Open reads a save.
func Open(ctx context.Context, data []byte, opts Options) (*File, error) {
	return wrap.Open(ctx, data, opts)
}

// Validate reports a spec that names no layer or format, and a setting that is missing or misplaced.
func Validate(s wrap.Spec) error { return s.Validate() }
