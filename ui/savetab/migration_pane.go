package savetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/shell"
)

// migrationPane shows the selected step. With no steps, it shows the unsaved changes or what was just written.
type migrationPane struct {
	changes *review.View
	host    *pane.Host
	page    *fyne.Container

	search *searchBar

	shown     migrationKey
	shownStep int
	subjects  map[int]*diffview.Subject // by step
}

type migrationKey struct {
	view    *editor.View
	preview *editor.Preview
	waiting bool
}

func newMigrationPane(host *pane.Host) *migrationPane {
	m := &migrationPane{host: host, page: container.NewStack()}
	m.changes = review.NewView(host.Runner, &host.Settings.Notes)
	m.search = newDiffSearch(host.Shell, m.changes.Diff, m.changes.Box)
	return m
}

func (m *migrationPane) showsChanges() bool { return m.page.Objects[0] == m.search.box }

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
	if key == m.shown && m.host.Step == m.shownStep && m.subjects != nil {
		return
	}
	if key != m.shown || m.subjects == nil {
		m.subjects = map[int]*diffview.Subject{}
	}
	m.shown = key
	m.shownStep = m.host.Step
	m.changes.Stop()
	changes, ok := m.toShow()
	if !ok {
		m.changes.Diff.Clear("")
		look.Swap(m.page, look.Empty(m.whyEmpty()))
		return
	}
	look.Swap(m.page, m.search.box)
	if subject := m.subjects[m.host.Step]; subject != nil {
		m.changes.SetNotes(review.NoteRows(changes.Effects))
		m.changes.Diff.Show(subject)
		return
	}
	m.changes.Show(changes, func(subject *diffview.Subject) { m.subjects[m.host.Step] = subject })
}

func (m *migrationPane) toShow() (review.Changes, bool) {
	v := m.host.View
	p := m.host.Preview
	old := v.Status == editor.StatusOld
	switch {
	case !old && v.Dirty:
		return titled(v.OnDisk, v.Document, v.UnsavedEffects(), look.Strong("Unsaved changes"))
	case !old && m.host.JustWritten != nil:
		return *m.host.JustWritten, true
	case !old || p == nil || m.host.Step >= len(p.Steps) || len(p.Steps) == 0:
		return review.Changes{}, false
	case m.host.Step == pane.AllSteps && p.Err != nil:
		return titled(p.Before, p.After, p.Effects, look.Strong("The steps before the failure"))
	case m.host.Step == pane.AllSteps:
		return titled(p.Before, p.After, p.Effects, look.Strong("All steps"), look.Faint("to "+m.host.TargetName()))
	}
	ran := p.Steps[m.host.Step]
	title := []look.Span{look.Strong(ran.Step.String()), look.Text(ran.Title)}
	if !ran.Verified {
		title = []look.Span{title[0], look.Text("not verified against the game").In(look.Warn), title[1]}
	}
	return titled(ran.Before, ran.After, ran.Effects, title...)
}

func (m *migrationPane) whyEmpty() (title, text string) {
	host := m.host
	v := host.View
	switch {
	case v.Status == editor.StatusOld && host.Preview == nil && host.Previewing:
		return "Previewing the steps…", "They run in memory only. You can look through the Data meanwhile."
	case v.Status == editor.StatusOld && host.Preview == nil:
		return "The preview was stopped", "Press Preview, above, to run it again."
	case v.Status == editor.StatusOld && m.host.Step > len(host.Preview.Steps):
		return "This step did not run", "An earlier step failed. The steps before that one can still be previewed."
	case v.Status == editor.StatusOld && host.MigrationErr() != nil:
		return "This step failed", shell.Explain(host.MigrationErr())
	case v.Status == editor.StatusNoProfile:
		return "No steps without a profile",
			"A profile is one .star file that lists a game's steps. Put it in your profile folder, and this save " +
				"picks it up at once."
	case v.Err != nil:
		return "There is no path to a known build", shell.Explain(v.Err)
	}
	return "Nothing to migrate", "No step leads from this save to " + host.TargetName() +
		". Edits that you make will be listed here."
}

func titled(before, after doc.Document, effects []note.Note, title ...look.Span) (review.Changes, bool) {
	return review.Changes{Title: title, Before: before, After: after, Effects: effects}, true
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
	m.changes.Clear()
	m.search.release()
}
