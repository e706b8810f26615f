package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

const tipWidth = 340

// Tips is a layer on which terms are explained. Stack it over whatever holds them.
type Tips struct {
	*fyne.Container
	text *Label
	tip  *fyne.Container
}

// NewTips returns a layer that shows nothing yet.
func NewTips() *Tips {
	t := &Tips{text: Paragraph()}
	t.tip = On(Muted, Pad(1, 1, On(Chrome, Pad(10, 6, t.text))))
	t.tip.Hide()
	t.Container = container.NewWithoutLayout(t.tip)
	return t
}

func (t *Tips) show(term *Term) {
	t.text.Set(Text(term.Meaning))
	t.tip.Resize(fyne.NewSize(tipWidth, 0)) // first, since the height of wrapped text depends on its width
	t.tip.Resize(fyne.NewSize(tipWidth, t.tip.MinSize().Height))
	driver := fyne.CurrentApp().Driver()
	at := driver.AbsolutePositionForObject(term).Subtract(driver.AbsolutePositionForObject(t.Container))
	t.tip.Move(at.AddXY(0, term.Size().Height+2))
	t.tip.Show()
	t.Refresh()
}

// Term is a heading that is explained while the mouse is on it.
type Term struct {
	widget.BaseWidget
	Word, Meaning string
	tips          *Tips
}

// Term returns a heading whose meaning is shown on this layer.
func (t *Tips) Term(word, meaning string) *Term {
	term := &Term{Word: word, Meaning: meaning, tips: t}
	term.ExtendBaseWidget(term)
	return term
}

// CreateRenderer is for Fyne.
func (t *Term) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Row(4, Heading(t.Word), Rigid(Span{Text: "?", Tone: Accent, Face: Caption})))
}

// MouseIn is for Fyne.
func (t *Term) MouseIn(*desktop.MouseEvent) { t.tips.show(t) }

// MouseMoved is for Fyne.
func (t *Term) MouseMoved(*desktop.MouseEvent) {}

// MouseOut is for Fyne.
func (t *Term) MouseOut() { t.tips.tip.Hide() }
