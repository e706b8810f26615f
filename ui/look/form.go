package look

import (
	"strings"

	"fyne.io/fyne/v2"
)

// Form is a dialog of fields that stays open, with the reason beneath them, until its action closes it.
type Form struct {
	*Dialog
	hint *Label
}

// OpenForm shows a dialog around a column of fields.
func OpenForm(on fyne.Canvas, dialog *Dialog, fields *fyne.Container) *Form {
	f := &Form{dialog, Paragraph().AtMost(4)}
	fields.Add(Sized(0, 2*LineHeight, f.hint))
	f.Body = fields
	f.Stay = true
	f.Open(on).SubmitOnEnter()
	return f
}

// Say puts a remark beneath the fields, and gives the main one the keyboard again, unless the user is in another.
func (f *Form) Say(tone Tone, text string) {
	f.Hint(tone, text)
	if _, isTyping := f.popUp.Canvas.Focused().(*Entry); !isTyping {
		f.popUp.Canvas.Focus(f.Focus)
	}
}

// Hint is Say for a user who is still typing.
func (f *Form) Hint(tone Tone, text string) {
	f.hint.Set(Text(text).In(tone))
	f.Fit()
}

// SubmitOnEnter makes Enter, in any field of one line, press the primary button.
func (d *Dialog) SubmitOnEnter() { d.submitFrom(d.Body) }

func (d *Dialog) submitFrom(object fyne.CanvasObject) {
	switch o := object.(type) {
	case *Entry:
		if !o.MultiLine {
			o.OnSubmitted = func(string) { d.Submit() }
		}
	case *fyne.Container:
		for _, child := range o.Objects {
			d.submitFrom(child)
		}
	}
}

// Field is a control under its label.
func Field(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return Column(3, Line(Faint(label)), control)
}

// AskPassword asks for the password of a save or a folder, as holder says. wrong says that the last one did not fit.
func AskPassword(on fyne.Canvas, title, holder string, wrong bool, entered func(string)) {
	entry := NewEntry("")
	entry.Password = true
	body := Column(
		8,
		Paragraph(Text("Enter the password that the game uses for its saves. It is kept in memory only, while the "+
			holder+" is open.")),
		entry,
	)
	if wrong {
		body.Add(Line(Sign(Bad), Text("That is not the right password. Check capitals and spaces.").In(Bad)))
	}
	dialog := &Dialog{Title: title, Body: body, Focus: entry, Actions: []Action{Primary("Unlock", func() {
		entered(entry.Text)
	})}}
	dialog.Open(on).SubmitOnEnter()
}

// PathField is a field for a path, with a button that fills it from a picker.
func PathField(label string, entry *Entry, pick func(title string, picked func(string))) fyne.CanvasObject {
	choose := NewButton("Choose…", nil, func() { pick(label, entry.SetText) })
	return Field(label, Lead(6, entry, choose))
}

// Path returns what a PathField holds, without the quotes with which Windows copies a path.
func (e *Entry) Path() string { return strings.Trim(strings.TrimSpace(e.Text), `"`) }

// FirstEmpty returns the one of two fields that should have the keyboard.
func FirstEmpty(first, second *Entry) *Entry {
	if first.Text == "" {
		return first
	}
	return second
}
