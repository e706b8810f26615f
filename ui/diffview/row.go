package diffview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// shortSummary is the longest summary that would leave the After column looking empty.
const shortSummary = 40

var (
	addedSign    = look.Symbol("+", look.Good)
	removedSign  = look.Symbol("−", look.Bad)
	changedSign  = look.Symbol("~", look.Accent)
	movedSign    = look.Symbol("→", look.Keyword)
	cosmeticSign = look.Symbol("≈", look.Muted)
)

func (c *change) Row() tree.Row {
	n := c.node
	name := c.name()
	before := tree.Preview(n.Before)
	after := tree.Preview(n.After)
	var row tree.Row
	var remark string
	switch n.Kind {
	case diff.Same:
		name = faded(name)
		before = faded(before)
		after = faded(after)
		remark = "unchanged"
		if n.After.IsContainer() && len(after[0].Text) > shortSummary {
			after = nil // the one summary runs across both columns
		}
	case diff.Inside:
		before, after = nil, nil
	case diff.Added:
		row.Sign = addedSign
		row.Tint = look.Good
		remark = "added"
	case diff.Removed:
		row.Sign = removedSign
		row.Tint = look.Bad
		remark = "removed"
		after = nil
	case diff.Changed:
		row.Sign = changedSign
		row.Tint = look.Accent
		remark = "changed"
		if n.OnlyTypeChanged() {
			remark = "same value, stored as another type"
		}
		before, after = tree.Contrast(n.Before, n.After)
	case diff.Respelled:
		row.Sign = cosmeticSign
		remark = "same value, respelled"
		before, after = tree.Cell{look.Code(n.Before.Raw())}, tree.Cell{look.Code(n.After.Raw())}
	case diff.Reordered:
		row.Sign = cosmeticSign
		remark = "same fields, reordered"
	case diff.Moved:
		row.Sign = movedSign
		row.Tint = look.Keyword
		remark = c.move()
		if n.MovedAway {
			row.Sign = look.Symbol("←", look.Muted)
			row.Tint = look.Plain
			name = faded(name)
			before = faded(before)
		}
	}
	if n.Kind != diff.Same && n.Kind != diff.Inside {
		before = withName(before, c.NamesBefore.Name(n.BeforePath(), n.Before))
		after = withName(after, c.NamesAfter.Name(c.path, n.After))
	}
	row.Cells = []tree.Cell{name, before, after, c.details(c.remark(remark))}
	if c.effect != nil && c.effect.Kind.Lossy() && n.Content != diff.Same {
		row.Tint = ToneOf(*c.effect)
	}
	return row
}

func (c *change) name() tree.Cell {
	switch {
	case c.place != nil:
		return slices.Clone(c.place)
	case c.node.Parent == nil:
		return tree.Cell{look.Faint("the whole save")}
	}
	segment := c.node.Segment()
	if label := c.names().ShortLabel(c.path); label != "" && !strings.EqualFold(label, segment.Name()) {
		return tree.Labelled(segment, label)
	}
	return nameOf(c.node)
}

func nameOf(n *diff.Node) tree.Cell { return tree.NameIn(n.Parent.Value(), n.Segment(), n.Value()) }

// withName puts what an id stands for after it.
func withName(value tree.Cell, name string) tree.Cell {
	if name == "" {
		return value
	}
	return append(value, look.Text(name))
}

// details adds to a remark by how much a number changed, and which step did it.
func (c *change) details(remark tree.Cell) tree.Cell {
	n := c.node
	if remark == nil {
		return nil
	}
	if n.Content == diff.Changed && n.Before.Kind() == doc.Number && n.After.Kind() == doc.Number {
		if amount := display.Difference(n.Before.Raw(), n.After.Raw()); amount != "" {
			if c.Sides {
				amount += " in the other"
			}
			remark = append(remark, look.Text(amount))
		}
	}
	if c.NamesSteps && c.effect != nil && c.effect.Step != "" {
		remark = append(remark, look.Faint("· "+c.effect.Step))
	}
	return remark
}

func faded(cell tree.Cell) tree.Cell {
	for i := range cell {
		cell[i].Tone = look.Muted
	}
	return cell
}

func (c *change) move() string {
	n := c.node
	switch {
	case n.MovedAway:
		return "moved to " + relative(n.MovedTo(), c.path)
	case n.Segment().IsIndex() && n.BeforeIndex >= 0:
		return "moved from position " + strconv.Itoa(n.BeforeIndex)
	case len(c.from) == len(c.path) && len(c.from) > 0 && c.from[:len(c.from)-1].Matches(c.path[:len(c.path)-1]):
		return "renamed from " + c.from[len(c.from)-1].Name()
	}
	return "moved from " + relative(c.from, c.path)
}

// relative spells a path without the start that it shares with the row's own.
func relative(path, own doc.Path) string {
	for len(path) > 1 && len(own) > 1 && path[0].Name() == own[0].Name() {
		path, own = path[1:], own[1:]
	}
	return path.String()
}

var sideBySide = map[diff.Kind]string{
	diff.Added:   "only in the other",
	diff.Removed: "only in this save",
	diff.Changed: "differs",
}

// remark puts what a step declared about the row before, or in place of, what the diff can see.
func (c *change) remark(seen string) tree.Cell {
	e := c.effect
	switch {
	case c.node.Kind == diff.Inside:
		return nil
	case seen == "":
		return tree.Cell{}
	case c.Sides && !c.node.OnlyTypeChanged():
		return tree.Cell{look.Faint(cmp.Or(sideBySide[c.node.Kind], seen))}
	case e == nil || e.Kind == note.Exact || c.node.Kind == diff.Moved && c.node.Content == diff.Same:
		return tree.Cell{look.Faint(seen)}
	case e.Kind == note.Lost && c.node.Kind == diff.Added: // the value is there; what it should have held is not
		return tree.Cell{look.Sign(look.Warn).In(ToneOf(*e)), look.Strong("history lost").In(ToneOf(*e))}
	case e.Kind.Lossy():
		return tree.Cell{look.Sign(look.Warn).In(ToneOf(*e)), look.Strong(KindWord(e.Kind)).In(ToneOf(*e))}
	case e.Kind == note.Defaulted:
		return tree.Cell{look.Faint(seen + " as a default")}
	}
	return tree.Cell{look.Faint(seen + ", computed")}
}

// ToneOf is the tone of a lossy effect: graver if it must be accepted.
func ToneOf(e note.Note) look.Tone {
	if e.Confirm {
		return look.Bad
	}
	return look.Warn
}

// KindWord names a kind of effect.
func KindWord(kind note.Kind) string {
	if kind == note.Undeclared {
		return "undeclared loss"
	}
	return string(kind)
}

// Tally spells counts as "3 added  1 removed".
func Tally(counts diff.Counts) []look.Span { return tallyAs(counts, "added", "removed", "changed") }

func tallyAs(counts diff.Counts, added, removed, changed string) (spans []look.Span) {
	add := func(s look.Span, n int, word string) {
		if n > 0 {
			spans = append(spans, look.Text(look.Number(n)+" "+word+" ").In(s.Tone))
		}
	}
	add(addedSign, counts.Added, added)
	add(removedSign, counts.Removed, removed)
	add(changedSign, counts.Changed, changed)
	add(movedSign, counts.Moved, "moved")
	add(cosmeticSign, counts.Respelled+counts.Reordered, "cosmetic")
	if spans == nil {
		return []look.Span{look.Faint("no differences")}
	}
	return spans
}
