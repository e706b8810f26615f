package look

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Message is what a Banner says: the state of things, what it means, and what to press.
type Message struct {
	Tone    Tone
	Title   string
	Text    string
	Actions []Action
}

// NewMessage returns a Message.
func NewMessage(tone Tone, title, text string, actions ...Action) Message {
	return Message{Tone: tone, Title: title, Text: text, Actions: actions}
}

// Banner shows a Message across a pane.
type Banner struct {
	*fyne.Container
	Message Message

	icon         *widget.Icon
	words        *Label
	buttons, row *fyne.Container
	wash, edge   *Fill
	more         *Button // nil unless it is steady
}

// NewBanner returns a banner, which is hidden while it has no message.
func NewBanner() *Banner {
	b := &Banner{icon: widget.NewIcon(nil), words: Paragraph().AtMost(4), buttons: Row(8)}
	b.wash = NewFill(func() color.Color { return b.Message.Tone.Wash() })
	b.edge = NewFill(func() color.Color { return b.Message.Tone.Color() })
	b.row = Grow(Row(12, Sized(24, 24, b.icon), b.words, b.buttons), b.words)
	edge := container.NewBorder(nil, nil, Sized(4, 0, b.edge), nil)
	b.Container = Column(0, container.NewStack(NewFill(Surface.Color), b.wash, edge, Pad(14, 6, b.row)), Rule())
	b.Hide()
	return b
}

// steadyLines is how many lines of text a steady banner has room for.
const steadyLines = 2

// NewSteadyBanner returns a banner that keeps its height whatever it says, so that nothing below it moves. A text that
// does not fit gets a button that shows all of it.
func NewSteadyBanner() *Banner {
	b := NewBanner()
	b.words.AtMost(steadyLines)
	b.more = Tool("More…", nil, func() { Tell(CanvasOf(b.words), b.Message.Title, b.Message.Text) })
	b.row.Objects = slices.Insert(b.row.Objects, 2, fyne.CanvasObject(b.more))
	b.row.Layout = steadyLayout{row: b.row.Layout, banner: b}
	return b
}

type steadyLayout struct {
	row    fyne.Layout
	banner *Banner
}

func (l steadyLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(l.row.MinSize(objects).Width, heightOf(Span{Face: Title})+steadyLines*LineHeight)
}

func (l steadyLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	b := l.banner
	b.more.Hidden = true
	l.row.Layout(objects, size)
	if width := b.words.Size().Width; len(Body.Wrap(b.Message.Text, width, steadyLines+1)) > steadyLines {
		b.more.Hidden = false
		l.row.Layout(objects, size)
	}
}

// Set shows a message, or hides the banner for one with no title.
func (b *Banner) Set(m Message) {
	if m.Tone != b.Message.Tone {
		b.icon.SetResource(theme.NewColoredResource(iconOf(m.Tone), fyne.ThemeColorName(m.Tone)))
	}
	b.Message = m
	b.words.Set(Span{Text: m.Title, Face: Title}, Text(m.Text))
	b.buttons.Objects = Buttons(m.Actions...)
	Arrange(b.row)
	Arrange(b.buttons)
	b.wash.Refresh()
	b.edge.Refresh()
	Show(b.Container, m.Title != "")
}

func iconOf(tone Tone) fyne.Resource {
	switch tone {
	case Good:
		return theme.ConfirmIcon()
	case Warn:
		return theme.WarningIcon()
	case Bad:
		return theme.ErrorIcon()
	}
	return theme.InfoIcon()
}
