package savetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/trace"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// migrationPane shows what the selected step changes, and the history of the selected value.
type migrationPane struct {
	host      *pane.Host
	page, box *fyne.Container
	changes   *review.View
	search    *searchBar
	history   *historyView

	shown     migrationKey
	shownStep int
	subjects  map[int]*diffview.Subject // by step
	tracer    *trace.Tracer
	onShown   func() // is called once, when the next diff is there
}

type migrationKey struct {
	view    *editor.View
	preview *editor.Preview
	waiting bool
}

func newMigrationPane(host *pane.Host, showStep func(step int)) *migrationPane {
	m := &migrationPane{host: host, page: container.NewStack()}
	m.changes = review.NewView(host.Runner, &host.Settings.Notes)
	m.changes.Diff.Tree.OnSelect = func(tree.Node) { m.showHistory() }
	m.search = newDiffSearch(host.Shell, m.changes.Diff, m.changes.Box)
	m.history = newHistoryView(host, func(event trace.Event) {
		m.onShown = func() { m.changes.Diff.Reveal(event.Path) }
		showStep(m.foldOf(event.Index).First)
	})
	m.box = look.Grow(look.Column(0, m.search.box, m.history.box), m.search.box)
	return m
}

// Applies is false for a save that has nothing to migrate.
func (m *migrationPane) Applies() bool {
	view := m.host.View
	return view.Status == editor.StatusOld || view.Status == editor.StatusStuck
}

func (m *migrationPane) showsChanges() bool { return m.page.Objects[0] == m.box }

func (m *migrationPane) Content() fyne.CanvasObject { return m.page }

func (m *migrationPane) Focus() {
	if m.showsChanges() {
		look.Focus(m.changes.Diff.Tree)
	}
}

func (m *migrationPane) Update() {
	host := m.host
	key := migrationKey{view: host.View}
	if host.View.Status == editor.StatusOld {
		key = migrationKey{preview: host.Preview, waiting: host.Preview == nil && host.Previewing}
	}
	if key == m.shown && host.Step == m.shownStep && m.subjects != nil {
		return
	}
	if key != m.shown || m.subjects == nil {
		m.subjects = map[int]*diffview.Subject{}
		m.tracer = nil
	}
	m.shown = key
	m.shownStep = host.Step
	m.changes.Stop()
	m.history.clear()
	look.Arrange(m.box)
	if !m.stepRan() {
		m.changes.Diff.Clear("")
		look.Swap(m.page, look.Empty(m.whyEmpty()))
		return
	}
	look.Swap(m.page, m.box)
	changes := m.stepChanges()
	if subject := m.subjects[host.Step]; subject != nil {
		m.changes.SetNotes(review.NoteRows(changes.Effects))
		m.changes.Diff.Show(subject)
		m.keep(subject)
		return
	}
	m.changes.Show(changes, m.keep)
}

// keep remembers the diff that has just been shown.
func (m *migrationPane) keep(subject *diffview.Subject) {
	m.subjects[m.host.Step] = subject
	if m.onShown != nil {
		m.onShown()
		m.onShown = nil
	}
}

// stepRan reports whether the preview has a result for the selected step.
func (m *migrationPane) stepRan() bool {
	p := m.host.Preview
	return m.host.View.Status == editor.StatusOld && p != nil && len(p.Steps) > 0 && m.host.Step < len(p.Steps)
}

// foldOf returns the row of the sidebar that has a step.
func (m *migrationPane) foldOf(step int) trace.Fold {
	var found trace.Fold
	for _, fold := range trace.Folds(m.host.Preview.Steps) {
		if fold.First <= step {
			found = fold
		}
	}
	return found
}

func (m *migrationPane) stepChanges() review.Changes {
	p := m.host.Preview
	changes := review.Changes{Save: m.host.View}
	if m.host.Step == pane.AllSteps {
		changes.Title = []look.Span{look.Strong("All steps"), look.Faint("to " + m.host.TargetName())}
		if p.Err != nil {
			changes.Title = []look.Span{look.Strong("The steps before the failure")}
		}
		changes.Before = p.Before
		changes.After = p.After
		changes.Effects = p.Effects
		changes.NamesSteps = len(p.Steps) > 1
		return changes
	}
	fold := m.foldOf(m.host.Step)
	changes.Title = []look.Span{look.Strong(fold.String())}
	if !fold.Verified() {
		changes.Title = append(changes.Title, look.Text("not verified against the game").In(look.Warn))
	}
	changes.Title = append(changes.Title, look.Text(fold.Title()))
	changes.Before = fold.Steps[0].Before
	changes.After = fold.Steps[len(fold.Steps)-1].After
	changes.Effects = fold.Steps[0].Effects // a fold of several steps has none
	return changes
}

func (m *migrationPane) showHistory() {
	row, path := m.changes.Diff.Selected()
	if row == nil || !m.stepRan() {
		return
	}
	steps := m.host.Preview.Steps
	if m.tracer == nil {
		m.tracer = trace.New(steps)
	}
	first := 0
	end := len(steps)
	if m.host.Step != pane.AllSteps {
		fold := m.foldOf(m.host.Step)
		first = fold.First
		end = first + len(fold.Steps)
	}
	m.history.show(path, rowHistory(m.tracer, row, first, end), func() { look.Arrange(m.box) })
}

func (m *migrationPane) whyEmpty() (title, text string) {
	host := m.host
	v := host.View
	switch {
	case v.Status == editor.StatusOld && host.Preview == nil && host.Previewing:
		return "Previewing the steps…", "They run in memory only. You can look through the Data meanwhile."
	case v.Status == editor.StatusOld && host.Preview == nil:
		return "The preview was stopped", "Press Preview, above, to run it again."
	case v.Status == editor.StatusOld && host.Step > len(host.Preview.Steps):
		return "This step did not run", "An earlier step failed. The steps before that one can still be previewed."
	case v.Status == editor.StatusOld && host.MigrationErr() != nil:
		return "This step failed", shell.Explain(host.MigrationErr())
	case v.Status == editor.StatusNoProfile:
		return "No steps without a profile",
			"A profile is one .star file that lists a game's steps. Put it in your profile folder, and this save " +
				"picks it up at once."
	case v.Status == editor.StatusNoSteps:
		return "No steps to run", migrate.SteplessRemark
	case v.Err != nil:
		return "There is no path to a known build", shell.Explain(v.Err)
	}
	return "Nothing to migrate", "No step leads from this save to " + host.TargetName() + "."
}

func (m *migrationPane) Badge() []look.Span {
	if m.host.Preview == nil {
		return nil
	}
	return findings.Badge(len(m.host.Preview.Notes), look.Warn)
}

func (m *migrationPane) searchBar() *searchBar {
	if !m.showsChanges() {
		return nil
	}
	return m.search
}

func (m *migrationPane) Close() {
	m.shown = migrationKey{}
	m.subjects = nil
	m.tracer = nil
	m.onShown = nil
	m.history.clear()
	m.changes.Clear()
	m.search.release()
}
