package overview

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
)

// entry is a field whose text is selected on arrival, by Tab or by a click, so that typing replaces it.
type entry struct {
	look.Entry
	onFocus func()
	onArrow func(by int) // Up and Down
	arrived bool         // it has the keyboard, and nothing was done in it yet
}

func newEntry(placeholder string) *entry {
	e := new(entry)
	e.PlaceHolder = placeholder
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// FocusGained is for Fyne.
func (e *entry) FocusGained() {
	e.Entry.FocusGained()
	if e.onFocus != nil {
		e.onFocus()
	}
	e.arrive()
}

// arrive selects the text, and has the next click select it too.
func (e *entry) arrive() {
	e.SelectAll()
	e.arrived = true
}

// Tapped selects again, since the click that brought the keyboard has placed the caret since.
func (e *entry) Tapped(event *fyne.PointEvent) {
	e.Entry.Tapped(event)
	if e.arrived {
		e.SelectAll()
	}
	e.arrived = false
}

// TypedRune is for Fyne.
func (e *entry) TypedRune(r rune) {
	e.arrived = false
	e.Entry.TypedRune(r)
}

// TypedKey is for Fyne.
func (e *entry) TypedKey(key *fyne.KeyEvent) {
	e.arrived = false
	switch {
	case e.onArrow != nil && key.Name == fyne.KeyDown:
		e.onArrow(1)
	case e.onArrow != nil && key.Name == fyne.KeyUp:
		e.onArrow(-1)
	default:
		e.Entry.TypedKey(key)
	}
}
