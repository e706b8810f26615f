package overview

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

// A row is several widgets, so a card shows few at first, and leaves a very long list to the filter and to Data.
const (
	firstRows = 8
	moreRows  = 40
	mostRows  = 208
)

// cardView is one card.
type cardView struct {
	pane *Pane
	card overview.Card

	box, head, body *fyne.Container
	title, note     *look.Label
	owner           *look.Button // chooses among the lists of a card that has one for each character, say
	unpin           *look.Button
	lines           keyed[*lineView]
	footers         keyed[*footer]

	limit  int // of the rows shown of each list
	chosen int // the list that owner shows
}

func newCardView(p *Pane) *cardView {
	c := &cardView{
		pane:  p,
		title: look.Line(),
		note:  look.Paragraph().AtMost(3),
		body:  look.Column(3),
		limit: firstRows,
	}
	c.owner = look.DropDownButton("", c.chooseOwner)
	c.unpin = look.Tool("Unpin", nil, func() { p.unpin(c.card.Lists[0].Path) })
	c.head = look.Lead(6, c.title, c.owner, c.unpin)
	content := look.Column(4, look.Sized(0, 26, c.head), c.note, c.body)
	c.box = look.Framed(look.On(look.Surface, look.Pad(12, 8, content)))
	return c
}

// update reports whether the card has anything to show under the filter.
func (c *cardView) update(card overview.Card) bool {
	c.card = card
	filter := c.pane.header.filter.Text
	if overview.Matches(card.Title, filter) {
		filter = ""
	}
	c.body.Objects = nil
	for _, cell := range card.Cells {
		if overview.Matches(cell.Label+" "+cell.Table.Name(cell.Value), filter) {
			c.addLine("field "+cell.Path.String(), fieldLine(cell, card.Source))
		}
	}
	lists := card.Lists
	byOwner := filter == "" && len(c.ownedLists()) > 1 && c.ownedLists()[0].CanAdd()
	if byOwner {
		owned := c.ownedLists()
		c.chosen = min(c.chosen, len(owned)-1)
		c.owner.SetLabel(owned[c.chosen].Owner, 140)
		lists = append(slices.DeleteFunc(slices.Clone(lists), hasOwner), owned[c.chosen])
	}
	c.addLists(lists, filter, byOwner)
	c.lines.sweep()
	c.footers.sweep()

	c.title.Set(look.Span{Text: look.ShowBytes(card.Title), Face: look.Title})
	c.note.Set(look.Faint(card.Note))
	look.Show(c.note, card.Note != "")
	look.Show(c.owner, byOwner)
	look.Show(c.unpin, card.Source == overview.FromPins && len(card.Lists) > 0)
	return len(c.body.Objects) > 0
}

func hasOwner(list overview.List) bool { return list.Owner != "" }

func (c *cardView) ownedLists() []overview.List {
	return slices.DeleteFunc(slices.Clone(c.card.Lists), func(list overview.List) bool { return !hasOwner(list) })
}

func (c *cardView) chooseOwner() {
	var commands []shell.Command
	for i, list := range c.ownedLists() {
		commands = append(commands, shell.Command{Label: list.Owner, Do: func() {
			c.chosen = i
			c.pane.render()
		}})
	}
	c.pane.host.DropDown(c.owner, commands...)
}

func (c *cardView) addLine(key string, l line) {
	view := c.lines.take(fmt.Sprint(key, len(l.cells)), func() *lineView { return newLineView(c.pane, len(l.cells)) })
	view.update(l)
	c.body.Objects = append(c.body.Objects, view)
}

// addLists shows the first rows that match, and every one that was changed.
func (c *cardView) addLists(lists []overview.List, filter string, ownerIsShown bool) {
	shown := 0
	hidden := 0
	for i := range lists {
		list := &lists[i]
		startsRun := i == 0 || !hasOwner(*list) // lists with owners run on as one
		if startsRun && len(c.body.Objects) > 0 && filter == "" {
			c.body.Objects = append(c.body.Objects, look.Pad(0, 3, look.Rule()))
		}
		if startsRun {
			shown = 0
		}
		for _, row := range list.Rows {
			l := rowLine(list, row, !ownerIsShown)
			switch {
			case !overview.Matches(l.label, filter):
			case shown < c.limit || isChanged(row) && shown < mostRows:
				if shown == 0 && len(list.Columns) > 1 {
					c.body.Objects = append(c.body.Objects, columnTitles(list))
				}
				c.addLine(fmt.Sprint("row ", list.Path, row.ID.Raw()), l)
				shown++
			default:
				hidden++
			}
		}
		hidden += list.More
		if i == len(lists)-1 || !hasOwner(lists[i+1]) {
			c.addFooter(list, shown, hidden, filter)
			hidden = 0
		}
	}
}

func isChanged(row overview.Row) bool {
	return row.State != overview.Kept || slices.ContainsFunc(row.Cells, overview.Cell.Changed)
}

func columnTitles(list *overview.List) fyne.CanvasObject {
	titles := look.Lead(lineGap, look.Line())
	for _, column := range list.Columns {
		titles.Add(withWidth(columnWidth(len(list.Columns)), look.Line(look.Faint(column))))
	}
	if list.CanAdd() {
		titles.Add(withWidth(buttonWidth))
	}
	return titles
}

// footer ends a list with Add, and the way to the rows that are not shown.
type footer struct {
	list      *overview.List
	box       *fyne.Container
	add, more *look.Button
	remark    *look.Label
}

func (f *footer) release() { f.list = new(overview.List) }

func (c *cardView) newFooter() *footer {
	f := &footer{remark: look.Line()}
	f.add = look.NewButton("Add…", theme.ContentAddIcon(), func() { c.pane.askAdd(*f.list, c.card.Title) })
	f.more = look.Tool("", nil, func() {
		if c.limit >= mostRows {
			c.pane.host.Reveal(f.list.Path)
			return
		}
		c.limit += moreRows
		c.pane.render()
	})
	f.box = look.Grow(look.Row(8, f.add, f.remark, f.more), f.remark)
	return f
}

func (c *cardView) addFooter(list *overview.List, shown, hidden int, filter string) {
	canAdd := list.CanAdd() && c.pane.canEdit() && filter == ""
	isEmpty := shown == 0 && filter == ""
	if !canAdd && !isEmpty && (hidden == 0 || shown == 0) {
		return
	}
	f := c.footers.take("footer", c.newFooter)
	f.list = list
	f.remark.Set()
	if isEmpty {
		f.remark.Set(look.Faint("None"))
	}
	if c.limit >= mostRows {
		f.more.SetText(look.Number(hidden) + " more under Data")
	} else {
		f.more.SetText("Show more (" + look.Number(hidden) + ")")
	}
	look.Show(f.add, canAdd)
	look.Show(f.more, hidden > 0)
	c.body.Objects = append(c.body.Objects, f.box)
}

// arrange is for what changed without changing size, which Fyne would not lay out again.
func (c *cardView) arrange() {
	look.Arrange(c.head)
	look.Arrange(c.body)
	for _, l := range c.lines.all() {
		l.arrange()
	}
	for _, f := range c.footers.all() {
		look.Arrange(f.box)
	}
}

func (c *cardView) release() {
	c.lines.sweep() // none was taken, so this releases them all
	c.footers.sweep()
	c.card = overview.Card{}
}
