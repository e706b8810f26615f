package wire

import (
	"errors"

	"github.com/savewright/savewright/model/doc"
)

// Below puts a step before an error's path. It is for a writer that walks a container without the engine's entries.
func Below(step doc.Segment, err error) error {
	if inner, ok := errors.AsType[*doc.PathError](err); ok {
		return &doc.PathError{Path: doc.Path{step}.Join(inner.Path...), Err: inner.Err}
	}
	return &doc.PathError{Path: doc.Path{step}, Err: err}
}
