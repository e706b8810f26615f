package look

import (
	"image/color"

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
}

// NewBanner returns a banner, which is hidden while it has no message.
func NewBanner() *Banner {
	b := &Banner{icon: widget.NewIcon(nil), words: Paragraph().AtMost(4), buttons: Row(8)}
	b.wash = NewFill(func() color.Color { return b.Message.Tone.Wash() })
	b.edge = NewFill(func() color.Color { return b.Message.Tone.Color() })
	b.row = Grow(Row(12, Sized(24, 24, b.icon), b.words, b.buttons), b.words)
	edge := container.NewBorder(nil, nil, Sized(4, 0, b.edge), nil)
	b.Container = Column(0, container.NewStack(NewFill(Surface.Color), b.wash, edge, Pad(14, 8, b.row)), Rule())
	b.Hide()
	return b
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
