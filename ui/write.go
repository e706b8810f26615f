package ui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// write is a write that succeeded.
type write struct {
	store.Written
	title   string
	view    *editor.View // the save just after it
	changes *changes     // nil after a restore or a repair
}

func (t *saveTab) canEdit() bool    { return t.view.ReadOnly == nil }
func (t *saveTab) canSave() bool    { return t.view.Dirty || t.data.tree.Editing() != nil }
func (t *saveTab) canMigrate() bool { return t.canEdit() && t.view.Status == editor.StatusOld }

func (t *saveTab) canSaveAs() bool {
	return t.canEdit() || errors.Is(t.view.ReadOnly, failure.ErrIsBackup)
}

func (t *saveTab) saveEdits()      { t.write(editor.WriteOptions{}, nil) }
func (t *saveTab) migrateAndSave() { t.write(editor.WriteOptions{Migrate: true}, nil) }
func (t *saveTab) saveAs()         { t.writeAs(false) }

func (t *saveTab) writeAs(migrate bool) {
	t.app.PickDestination("Save as", t.view.Sibling("-copy", ""), func(path string) {
		t.write(editor.WriteOptions{Migrate: migrate, Out: path}, nil)
	})
}

// write works a write out, shows it, and commits it if the user agrees. then may be nil.
func (t *saveTab) write(options editor.WriteOptions, then func()) {
	if t.preparing {
		return
	}
	t.data.tree.LeaveEdit()
	t.preparing = true
	var onDisk editor.DiskState
	var replaced *editor.Replaced
	work.Queue(t.changing, "Checking the save", func(ctx context.Context) (*editor.Pending, error) {
		view := t.save.View()
		if view.InPlace(options) {
			onDisk = t.save.DiskState(ctx)
			if onDisk != editor.DiskSame {
				return nil, disk.ErrChanged
			}
		} else {
			var err error
			replaced, err = t.app.workspace.Replaced(ctx, options.Out, view.Options())
			if err != nil {
				return nil, err
			}
		}
		if options.Migrate {
			// Waiting for the preview on screen spares running the steps a second time.
			if _, err := view.Preview(ctx, nil); err != nil {
				return nil, err
			}
		}
		return view.Prepare(ctx, options)
	}, func(p *editor.Pending, err error) {
		t.preparing = false
		switch {
		case t.closed:
		case errors.Is(err, disk.ErrChanged):
			t.askAboutDisk(onDisk)
		case t.app.Fail("Nothing was written", err):
		case !p.Needed && then != nil:
			then()
		case !p.Needed:
			t.app.Say("The file already holds all this, so nothing was written.")
		default:
			t.confirmWrite(p, options, replaced, then)
		}
	})
}

// saveAgain offers to write the tab's save over the old one that came back. Undoing a reload leaves just that to save.
func (t *saveTab) saveAgain() {
	t.reloadThen(false, "", func() { t.change("Undoing the reload", t.save.Undo, t.saveEdits) })
}

// askAboutDisk takes the place of a write that would overwrite someone else's.
func (t *saveTab) askAboutDisk(state editor.DiskState) {
	t.disk = max(state, editor.DiskChanged)
	t.refresh()
	t.app.Show(&t.tab)
	m := t.diskMessage()
	actions := slices.DeleteFunc(m.Actions, func(a look.Action) bool { return t.view.Dirty && a.Label == "Reload" })
	look.Ask(t.app.Canvas(), m.Title+", so nothing was written", m.Text, actions...)
}

