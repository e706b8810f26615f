package overview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

const (
	lineGap     = 4
	lineHeight  = 28
	fieldWidth  = 140
	buttonWidth = 28

	longNumberWidth = 210
)

// columnWidth leaves a row's name room on the narrowest card.
func columnWidth(columns int) float32 {
	switch columns {
	case 1:
		return 84
	case 2:
		return 100
	}
	return float32(216 / max(columns, 1))
}

// line is what one line of a card shows: a field, or a row of a list.
type line struct {
	label, note string
	path        doc.Path
	cells       []overview.Cell
	source      overview.Source // of a field

	list *overview.List // nil for a field
	row  overview.Row
}

func fieldLine(cell overview.Cell, source overview.Source) line {
	return line{label: cell.Label, note: cell.Note, path: cell.Path, cells: []overview.Cell{cell}, source: source}
}

func rowLine(list *overview.List, row overview.Row, withOwner bool) line {
	l := line{label: row.Label, path: row.Path, cells: row.Cells, list: list, row: row}
	if withOwner && list.Owner != "" {
		l.label = list.Owner + ": " + row.Label
	}
	return l
}

// lineView is a label, a control for each cell, and a button that removes, pins or unpins.
type lineView struct {
	widget.BaseWidget
	pane *Pane
	line line

	box, main, words     *fyne.Container
	label, note, problem *look.Label
	state                *look.Label  // says that a row is new
	restore              *look.Button // of a removed row
	button               *look.Button
	cells                []*cellView
}

func newLineView(p *Pane, cells int) *lineView {
	v := &lineView{pane: p, label: look.Line(), note: look.Paragraph().AtMost(2)}
	v.problem = look.Paragraph().AtMost(4)
	v.ExtendBaseWidget(v)
	v.state = look.Rigid(look.Text("new").In(look.Good))
	v.restore = undoButton(func() { p.host.Apply(v.line.list.Restore(v.line.row), nil) })
	v.restore.SetText("removed")
	v.button = look.Tool("", nil, v.press)
	v.words = look.Column(0, v.label, v.note)
	v.main = look.Lead(lineGap, v.words, v.state, v.restore)
	v.box = look.Column(0, look.Sized(0, lineHeight, v.main))
	for range cells {
		cell := newCellView(v)
		v.cells = append(v.cells, cell)
		if cells == 1 {
			v.main.Add(cell.undo)
		} else {
			v.box.Add(cell.undo) // there is no room beside it
		}
		v.main.Add(cell.box)
	}
	v.main.Add(v.button)
	v.box.Add(v.problem)
	v.problem.Hide()
	return v
}

func undoButton(undo func()) *look.Button {
	b := look.Tool("", theme.NewPrimaryThemedResource(theme.ContentUndoIcon()), undo)
	b.IconPlacement = widget.ButtonIconTrailingText
	b.Alignment = widget.ButtonAlignTrailing
	return b
}

func (v *lineView) update(l line) {
	v.line = l
	removed := l.row.State == overview.Removed
	if removed {
		v.label.Set(look.Faint(l.label))
	} else {
		v.label.Set(look.Text(l.label))
	}
	if l.source == overview.FromGuess {
		v.note.AtMost(1).Set(look.Place(l.note).In(look.Muted))
	} else {
		v.note.AtMost(2).Set(look.Faint(l.note))
	}
	look.Show(v.note, l.note != "")
	look.Show(v.state, l.row.State == overview.Added)
	look.Show(v.restore, removed)
	for i, cell := range v.cells {
		cell.update(l.cells[i])
		look.Show(cell.box, !removed)
	}
	switch {
	case l.source == overview.FromGuess:
		v.showButton("Pin", nil)
	case l.source == overview.FromPins:
		v.showButton("Unpin", nil)
	case v.canRemove():
		v.showButton("", theme.CancelIcon())
	default:
		v.button.Hide()
	}
}

func (v *lineView) showButton(label string, icon fyne.Resource) {
	if v.button.Text != label || (v.button.Icon == nil) != (icon == nil) {
		v.button.Text = label
		v.button.SetIcon(icon)
	}
	look.Show(v.button, true)
}

func (v *lineView) canRemove() bool {
	l := v.line
	return l.list != nil && l.list.CanAdd() && l.row.State != overview.Removed && v.pane.canEdit()
}

func (v *lineView) press() {
	switch v.line.source {
	case overview.FromGuess:
		v.pane.pin(v.line.path, v.line.label)
	case overview.FromPins:
		v.pane.unpin(v.line.path)
	default:
		v.remove()
	}
}

func (v *lineView) remove() {
	v.pane.KeepEdit()
	if v.canRemove() {
		v.pane.host.Apply(v.line.list.Remove(v.line.row), nil)
	}
}

func (v *lineView) controlWidth() float32 {
	if v.line.list == nil && isLongNumber(v.line.cells[0]) {
		return longNumberWidth
	}
	isOneText := len(v.cells) == 1 && v.line.cells[0].Shown().Kind() == doc.String
	if v.line.list == nil || isOneText {
		return fieldWidth
	}
	return columnWidth(len(v.cells))
}

// isLongNumber reports whether a field needs more than the usual width for a whole number, such as a 64-bit seed.
func isLongNumber(cell overview.Cell) bool {
	const mostDigits = 13
	return cell.Shown().IsInteger() && len(cell.Shown().Raw()) > mostDigits
}

// complain says under the line why a value was not taken, or with nil stops saying so.
func (v *lineView) complain(err error) {
	if err == nil {
		v.say(look.Plain, "")
		return
	}
	v.say(look.Bad, look.Complaint(err))
}

// say puts a text under the line, or takes it away.
func (v *lineView) say(tone look.Tone, text string) {
	if text == "" && !v.problem.Visible() {
		return
	}
	v.problem.Set(look.Text(text).In(tone))
	look.Show(v.problem, text != "")
	v.pane.arrange()
}

func (v *lineView) arrange() {
	look.Arrange(v.box)
	look.Arrange(v.main)
	look.Arrange(v.words)
}

func (v *lineView) release() {
	v.line = line{}
	for _, cell := range v.cells {
		cell.release()
	}
}

// TappedSecondary opens the line's menu.
func (v *lineView) TappedSecondary(event *fyne.PointEvent) {
	host := v.pane.host
	path := v.line.path
	isThere := func() bool { return v.line.row.State != overview.Removed }
	pin := "Pin to Overview…"
	if v.line.source == overview.FromPins {
		pin = "Rename the pin…"
	}
	items := host.Items(
		shell.Command{Label: "Show under Data", Do: func() { host.Reveal(path) }, Enabled: isThere},
		shell.Command{Label: "Copy path", Do: func() { host.Copy("Copied the path.", path.String()) }},
		shell.Command{Label: pin, Do: func() { AskPin(host, path) }, Enabled: isThere},
		shell.Command{Label: "Remove", Do: v.remove, Enabled: v.canRemove},
	)
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), host.Canvas(), event.AbsolutePosition)
}

// CreateRenderer is for Fyne.
func (v *lineView) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.box) }
