package savetab

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/tree"
)

const leastDomainRows = 5

// sidebar shows the envelope, the domains and the migration path.
type sidebar struct {
	host                    *pane.Host
	box                     *fyne.Container
	envelope, domains, path *tree.View

	view    *editor.View
	preview *editor.Preview
	waiting bool
}

func newSidebar(host *pane.Host, showStep func(step int)) *sidebar {
	runner := host.Runner
	s := &sidebar{
		host:     host,
		envelope: tree.NewList(runner, tree.Column{Title: "ENVELOPE", Weight: 43}, tree.Column{Weight: 57}),
		domains: tree.NewList(runner,
			tree.Column{Title: "DOMAINS", Weight: 5},
			tree.Column{Title: "File → target", Weight: 4},
			tree.Column{Width: 80},
		),
		path: tree.NewList(
			runner, tree.Column{Title: "MIGRATION PATH", Weight: 1}, tree.Column{Width: 48, Right: true},
		),
	}
	s.envelope.FitRows = 6
	s.domains.FitRows = leastDomainRows
	for _, list := range []*tree.View{s.envelope, s.domains} {
		list.Links = true
		list.OnActivate = func(n tree.Node, _ int) {
			if path, _ := tree.ValueOf[doc.Path](n); len(path) > 0 {
				host.Reveal(path)
			}
			host.Say(n.Row().String()) // in full, since the sidebar may have cut it
			list.Mark(-1)
		}
	}
	s.path.OnSelect = func(n tree.Node) {
		if step, ok := tree.ValueOf[int](n); ok {
			showStep(step)
		}
	}
	s.path.OnActivate = func(tree.Node, int) { host.ShowPane(pane.Migration) }
	s.box = look.Above(s.envelope, look.Rule(), s.domains, look.Rule(), s.path)
	s.box.Layout = sidebarLayout{column: s.box.Layout, sidebar: s}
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
	host := s.host
	if s.view == host.View && s.preview == host.Preview && s.waiting == host.Previewing {
		return
	}
	s.view = host.View
	s.preview = host.Preview
	s.waiting = host.Previewing
	s.envelope.SetRows(envelopeRows(host.View)...)
	s.domains.SetRows(domainRows(host.View.Domains)...)
	s.domains.Placeholder = "None known"
	s.path.Placeholder = "No steps to run"
	if host.View.Err != nil {
		s.path.Placeholder = "None is known"
	}
	if host.View.Profile == nil {
		s.domains.Placeholder = "Unknown without a profile"
	}
	s.path.SetRows(s.pathRows()...)
	if step, ok := tree.ValueOf[int](s.path.Selected()); !ok || step != host.Step {
		host.Step = pane.AllSteps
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
		name := tree.Cell{look.Text(d.Name)}
		generations := tree.Cell{look.Code(d.Generation)}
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
		add(pane.AllSteps, all, tree.Cell{look.Faint("…")})
		for _, planned := range s.view.Steps {
			addStep(planned.Step, tree.Cell{look.Faint("…")})
		}
		return rows
	}
	if p.Err == nil {
		add(pane.AllSteps, all, review.NotesBadge(p.Effects))
	} else {
		add(pane.AllSteps, all, tree.Cell{look.Sign(look.Bad)})
	}
	for _, ran := range p.Steps {
		addStep(ran.Step, review.NotesBadge(ran.Effects))
	}
	if p.Failed != nil {
		addStep(p.Failed.Step, tree.Cell{look.Text("failed").In(look.Bad)})
	}
	for _, planned := range p.Remaining {
		addStep(planned.Step, tree.Cell{look.Faint("–")})
	}
	return rows
}

// release lets go of the save.
func (s *sidebar) release() {
	s.view = nil
	s.preview = nil
	s.envelope.Clear()
	s.domains.Clear()
	s.path.Clear()
}
