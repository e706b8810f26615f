package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// form is a dialog around a main field. It stays open, with the reason, until what was typed is accepted.
type form struct {
	*look.Dialog
	hint *look.Label
}

// caution stops a form once, to show something that is not an error.
type caution struct{ error }

// form asks for text and hands it to submit, off the UI thread. The fields include the main entry.
func (a *App) form(title, verb string, entry *look.Entry, submit func(context.Context, string) error, done func(), fields ...fyne.CanvasObject) *form {
	return a.formOf(title, verb, entry, func() func(context.Context) error {
		text := entry.Text
		return func(ctx context.Context) error { return submit(ctx, text) }
	}, done, fields...)
}

// formOf is form for several fields: read takes their content on the UI thread, and returns the job.
func (a *App) formOf(title, verb string, entry *look.Entry, read func() func(context.Context) error, done func(), fields ...fyne.CanvasObject) *form {
	f, lane := &form{hint: look.Paragraph().AtMost(4)}, a.Runner.Lane()
	body := look.Column(10, append(fields, look.Sized(0, 2*look.LineHeight, f.hint))...)
	f.Dialog = &look.Dialog{Title: title, Body: body, Focus: entry, Stay: true, Width: 600}
	if entry.MultiLine {
		f.Width, f.Height = 760, 560
		look.Grow(body, entry)
	}
	f.Actions = []look.Action{primary(verb, func() {
		if lane.Busy() {
			return
		}
		work.Run(lane, title, read(), func(err error) {
			switch _, cautioned := errors.AsType[caution](err); {
			case cautioned:
				f.say(look.Warn, err.Error())
			case err != nil:
				f.say(look.Bad, "✗ "+look.Sentence(err.Error()))
			default:
				f.Close()
				done()
			}
		})
	})}
	if !entry.MultiLine {
		entry.OnSubmitted = f.Submit
	}
	f.Open(a.Canvas())
	return f
}

func (f *form) say(tone look.Tone, text string) {
	f.hint.Set(look.Text(text).In(tone))
	f.Fit()
	look.CanvasOf(f).Focus(f.Focus)
}
