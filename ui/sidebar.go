package ui

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// allSteps stands for the whole migration where a step's index is expected.
const allSteps = -1

const leastDomainRows = 5

// sidebar shows the envelope, the domains and the migration path.
type sidebar struct {
	tab                     *saveTab
	box                     *fyne.Container
	envelope, domains, path *tree.View

	view    *editor.View
	preview *editor.Preview
	waiting bool
}

func newSidebar(t *saveTab) *sidebar {
	runner := t.app.Runner
	s := &sidebar{
		tab:      t,
		envelope: tree.NewList(runner, tree.Column{Title: "ENVELOPE", Weight: 43}, tree.Column{Weight: 57}),
		domains: tree.NewList(runner, tree.Column{Title: "DOMAINS", Weight: 5}, tree.Column{
			Title:  "File → target",
			Weight: 4,
		},
			tree.Column{Width: 80}),
		path: tree.NewList(
			runner, tree.Column{Title: "MIGRATION PATH", Weight: 1}, tree.Column{Width: 48, Right: true},
		),
	}
	s.envelope.FitRows, s.domains.FitRows = 6, leastDomainRows
	for _, list := range []*tree.View{s.envelope, s.domains} {
		list.Links = true
		list.OnActivate = func(n tree.Node, _ int) {
			if path, _ := tree.ValueOf[doc.Path](n); len(path) > 0 {
				t.reveal(path)
			}
			t.app.Say(n.Row().String()) // in full, since the sidebar may have cut it
			list.Mark(-1)
		}
	}
	s.path.OnSelect = func(n tree.Node) {
		if step, ok := tree.ValueOf[int](n); ok {
			t.migration.step = step
			t.turnTo(migrationPaneID)
		}
	}
	s.path.OnActivate = func(tree.Node, int) { t.showPane(migrationPaneID) }
	s.box = look.Above(s.envelope, look.Rule(), s.domains, look.Rule(), s.path)
	s.box.Layout = sidebarLayout{s.box.Layout, s}
	return s
}

// sidebarLayout lends the domains whatever height the path leaves free.
type sidebarLayout struct {
	column fyne.Layout
	*sidebar
}

func (l sidebarLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	free := int((size.Height-l.MinSize(objects).Height)/tree.RowHeight) - max(l.path.Len()-1, 0)
	l.domains.FitRows = leastDomainRows + max(free, 0)
	l.column.Layout(objects, size)
	l.domains.FitRows = leastDomainRows // so that the window may still shrink
}

func (l sidebarLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return l.column.MinSize(objects)
}

func (s *sidebar) update() {
	t := s.tab
	if s.view == t.view && s.preview == t.preview && s.waiting == t.previewing.Busy() {
		return
	}
	s.view = t.view
	s.preview = t.preview
	s.waiting = t.previewing.Busy()
	s.envelope.SetRows(envelopeRows(t.view)...)
	s.domains.SetRows(domainRows(t.view.Domains)...)
	s.domains.Placeholder, s.path.Placeholder = "None known", "No steps to run"
	if t.view.Err != nil {
		s.path.Placeholder = "None is known"
	}
	if t.view.Profile == nil {
		s.domains.Placeholder = "Unknown without a profile"
	}
	s.path.SetRows(s.pathRows()...)
	if step, ok := tree.ValueOf[int](s.path.Selected()); !ok || step != t.migration.step {
		t.migration.step = allSteps
		s.path.Mark(0)
	}
	look.Arrange(s.box)
}

func envelopeRows(v *editor.View) (rows []tree.Node) {
	fields := append([]editor.Field{{Label: "Format", Value: v.Format}}, v.Envelope...)
	if v.Target.Label != "" {
		fields = append(fields, editor.Field{Label: "Target", Value: v.Target.Label})
	}
	for i, f := range fields {
		if f.Note != "" {
			f.Note = "(" + f.Note + ")"
		}
		rows = append(rows, &tree.Item[doc.Path]{ID: strconv.Itoa(i), Value: f.Path, Shown: tree.Row{
			Cells: []tree.Cell{{look.Faint(f.Label)}, {look.Text(f.Value)}}, Detail: f.Note,
		}})
	}
	return rows
}

