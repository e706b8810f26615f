package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

func titled(before, after doc.Document, effects []note.Note, title ...look.Span) (changes, bool) {
	return changes{title: title, before: before, after: after, effects: effects}, true
}

// migrationPane shows the selected step. With no steps, it shows the unsaved changes or what was just written.
type migrationPane struct {
	*changesView
	tab  *saveTab
	page *fyne.Container
	step int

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

func newMigrationPane(t *saveTab) *migrationPane {
	m := &migrationPane{tab: t, page: container.NewStack(), step: allSteps}
	m.changesView = newChangesView(t.app.Runner, &t.app.Settings.Notes)
	m.search = newDiffSearch(t.app, m.diff, m.box)
	return m
}

func (m *migrationPane) showsChanges() bool { return m.page.Objects[0] == m.search.box }

func (m *migrationPane) content() fyne.CanvasObject { return m.page }

func (m *migrationPane) focus() {
	if m.showsChanges() {
		look.Focus(m.diff.Tree)
	}
}

func (m *migrationPane) update() {
	t := m.tab
	key := migrationKey{view: t.view}
	if t.view.Status == editor.StatusOld {
		key = migrationKey{preview: t.preview, waiting: t.preview == nil && t.previewing.Busy()}
	}
	if key == m.shown && m.step == m.shownStep && m.subjects != nil {
		return
	}
	if key != m.shown || m.subjects == nil {
		m.subjects = map[int]*diffview.Subject{}
	}
	m.shown = key
	m.shownStep = m.step
	m.lane.Stop()
	ch, ok := m.changes()
	if !ok {
		m.diff.Clear("")
		look.Swap(m.page, look.Empty(m.whyEmpty()))
		return
	}
	look.Swap(m.page, m.search.box)
	if subject := m.subjects[m.step]; subject != nil {
		m.setNotes(noteRows(ch.effects))
		m.diff.Show(subject)
		return
	}
	m.show(ch, func(subject *diffview.Subject) { m.subjects[m.step] = subject })
}

func (m *migrationPane) changes() (changes, bool) {
	v := m.tab.view
	p := m.tab.preview
	old := v.Status == editor.StatusOld
	switch {
	case !old && v.Dirty:
		return titled(v.OnDisk, v.Document, v.UnsavedEffects(), look.Strong("Unsaved changes"))
	case !old && m.tab.wrote != nil && m.tab.wrote.changes != nil:
		return *m.tab.wrote.changes, true
	case !old || p == nil || m.step >= len(p.Steps) || len(p.Steps) == 0:
		return changes{}, false
	case m.step == allSteps && p.Err != nil:
		return titled(p.Before, p.After, p.Effects, look.Strong("The steps before the failure"))
	case m.step == allSteps:
		return titled(p.Before, p.After, p.Effects, look.Strong("All steps"), look.Faint("to "+m.tab.targetName()))
	}
	ran := p.Steps[m.step]
	title := []look.Span{look.Strong(ran.Step.String()), look.Text(ran.Title)}
	if !ran.Verified {
		title = []look.Span{title[0], look.Text("not verified against the game").In(look.Warn), title[1]}
	}
	return titled(ran.Before, ran.After, ran.Effects, title...)
}

func (m *migrationPane) whyEmpty() (title, text string) {
	t := m.tab
	v := t.view
	switch {
	case v.Status == editor.StatusOld && t.preview == nil && t.previewing.Busy():
		return "Previewing the steps…", "They run in memory only. You can look through the Data meanwhile."
	case v.Status == editor.StatusOld && t.preview == nil:
		return "The preview was stopped", "Press Preview, above, to run it again."
	case v.Status == editor.StatusOld && m.step > len(t.preview.Steps):
		return "This step did not run", "An earlier step failed. The steps before that one can still be previewed."
	case v.Status == editor.StatusOld && t.failure() != nil:
		return "This step failed", shell.Explain(t.failure())
	case v.Status == editor.StatusNoProfile:
		return "No steps without a profile",
			"A profile is one .star file that lists a game's steps. Put it in your profile folder, and this save " +
				"picks it up at once."
	case v.Err != nil:
		return "There is no path to a known build", shell.Explain(v.Err)
	}
	return "Nothing to migrate", "No step leads from this save to " + t.targetName() +
		". Edits that you make will be listed here."
}
