package folders

import (
	"fmt"
	"slices"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func failed(r *batch.Row) bool { return r.Failure != nil }
func locked(r *batch.Row) bool { return r.Status == batch.StatusLocked }

// message is the banner: the state of the folder, and what to press.
func (t *folderTab) message() look.Message {
	again := look.Primary("Scan again", t.scan)
	switch {
	case t.doing.writes():
		return look.Message{
			Tone:    look.Accent,
			Title:   t.doing.verb() + "…",
			Text:    "Cancelling is safe: each save is either written and backed up, or untouched.",
			Actions: []look.Action{look.Secondary("Cancel", t.cancel)},
		}
	case t.doing != idle:
		return look.Message{
			Tone:    look.Accent,
			Title:   "Reading the saves…",
			Text:    "Nothing is written.",
			Actions: []look.Action{look.Secondary("Cancel", t.cancel)},
		}
	case work.Cancelled(t.err):
		return look.Message{
			Tone:    look.Warn,
			Title:   "The scan was cancelled",
			Text:    "The table shows only the saves that it had reached.",
			Actions: []look.Action{again},
		}
	case t.err != nil:
		return look.Message{
			Tone:    look.Bad,
			Title:   "The folder could not be read",
			Text:    shell.Explain(t.err),
			Actions: []look.Action{again},
		}
	case t.outdated:
		return look.Message{
			Tone:    look.Warn,
			Title:   "A profile has changed",
			Text:    "The table may no longer be right.",
			Actions: []look.Action{again},
		}
	}
	m := t.outcome
	m.Actions = slices.Clone(m.Actions)
	if m.Title == "" {
		m = t.overview()
	}
	if slices.ContainsFunc(t.rows(), locked) {
		m.Actions = append(m.Actions, look.Secondary("Enter password…", t.askPassword))
	}
	if t.folder != nil && len(t.folder.Skipped) > 0 {
		m.Actions = append(m.Actions, look.Secondary("Files left alone", t.showSkipped))
	}
	if n := len(t.toMigrate()); n > 0 {
		m.Actions = append(m.Actions, look.Primary("Migrate "+look.Count(n, "save")+"…", t.confirmMigration))
	}
	return m
}

func (t *folderTab) overview() look.Message {
	old := look.HowMany(t.rows(), (*batch.Row).Migratable)
	m := look.Message{
		Tone:  look.Good,
		Title: "There is nothing to migrate here",
		Text:  "Double-click a save to open it, or use Change on the ticked ones.",
	}
	if len(t.rows()) == 0 {
		return look.Message{
			Tone:  look.Accent,
			Title: "No saves were found here",
			Text:  "The folders inside it were searched too.",
		}
	}
	if old > 0 {
		m = look.Message{
			Tone:  look.Accent,
			Title: fmt.Sprintf("%s of %s can be migrated", look.Number(old), look.Count(len(t.rows()), "save")),
			Text:  "Only ticked saves are migrated.",
		}
	}
	if t.filter.Text != "" {
		m.Title = fmt.Sprintf("The filter shows %s of %s", look.Number(len(t.shown)), look.Count(len(t.rows()), "save"))
		m.Text = "Only ticked saves that it shows are changed or migrated."
		m.Tone = look.Accent
		return m
	}
	if troubled := look.HowMany(t.rows(), failed); troubled > 0 {
		m.Tone = look.Warn
		m.Text += " Sort by State to see the " + look.Number(troubled) + " with trouble."
	}
	return m
}

func (t *folderTab) showSkipped() {
	list := tree.NewList(t.Runner, tree.Column{Title: "File", Weight: 3}, tree.Column{Title: "Why", Weight: 2})
	var rows []tree.Row
	for _, s := range t.folder.Skipped {
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Text(s.Name)}, {look.Faint(s.Reason)}}})
	}
	list.SetRows(tree.Numbered(rows)...)
	dialog := &look.Dialog{Title: "Files left alone", Body: look.Framed(list), Cancel: "Close", Width: 720, Height: 420}
	if slices.ContainsFunc(t.folder.Skipped, func(s batch.Skipped) bool {
		return s.Reason == batch.SkippedMaybeLocked
	}) {
		dialog.Actions = []look.Action{look.Secondary("Enter password…", t.askPassword)}
	}
	dialog.Open(t.Canvas())
}