var stateTones = map[migrate.State]look.Tone{
	migrate.Current: look.Good, migrate.Old: look.Accent, migrate.Ahead: look.Warn,
	migrate.Odd: look.Warn, migrate.Stuck: look.Bad, migrate.TooNew: look.Bad,
}

// domainRows puts those that are current last, since a long list shows only its start.
func domainRows(domains []migrate.DomainRow) []tree.Node {
	var due, current []tree.Node
	for i, d := range domains {
		name, generations := tree.Cell{look.Text(d.Name)}, tree.Cell{look.Code(d.Generation)}
		if d.Count > 1 {
			name = append(name, look.Faint("×"+look.Number(d.Count)))
		}
		tone := stateTones[d.State]
		sign := look.Sign(tone)
		if d.State == migrate.Old {
			generations = append(generations, look.Faint("→"), look.Code(d.Target))
			sign.Text = "↑"
		}
		row := &tree.Item[doc.Path]{ID: strconv.Itoa(i), Value: d.Path, Shown: tree.Row{
			Cells: []tree.Cell{name, generations, {sign, look.Text(string(d.State)).In(tone)}},
		}}
		if d.State == migrate.Current {
			current = append(current, row)
		} else {
			due = append(due, row)
		}
	}
	return append(due, current...)
}

func notesBadge(effects []note.Note) tree.Cell {
	if n := len(note.Lossy(effects)); n > 0 {
		return findings.Badge(n, look.Warn)
	}
	return tree.Cell{look.Sign(look.Good)}
}

func (s *sidebar) pathRows() (rows []tree.Node) {
	if len(s.view.Steps) == 0 || s.view.Status != editor.StatusOld {
		return nil
	}
	add := func(index int, name, badge tree.Cell) {
		rows = append(
			rows,
			&tree.Item[int]{ID: strconv.Itoa(index), Value: index, Shown: tree.Row{Cells: []tree.Cell{name, badge}}},
		)
	}
	index := 0
	verified := true
	addStep := func(step *migrate.Step, badge tree.Cell) {
		if verified && !step.Verified {
			caution := tree.Cell{
				look.Strong("?").In(look.Warn), look.Text("Not verified against the game:").In(look.Warn),
			}
			rows = append(
				rows,
				&tree.Item[string]{
					ID:    "?" + strconv.Itoa(index),
					Shown: tree.Row{Cells: []tree.Cell{caution}, Tint: look.Warn},
				},
			)
		}
		name := tree.Cell{look.Text(step.String()), look.Faint(step.Title)}
		if len(s.view.Profile.Domains) == 1 {
			name[0].Text = strings.TrimPrefix(name[0].Text, step.Domain.Name+" ")
		}
		verified = step.Verified
		if !verified {
			name = append(tree.Cell{look.Strong("?").In(look.Warn)}, name...)
		}
		add(index, name, badge)
		index++
	}
	all := tree.Cell{look.Strong("All steps")}
	p := s.preview
	if p == nil {
		add(allSteps, all, tree.Cell{look.Faint("…")})
		for _, planned := range s.view.Steps {
			addStep(planned.Step, tree.Cell{look.Faint("…")})
		}
		return rows
	}
	if p.Err == nil {
		add(allSteps, all, notesBadge(p.Effects))
	} else {
		add(allSteps, all, tree.Cell{look.Sign(look.Bad)})
	}
	for _, ran := range p.Steps {
		addStep(ran.Step, notesBadge(ran.Effects))
	}
	if p.Failed != nil {
		addStep(p.Failed.Step, tree.Cell{look.Text("failed").In(look.Bad)})
	}
	for _, planned := range p.Remaining {
		addStep(planned.Step, tree.Cell{look.Faint("–")})
	}
	return rows
}
