package shell

import (
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// Caution stops a form once, to show something that is not an error.
type Caution string

func (c Caution) Error() string { return string(c) }

// Form asks for text and hands it to submit, off the UI thread. The fields include the main entry.
func (s *Shell) Form(
	title, verb string,
	entry *look.Entry,
	submit func(context.Context, string) error,
	done func(),
	fields ...fyne.CanvasObject,
) *look.Form {
	return s.FormOf(title, verb, entry, func() func(context.Context) error {
		text := entry.Text
		return func(ctx context.Context) error { return submit(ctx, text) }
	}, done, fields...)
}

// FormOf is Form for several fields: read takes their content on the UI thread, and returns the job.
func (s *Shell) FormOf(
	title, verb string,
	entry *look.Entry,
	read func() func(context.Context) error,
	done func(),
	fields ...fyne.CanvasObject,
) *look.Form {
	var f *look.Form
	lane := s.Runner.Lane()
	body := look.Column(10, fields...)
	dialog := &look.Dialog{Title: title, Focus: entry, Width: 600}
	dialog.OnCancel = lane.Cancel // a change that was made all the same must still be shown
	if entry.MultiLine {
		dialog.Width = 760
		dialog.Height = 560
		look.Grow(body, entry)
	}
	dialog.Actions = []look.Action{look.Primary(verb, func() {
		if lane.Busy() {
			return
		}
		work.Run(lane, title, read(), func(err error) {
			_, cautioned := errors.AsType[Caution](err)
			switch {
			case work.Cancelled(err):
				s.Say("Cancelled. Nothing was changed.")
			case cautioned:
				f.Say(look.Warn, err.Error())
			case err != nil:
				f.Say(look.Bad, look.Complaint(err))
			default:
				f.Close()
				done()
			}
		})
	})}
	f = look.OpenForm(s.Canvas(), dialog, body)
	return f
}

// AskPassword asks for the password of the save at path, which did not open because of cause.
func (s *Shell) AskPassword(path string, cause error, entered func(password string)) {
	wrong := errors.Is(cause, wrap.ErrWrongPassword)
	look.AskPassword(s.Canvas(), filepath.Base(path)+" is encrypted", "save", wrong, entered)
}
