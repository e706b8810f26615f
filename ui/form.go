package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// caution stops a form once, to show something that is not an error.
type caution struct{ error }

// form asks for text and hands it to submit, off the UI thread. The fields include the main entry.
func (a *App) form(
	title, verb string,
	entry *look.Entry,
	submit func(context.Context, string) error,
	done func(),
	fields ...fyne.CanvasObject,
) *look.Form {
	return a.formOf(title, verb, entry, func() func(context.Context) error {
		text := entry.Text
		return func(ctx context.Context) error { return submit(ctx, text) }
	}, done, fields...)
}

// formOf is form for several fields: read takes their content on the UI thread, and returns the job.
func (a *App) formOf(
	title, verb string,
	entry *look.Entry,
	read func() func(context.Context) error,
	done func(),
	fields ...fyne.CanvasObject,
) *look.Form {
	var f *look.Form
	lane := a.Runner.Lane()
	body := look.Column(10, fields...)
	dialog := &look.Dialog{Title: title, Focus: entry, Width: 600}
	dialog.OnCancel = lane.Cancel // a change that was made all the same must still be shown
	if entry.MultiLine {
		dialog.Width, dialog.Height = 760, 560
		look.Grow(body, entry)
	}
	dialog.Actions = []look.Action{look.Primary(verb, func() {
		if lane.Busy() {
			return
		}
		work.Run(lane, title, read(), func(err error) {
			_, cautioned := errors.AsType[caution](err)
			switch {
			case work.Cancelled(err):
				a.Say("Cancelled. Nothing was changed.")
			case cautioned:
				f.Say(look.Warn, err.Error())
			case err != nil:
				f.Say(look.Bad, "✗ "+look.Sentence(err.Error()))
			default:
				f.Close()
				done()
			}
		})
	})}
	f = look.OpenForm(a.Canvas(), dialog, body)
	return f
}
