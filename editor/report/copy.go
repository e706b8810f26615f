package report

import (
	"context"
	"fmt"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
)

// CopyWarnings returns the warnings that the checks give on the redacted copy, but not on the save.
func (r *Report) CopyWarnings() (warnings []string) {
	for _, flaw := range r.redaction.flaws[:min(len(r.redaction.flaws), 10)] {
		warnings = append(warnings, strings.TrimPrefix(r.path(flaw.Path)+": "+r.text(flaw.Message), ": "))
	}
	if len(r.redaction.GameWords) > 0 {
		warnings = append(warnings, "a private value is also a word that the game's checks need, "+
			"so it is masked at its private path only")
	}
	return warnings
}

// WriteCopy writes the save, with its unsaved edits and its wrappers, masked as the report is. For a folder that
// is one save, path is a folder. It replaces no file (disk.ErrIsSave), since any could be a save in a format
// unknown to us. It refuses a copy that would fail a check that the save passes, or that still holds a secret.
func (r *Report) WriteCopy(ctx context.Context, path string) error {
	files, err := r.copies(ctx, path)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return failure.Refusalf("no redacted copy was written: %w", err)
	}
	for i := range files {
		files[i].Allow = func(existing []byte) error {
			if len(existing) > 0 {
				return disk.ErrIsSave
			}
			return nil
		}
	}
	_, err = r.view.Opener().Home.Write(ctx, disk.Record{Action: "export"}, files...)
	return err
}

// copies builds the copy's files in memory, and searches them.
func (r *Report) copies(ctx context.Context, path string) ([]disk.File, error) {
	if r.lost != nil {
		return nil, fmt.Errorf("the private %s is not in this save, and the steps that would show where it is "+
			"cannot be followed; name the values to mask yourself, and leave the profile's unmasked", r.path(r.lost))
	}
	if r.redaction.broken() {
		const format = "it would fail its checks (%s); redact less, or open the save with no profile"
		return nil, fmt.Errorf(format, r.CopyWarnings()[0])
	}
	return r.view.Store().RedactedCopy(ctx, r.redaction.Masker, r.redaction.twin.Document, path)
}
