package savetab

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
)

const leastDomainRows = 5

// sidebar shows the envelope, the domains and the migration path. It leaves out those that the save does not have.
type sidebar struct {
	host                    *pane.Host
	box, sections           *fyne.Container
	envelope, domains, path *tree.View
	domainsBox, pathBox     *fyne.Container
	askedFor                bool // the user opened it, so it shows even with next to nothing to say

	view    *editor.View
	preview *editor.Preview
	waiting bool
}

func newSidebar(host *pane.Host, tips *look.Tips, showStep func(step int), onClose func()) *sidebar {
	runner := host.Runner
	s := &sidebar{
		host:     host,
		envelope: tree.NewList(runner, tree.Column{Weight: 43}, tree.Column{Weight: 57}),
		domains:  tree.NewList(runner, tree.Column{Weight: 5}, tree.Column{Weight: 4}, tree.Column{Width: 80}),
		path:     tree.NewList(runner, tree.Column{Weight: 1}, tree.Column{Width: 48, Right: true}),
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
	closer := look.Tool("", theme.CancelIcon(), onClose)
	s.domainsBox = look.Column(0,
		look.Rule(),
		sectionTitle(tips.Term("Domains", look.AboutDomain), tips.Term("Generation", look.AboutGeneration)),
		s.domains,
	)
	s.pathBox = look.Above(look.Rule(), sectionTitle(tips.Term("Migration path", look.AboutPath), look.Line()), s.path)
	sections := look.Above(
		sectionTitle(tips.Term("Envelope", look.AboutEnvelope), closer), s.envelope, s.domainsBox, s.pathBox,
	)
	sections.Layout = sidebarLayout{column: sections.Layout, sidebar: s}
	s.sections = sections
	s.box = look.Sized(240, 0, look.On(look.Surface, sections))
	return s
}

func sectionTitle(left, right fyne.CanvasObject) fyne.CanvasObject {
	space := look.Line()
	return look.Strip(look.Grow(look.Row(0, left, space, right), space))
}

// isWanted is false if the user closed the sidebar, or if it would only name the format.
func (s *sidebar) isWanted() bool {
	view := s.host.View
	hasMore := len(view.Envelope) > 0 || len(view.Domains) > 0
	return !s.host.Settings.SidebarClosed && (hasMore || s.askedFor)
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
	look.Arrange(l.domainsBox)
	l.domains.FitRows = leastDomainRows // so that the window may still shrink
}

func (l sidebarLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return l.column.MinSize(objects)
}

func (s *sidebar) update() {
	host := s.host
	look.Show(s.box, s.isWanted())
	if s.view == host.View && s.preview == host.Preview && s.waiting == host.Previewing {
		return
	}
	s.view = host.View
	s.preview = host.Preview
	s.waiting = host.Previewing
	s.envelope.SetRows(envelopeRows(host.View)...)
	s.domains.SetRows(domainRows(host.View.Domains)...)
	s.path.SetRows(s.pathRows()...)
	look.Show(s.domainsBox, s.domains.Len() > 0)
	look.Show(s.pathBox, s.path.Len() > 0)
	if step, ok := tree.ValueOf[int](s.path.Selected()); !ok || step != host.Step {
		host.Step = pane.AllSteps
		s.path.Mark(0)
	}
	look.Arrange(s.sections)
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
	migrate.AssumedCurrent: look.Warn, migrate.Stuck: look.Bad, migrate.TooNew: look.Bad,
}

// domainRows puts those that are current last, since a long list shows only its start.
func domainRows(domains []migrate.DomainRow) []tree.Node {
	var due, current []tree.Node
	for i, d := range domains {
		if d.State == migrate.Stepless && d.Generation == migrate.NoLabel { // it only holds checks
			continue
		}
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
		state := tree.Cell{sign, look.Text(string(d.State)).In(tone)}
		if d.State == migrate.Stepless { // the profile cannot tell
			state = nil
		}
		row := &tree.Item[doc.Path]{ID: strconv.Itoa(i), Value: d.Path, Shown: tree.Row{
			Cells: []tree.Cell{name, generations, state},
		}}
		if d.State == migrate.Current {
			current = append(current, row)
		} else {
			due = append(due, row)
		}
	}
	return append(due, current...)
}

// release lets go of the save.
func (s *sidebar) release() {
	s.view = nil
	s.preview = nil
	s.envelope.Clear()
	s.domains.Clear()
	s.path.Clear()
}
