package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// mostProblems is how many are listed. The rest are counted.
const mostProblems = 5000

// problemsPane lists what the profile's checks found.
type problemsPane struct {
	tab        *saveTab
	box        *fyne.Container
	list       *tree.View
	about      *look.Label
	fixes      *look.Button
	bar        *fyne.Container
	quirks     *quirksView
	shownView  *editor.View
	shownCheck *editor.Preview
}

func newProblemsPane(t *saveTab) *problemsPane {
	p := &problemsPane{tab: t, list: findings.NewList(t.app.Runner, ""), about: look.Line()}
	p.list.Links = true
	p.list.OnActivate = func(n tree.Node, _ int) { p.goTo(n.(*problemRow).Value) }
	p.list.OnMenu = func(n tree.Node) []*fyne.MenuItem {
		problem := n.(*problemRow).Value
		return t.app.Items(
			shell.Command{Label: "Show the value", Do: func() { p.goTo(problem) }},
			shell.Command{Label: "Preview the fix…", Do: func() { t.previewFix(problem.Fix) }, Enabled: func() bool {
				return problem.Fix != nil && t.canEdit()
			}})
	}
	p.fixes = look.DropDownButton("Fix", func() { t.app.DropDown(p.fixes, p.fixCommands()...) })
	p.bar = look.Lead(8, p.about, p.fixes)
	p.quirks = newQuirksView(t, func() { look.Arrange(p.box) })
	p.box = look.Grow(look.Column(0, look.Strip(p.bar), p.list, p.quirks.box), p.list)
	return p
}

func (p *problemsPane) content() fyne.CanvasObject { return p.box }
func (p *problemsPane) focus()                     { look.Focus(p.list) }

func (p *problemsPane) update() {
	t := p.tab
	if p.shownView == t.view && p.shownCheck == t.preview {
		return
	}
	if p.shownView != t.view {
		p.quirks.read(t.view)
	}
	p.shownView = t.view
	p.shownCheck = t.preview
	problems := t.findings()
	p.list.SetRows(problemRows(problems[:min(len(problems), mostProblems)])...)
	errors := look.HowMany(problems, isError)
	about := []look.Span{look.Strong(look.Count(errors, "error") + ", " + look.Count(len(problems)-errors, "warning"))}
	if t.view.Status == editor.StatusOld && t.failure() == nil {
		about = append(about, look.Faint("in the save as it will be after migrating."))
	}
	if len(problems) > mostProblems {
		about = append(about, look.Faint("The first "+look.Number(mostProblems)+" are listed."))
	} else if len(problems) > 0 {
		about = append(about, look.Faint("Click one to see its value."))
	}
	p.about.Set(about...)
	switch {
	case t.view.Profile == nil || t.view.Status == editor.StatusTooNew:
		p.list.Placeholder = "The file is well formed. Checking its content takes a profile that knows this build " +
			"of the game."
	case t.preview == nil:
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
	if preview := p.tab.preview; preview != nil && preview.Err == nil {
		path = note.Origin(preview.Effects, path)
	}
	p.tab.reveal(path)
	p.tab.app.Say(problem.Message + " " + problem.Advice)
}

// fixCommands are the fixes that problems offer, then the profile's own.
func (p *problemsPane) fixCommands() (commands []shell.Command) {
	const most = 20
	t := p.tab
	add := func(label string, fix *note.Fix) {
		label, _ = look.Body.Fit(label, 520)
		commands = append(commands, shell.Command{
			Label:   label + "…",
			Do:      func() { t.previewFix(fix) },
			Enabled: t.canEdit,
		})
	}
	for _, problem := range t.findings() {
		if problem.Fix != nil && len(commands) < most {
			add(problem.Path.String()+": "+problem.Fix.Title, problem.Fix)
		}
	}
	if t.view.Profile != nil {
		for _, fix := range t.view.Profile.Fixes {
			add(fix.Title, fix)
		}
	}
	return commands
}

func (t *saveTab) previewFix(fix *note.Fix) { t.previewEdit(editor.Fix(fix)) }

// previewEdit shows what an edit would change, and makes it if the user agrees.
func (t *saveTab) previewEdit(edit editor.Edit) {
	work.Queue(t.changing, "Previewing", func(ctx context.Context) (ch changes, err error) {
		view := t.save.View()
		ch.before = view.Document
		ch.after, ch.effects, err = view.Try(ctx, edit)
		return ch, err
	}, func(ch changes, err error) {
		if t.app.Fail("Nothing was changed", err) {
			return
		}
		t.app.review(review{
			title: edit.Label + "?", changes: ch, verb: "Apply",
			text: []string{
				"This changes the open save only. Nothing is written until you save, and Undo takes it back.",
			},
			do: func(bool) { t.apply(edit, nil) },
		})
	})
}
