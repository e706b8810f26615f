package look

import "fyne.io/fyne/v2"

// Choice is a row of tabs in a dialog, of which one is chosen. It is one stop for Tab, and the arrows change it.
// Fyne's radio buttons are a stop each, and swallow Enter and Escape.
type Choice struct{ TabBar }

// NewChoice returns a choice of the first of the names. changed may be nil.
func NewChoice(names []string, changed func(int)) *Choice {
	c := &Choice{}
	for _, name := range names {
		c.Titles = append(c.Titles, []Span{Text(name)})
	}
	c.OnSelect = func(i int) {
		c.Selected = i
		c.Refresh()
		if changed != nil {
			changed(i)
		}
	}
	c.ExtendBaseWidget(c)
	return c
}

// MinSize is for Fyne.
func (c *Choice) MinSize() fyne.Size {
	size := c.TabBar.MinSize()
	for _, title := range c.Titles {
		size.Width += tabWidth(title)
	}
	return size
}

// CreateRenderer is for Fyne.
func (c *Choice) CreateRenderer() fyne.WidgetRenderer {
	return Drawn(c, &tabPainter{bar: &c.TabBar})
}

// FocusGained is for Fyne.
func (c *Choice) FocusGained() {
	c.focused = true
	c.Refresh()
}

// FocusLost is for Fyne.
func (c *Choice) FocusLost() {
	c.focused = false
	c.Refresh()
}

// TypedRune is for Fyne.
func (c *Choice) TypedRune(rune) {}

// TypedKey is for Fyne.
func (c *Choice) TypedKey(key *fyne.KeyEvent) {
	switch n := len(c.Titles); key.Name {
	case fyne.KeyRight, fyne.KeyDown:
		c.OnSelect((c.Selected + 1) % n)
	case fyne.KeyLeft, fyne.KeyUp:
		c.OnSelect((c.Selected + n - 1) % n)
	default:
		DialogKey(CanvasOf(c), key)
	}
}
