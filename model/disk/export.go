package disk

import (
	"context"
	"io"
)

// Export writes a report or a redacted copy atomically. If path holds what
// isSave recognises, it fails with ErrIsSave. Anything else there is backed up,
// as it may be a save too damaged to recognise.
func (h Home) Export(
	ctx context.Context, path string, content func(io.Writer) error, isSave func(existing []byte) bool,
) error {
	_, err := h.Write(ctx, Record{Action: "export"}, File{
		Path:    path,
		Content: content,
		Allow: func(existing []byte) error {
			if isSave(existing) {
				return ErrIsSave
			}
			return nil
		},
	})
	return err
}
