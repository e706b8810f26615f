package savetab

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// problemsPane lists what the profile's checks found.
type problemsPane struct {
	host       *pane.Host
	box        *fyne.Container
	list       *tree.View
	about      *look.Label
	fixes      *look.Button
	bar        *fyne.Container
	quirks     *quirksView
	shownView  *editor.View
	shownCheck *editor.Preview
}

func newProblemsPane(host *pane.Host) *problemsPane {
	p := &problemsPane{host: host, list: findings.NewList(host.Runner, ""), about: look.Line()}
	p.list.Links = true
	p.list.OnActivate = func(n tree.Node, _ int) { p.goTo(n.(*review.ProblemRow).Value) }
	p.list.OnMenu = func(n tree.Node) []*fyne.MenuItem {
		problem := n.(*review.ProblemRow).Value
		return host.Items(
			shell.Command{Label: "Show the value", Do: func() { p.goTo(problem) }},
			shell.Command{
				Label: "Preview the fix…",
				Do:    func() { host.PreviewEdit(editor.Fix(problem.Fix)) },
				Enabled: func() bool {
					return problem.Fix != nil && host.View.CanEdit()
				},
			})
	}
	p.fixes = look.DropDownButton("Fix", func() { host.DropDown(p.fixes, p.fixCommands()...) })
	p.bar = look.Lead(8, p.about, p.fixes)
	p.quirks = newQuirksView(host, func() { look.Arrange(p.box) })
	p.box = look.Grow(look.Column(0, look.Strip(p.bar), p.list, p.quirks.box), p.list)
	return p
}

func (p *problemsPane) Content() fyne.CanvasObject { return p.box }
func (p *problemsPane) Focus()                     { look.Focus(p.list) }

func (p *problemsPane) Update() {
	host := p.host
	if p.shownView == host.View && p.shownCheck == host.Preview {
		return
	}
	if p.shownView != host.View {
		p.quirks.read(host.View)
	}
	p.shownView = host.View
	p.shownCheck = host.Preview
	problems := host.Problems()
	p.list.SetRows(review.ProblemRows(problems[:min(len(problems), review.MostProblems)])...)
	errorCount := look.HowMany(problems, review.IsError)
	about := []look.Span{look.Strong(look.Count(errorCount, "error") + ", " +
		look.Count(len(problems)-errorCount, "warning"))}
	if host.View.Status == editor.StatusOld && host.MigrationErr() == nil {
		about = append(about, look.Faint("in the save as it will be after migrating."))
	}
	if len(problems) > review.MostProblems {
		about = append(about, look.Faint("The first "+look.Number(review.MostProblems)+" are listed."))
	} else if len(problems) > 0 {
		about = append(about, look.Faint("Click one to see its value."))
	}
	p.about.Set(about...)
	switch {
	case host.View.Profile == nil || host.View.Status == editor.StatusTooNew:
		p.list.Placeholder = "The file is well formed. Checking its content takes a profile that knows this build " +
			"of the game."
	case host.Preview == nil:
		p.list.Placeholder = "The checks have not run yet."
	default:
		p.list.Placeholder = "The profile's checks found nothing wrong."
	}
	look.Show(p.fixes, len(p.fixCommands()) > 0)
	look.Arrange(p.bar)
	p.list.Refresh()
}

// goTo shows a problem's value. It was found after the steps, so it is looked up under its name before them.
func (p *problemsPane) goTo(problem *note.Problem) {
	path := problem.Path
	if preview := p.host.Preview; preview != nil && preview.Err == nil {
		path = note.Origin(preview.Effects, path)
	}
	p.host.Reveal(path)
	p.host.Say(problem.Message + " " + problem.Advice)
}

// fixCommands are the fixes that problems offer, then the profile's own.
func (p *problemsPane) fixCommands() (commands []shell.Command) {
	const most = 20
	host := p.host
	add := func(label string, fix *note.Fix) {
		label, _ = look.Body.Fit(label, 520)
		commands = append(commands, shell.Command{
			Label:   label + "…",
			Do:      func() { host.PreviewEdit(editor.Fix(fix)) },
			Enabled: func() bool { return host.View.CanEdit() },
		})
	}
	for _, problem := range host.Problems() {
		if problem.Fix != nil && len(commands) < most {
			add(problem.Path.String()+": "+problem.Fix.Title, problem.Fix)
		}
	}
	if host.View.Profile != nil {
		for _, fix := range host.View.Profile.Fixes {
			add(fix.Title, fix)
		}
	}
	return commands
}

func (p *problemsPane) Badge() []look.Span {
	problems := p.host.Problems()
	if slices.ContainsFunc(problems, review.IsError) {
		return findings.Badge(len(problems), look.Bad)
	}
	return findings.Badge(len(problems), look.Warn)
}

func (p *problemsPane) Close() {
	p.shownView = nil
	p.shownCheck = nil
	p.list.Clear()
	p.quirks.lane.Stop()
	p.quirks.list.Clear()
}
