package overview

import (
	"context"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

// longestMenu is the most choices that are offered as a menu, and not searched.
const longestMenu = 12

// choose asks for one of the names of a cell's values.
func (p *Pane) choose(under fyne.CanvasObject, cell overview.Cell, chosen func(doc.Value)) {
	p.KeepEdit()
	entries := cell.Table.Entries()
	if len(entries) > longestMenu {
		pick(p.host.Canvas(), cell.FullLabel(), "Choose", entries, chosen)
		return
	}
	var commands []shell.Command
	for _, e := range entries {
		commands = append(commands, shell.Command{
			Label:   e.Name,
			Do:      func() { chosen(e.ID) },
			Checked: func() bool { return doc.Equal(e.ID, cell.Shown()) },
		})
	}
	p.host.DropDown(under, commands...)
}

// askAdd asks what to add to a list: by name, or if there are no names by id.
func (p *Pane) askAdd(list overview.List, cardTitle string) {
	p.KeepEdit()
	title := "Add to " + cardTitle
	if list.Owner != "" {
		title += " of " + list.Owner
	}
	add := func(id doc.Value) {
		edit, err := list.Add(id)
		if !p.host.Fail("Nothing was added", err) {
			p.host.Apply(edit, nil)
		}
	}
	if len(list.Table.Entries()) > 0 {
		pick(p.host.Canvas(), title, "Add", list.Choices(), add)
		return
	}
	typed := look.NewEntry("")
	var id doc.Value
	parse := func(_ context.Context, text string) (err error) {
		id, err = list.ParseID(text)
		return err
	}
	fields := []fyne.CanvasObject{look.Field("Id", typed)}
	if o := p.content.overview; o.UsesFolder && o.Folder == "" {
		fields = append(fields, look.Paragraph(look.Faint("To add by name, choose the game's folder first.")))
	}
	p.host.Form(title, "Add", typed, parse, func() { add(id) }, fields...)
}

// picker is a dialog that searches names as the user types. A click or Enter chooses.
type picker struct {
	all, matches []cards.Entry
	current      int // the match that Enter chooses

	dialog *look.Dialog
	list   *widget.List
	none   *look.Label
	picked func(doc.Value)
}

func pick(on fyne.Canvas, title, verb string, entries []cards.Entry, picked func(doc.Value)) {
	p := &picker{all: entries, picked: picked, none: look.Rigid(look.Faint("There is nothing of that name."))}
	p.list = widget.NewList(func() int { return len(p.matches) }, newPickerRow, p.fillRow)
	p.list.HideSeparators = true
	p.list.OnSelected = p.choose

	search := newEntry("Type a name")
	search.OnChanged = p.search
	search.OnSubmitted = func(string) { p.choose(p.current) }
	search.onArrow = p.step

	frame := look.Framed(look.On(look.Surface, container.NewStack(p.list, container.NewCenter(p.none))))
	p.dialog = &look.Dialog{
		Title:   title,
		Body:    look.Grow(look.Column(8, search, frame), frame),
		Actions: []look.Action{look.Primary(verb, func() { p.choose(p.current) })},
		Stay:    true,
		Focus:   search,
		Width:   420,
		Height:  460,
	}
	p.dialog.Open(on)
	p.search("")
}

// pickerRow is a name, and its id to tell two of one name apart.
type pickerRow struct {
	widget.BaseWidget
	name, id *look.Label
	row      *fyne.Container
	ground   *look.Fill
	tone     look.Tone
}

func newPickerRow() fyne.CanvasObject {
	r := &pickerRow{name: look.Line(), id: look.Rigid()}
	r.ExtendBaseWidget(r)
	r.row = look.Lead(8, r.name, r.id)
	r.ground = look.NewFill(func() color.Color { return r.tone.Wash() })
	return r
}

// CreateRenderer is for Fyne.
func (r *pickerRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.ground, look.Pad(10, 3, r.row)))
}

func (p *picker) fillRow(i int, object fyne.CanvasObject) {
	r := object.(*pickerRow)
	match := p.matches[i]
	r.tone = look.Plain
	r.name.Set(look.Text(match.Name))
	if i == p.current {
		r.tone = look.Accent
		r.name.Set(look.Strong(match.Name).In(look.Accent))
	}
	r.id.Set()
	if match.ID.Kind() == doc.Number {
		r.id.Set(look.Faint("No. " + match.ID.Raw()))
	}
	r.ground.Refresh()
	look.Arrange(r.row)
}

func (p *picker) search(text string) {
	p.matches = overview.Search(p.all, text)
	p.current = 0
	look.Show(p.none, len(p.matches) == 0)
	p.dialog.Allow(len(p.matches) > 0)
	p.list.ScrollToTop()
	p.list.Refresh()
}

func (p *picker) step(by int) {
	p.current = max(min(p.current+by, len(p.matches)-1), 0)
	p.list.ScrollTo(p.current)
	p.list.Refresh()
}

func (p *picker) choose(i int) {
	if i < len(p.matches) {
		p.dialog.Close()
		p.picked(p.matches[i].ID)
	}
}