func (t *saveTab) confirmWrite(p *editor.Pending, options editor.WriteOptions, replaced *editor.Replaced, then func()) {
	name := filepath.Base(p.Path)
	r := review{
		title:    "Save these changes to " + name + "?",
		verb:     "Save",
		problems: p.Problems,
		consent:  len(p.MustAccept()) > 0,
		changes:  changes{before: p.Before, after: p.After, effects: p.Effects},
		risks:    p.Risks(),
		text:     []string{"The file is backed up first, and you can restore it under Backups."},
		do:       func(accepted bool) { t.commit(p, accepted, then) },
	}
	if len(p.Steps) > 0 {
		target := t.targetName()
		r.title = fmt.Sprintf("Migrate %s to %s?", name, target)
		r.verb = "Migrate and save"
		r.text = slices.Insert(r.text, 0, fmt.Sprintf(
			"%s, with %s. Afterwards, any build from before %s will refuse the file.",
			look.Count(len(p.Steps), "step"), look.Count(len(note.Lossy(p.Effects)), "lossy note"), target,
		))
		if n := look.HowMany(p.Steps, func(step migrate.Ran) bool { return !step.Verified }); n > 0 {
			r.text[0] += " Not verified against the game: " + look.Count(n, "step") + "."
		}
	}
	if p.Path != t.view.Path {
		if len(p.Steps) == 0 {
			r.title = "Save as " + name + "?"
		}
		r.text[len(r.text)-1] = "The save is written to " + p.Path + ", and " + t.view.Title + " stays as it is."
	} else if t.disk == editor.DiskGone {
		r.title = "Write " + name + " again?"
		r.text[len(r.text)-1] = "The file is gone, so nothing is replaced."
	} else if then == nil {
		r.copy = func(bool) { t.writeAs(options.Migrate) }
	}
	if t.canMigrate() && !options.Migrate {
		r.text = append(r.text, "It is not migrated, so it stays a save of its older build.")
	}
	r.text = append(r.text, p.Also...)
	if err := p.Refusal(true); err != nil {
		r.refusal = shell.Explain(err)
		r.copy = nil
	}
	if replaced != nil {
		r.showReplaced(name, replaced)
	}
	if t.app.Current() != &t.tab { // showing it again would clear a remark about a value that was not taken
		t.app.Show(&t.tab)
	}
	t.app.review(r)
}

func (t *saveTab) commit(p *editor.Pending, accepted bool, then func()) {
	work.Queue(t.changing, "Writing "+filepath.Base(p.Path), func(ctx context.Context) (store.Written, error) {
		return t.save.Commit(ctx, p, accepted)
	}, func(written store.Written, err error) {
		if errors.Is(err, disk.ErrChanged) && p.Path == t.view.Path {
			t.askAboutDisk(editor.DiskChanged)
			return
		}
		if err != nil {
			t.refresh()
			t.app.Fail("The save was not written", err)
			return
		}
		title := "Saved"
		if len(p.Steps) > 0 {
			title = "Migrated to " + t.targetName() + " and saved"
		}
		moved := written.Path != t.view.Path
		if moved {
			title += " as " + filepath.Base(written.Path)
		}
		t.wrote = &write{
			Written: written,
			title:   title,
			view:    t.save.View(),
			changes: &changes{
				title:   []look.Span{look.Strong("What was written")},
				before:  p.Before,
				after:   p.After,
				effects: p.Effects,
			},
		}
		t.restored = false
		t.compare.stale = true
		t.disk = editor.DiskSame
		t.backups.path = t.save.View().Path
		t.backups.stale = true
		t.refresh()
		if moved && !t.closed {
			t.watch()
			t.app.remember(t)
		}
		if then != nil {
			then()
		}
	})
}

// announce reports a write that was not made from this tab's edits.
func (t *saveTab) announce(written store.Written, title string) {
	t.wrote = &write{Written: written, title: title, view: t.view}
	t.render()
}

// openWritten opens a file that was just repaired or restored.
func (a *App) openWritten(written store.Written, title string, options store.Options) {
	before := a.openSaves()
	a.closeRepair(written.Path)
	a.openAfter(title, written.Path, options, func(t *saveTab) {
		a.remember(t)
		if slices.Contains(before, t) {
			t.reloadThen(false, title, func() { t.announce(written, title) })
		} else {
			t.announce(written, title)
		}
	})
}
