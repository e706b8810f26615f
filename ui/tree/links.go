package tree

import (
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// NewLinks returns a titled list of Link rows, each of which opens on a click or Enter.
func NewLinks(runner *work.Runner, title string, open func(target string)) *View {
	list := NewList(runner, Column{Title: title, Width: 250}, Column{Weight: 1})
	list.FitRows = 6
	list.Links = true
	list.OnActivate = func(n Node, _ int) { open(n.Key()) }
	return list
}

// Link is a row of NewLinks.
func Link(target, title, about string) Node {
	cells := []Cell{{look.Text(title).In(look.Accent)}, {look.Faint(about)}}
	return &Item[string]{ID: target, Shown: Row{Cells: cells}}
}
