package savetab

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
)

// bannerMessage is the one thing that matters most about the save now, and what to press.
func (t *Tab) bannerMessage() look.Message {
	m := t.stateMessage()
	if t.Disk == editor.DiskSame && !t.View.Dirty && t.View.HasPastedText() {
		m.Tone = look.Warn
		m.Text = "Text from a chat or a ticket stands above the JSON, and the game may refuse it. " + m.Text
		m.Actions = slices.Insert(m.Actions, 0, look.Secondary("Repair…", t.Repair))
	}
	return m
}

func blocks(p note.Problem) bool { return p.Blocks }

func (t *Tab) stateMessage() look.Message {
	v := t.View
	broken, isBroken := errors.AsType[*failure.BrokenProfileError](v.ReadOnly)
	switch {
	case t.Disk != editor.DiskSame:
		return t.diskMessage(true)
	case isBroken:
		return t.brokenProfileMessage(broken.Entry)
	case t.profileErr != nil:
		return look.NewMessage(look.Bad, "The profile has an error", look.Sentence(t.profileErr.Error())+
			" The save is untouched. Correct the profile and it reloads by itself.",
			look.Secondary("Dismiss", func() {
				t.profileErr = nil
				t.render()
			}))
	case v.IsBackup():
		return look.NewMessage(
			look.Accent,
			"This is a backup",
			"It is read-only. Restore it from its save's Backups pane, or save a copy.",
			look.Primary("Save a copy…", t.SaveAs),
		)
	case v.Status == editor.StatusTooNew && v.CanEdit():
		return look.NewMessage(
			look.Bad,
			"Your edit makes this save too new for any known build",
			look.Sentence(v.Err.Error())+" The file is untouched.",
			look.Primary("Undo", t.Undo),
		)
	case v.Status == editor.StatusTooNew:
		return look.NewMessage(look.Bad, "This save is from a newer build, so it is read-only",
			look.Sentence(v.Err.Error())+
				" It is never migrated or overwritten. Changing it takes a profile that knows that build.")
	case v.Status == editor.StatusAmbiguous:
		return look.NewMessage(
			look.Warn,
			"Which game is this from?",
			"Several profiles recognise this file. It is read-only until you choose one.",
			look.Primary("Choose the game…", t.askWhichGame),
		)
	case t.unwritable != nil:
		return t.unwritableMessage()
	case t.MigrationErr() != nil:
		return t.failureMessage()
	case t.wrote != nil:
		return t.wroteMessage()
	case v.Dirty && len(v.Overridden()) > 0:
		return t.overriddenMessage()
	case v.Status == editor.StatusOld:
		return t.oldMessage()
	case !v.HasFile():
		return t.codeMessage()
	case v.Dirty:
		return look.NewMessage(
			look.Accent,
			"You have unsaved changes",
			"The file is untouched so far. Saving shows the changes first, and keeps a backup.",
			look.Primary("Save…", t.SaveEdits),
		)
	case v.Status == editor.StatusNoProfile:
		return t.noProfileMessage()
	case v.Status == editor.StatusNoSteps:
		return t.steplessMessage()
	}
	return t.currentMessage()
}

func (t *Tab) failureMessage() look.Message {
	err := t.MigrationErr()
	m := look.NewMessage(look.Bad, "This save cannot be migrated", shell.Explain(err))
	var path doc.Path
	if script, ok := errors.AsType[*migrate.ScriptError](err); ok && t.Preview != nil {
		m.Title = "A step failed, so this save cannot be migrated yet"
		path = note.Origin(t.Preview.Effects, script.Path)
	} else if generation, ok := errors.AsType[*migrate.GenerationError](err); ok {
		path = generation.Path
	} else if _, ok := errors.AsType[*migrate.MissingStepError](err); ok {
		m.Title = "A step is missing, so this save cannot be migrated"
	}
	if t.View.Dirty {
		m.Actions = append(m.Actions, look.Secondary("Save edits…", t.SaveEdits))
	}
	if len(path) > 0 {
		m.Actions = append(m.Actions, look.Primary("Show the value", func() { t.reveal(path) }))
	}
	return m
}

func (t *Tab) showProblems() look.Action {
	return look.Primary("Show problems", func() { t.ShowPane(pane.Problems) })
}

func (t *Tab) showBackups() look.Action {
	return look.Secondary("Show backups", func() { t.ShowPane(pane.Backups) })
}

func (t *Tab) offerGames() look.Action {
	return look.Secondary("Choose the game…", func() { t.chooseGame(t.toolbar.game) })
}

func (t *Tab) oldMessage() look.Message {
	v := t.View
	p := t.Preview
	if n := look.HowMany(t.Problems(), blocks); n > 0 {
		return look.NewMessage(
			look.Bad,
			"This save cannot be migrated as it is",
			"The result would have "+look.Count(n, "new error")+", so nothing will be written.",
			t.showProblems(),
		)
	}
	steps := len(v.Steps)
	losses := ""
	if p != nil {
		steps = len(p.Steps)
		losses = " Nothing is lost on the way."
		if len(p.Notes) > 0 {
			losses = " Not everything carries over exactly: read the " + look.Count(len(p.Notes), "note") + "."
		}
	}
	m := look.NewMessage(
		look.Accent,
		"This save is from an older build",
		fmt.Sprintf("It takes %s to reach %s.%s", look.Count(steps, "step"), t.TargetName(), losses),
	)
	if p != nil && len(p.Notes) > 0 {
		m.Tone = look.Warn
	}
	if p == nil && !t.Previewing {
		m.Actions = append(m.Actions, look.Secondary("Preview", func() {
			t.startPreview()
			t.render()
		}))
	}
	if v.Dirty {
		m.Actions = append(m.Actions, look.Secondary("Save edits only…", t.SaveEdits))
	}
	m.Actions = append(m.Actions, look.Primary("Migrate and save…", t.MigrateAndSave))
	return m
}

// howToEdit is what the banner says when nothing else needs saying.
const howToEdit = "Change a value under Overview or Data. Nothing is written until you save, and a backup is kept."

// steplessMessage does not say "up to date", which a profile with no steps cannot know.
func (t *Tab) steplessMessage() look.Message {
	if n := len(t.Problems()); n > 0 {
		return look.NewMessage(look.Warn, "This save has "+look.Count(n, "problem"), howToEdit, t.showProblems())
	}
	return look.NewMessage(look.Accent, "You can edit this "+t.View.Profile.Title+" save",
		howToEdit+" "+migrate.SteplessRemark)
}

func (t *Tab) currentMessage() look.Message {
	v := t.View
	problems := t.Problems()
	for _, d := range v.Domains {
		if d.State == migrate.Ahead {
			return look.NewMessage(
				look.Warn,
				"This save is ahead of "+t.TargetName(),
				"That build may refuse it, and a save is never migrated backwards. Choose a later target.",
				t.showProblems(),
			)
		}
	}
	if len(problems) > 0 {
		return look.NewMessage(
			look.Warn,
			"This save is up to date, but has "+look.Count(len(problems), "problem"),
			"There is nothing to migrate for "+t.TargetName()+".",
			t.showProblems(),
		)
	}
	return look.NewMessage(
		look.Good,
		"This save is up to date",
		"There is nothing to migrate for "+t.TargetName()+". "+howToEdit,
	)
}

func (t *Tab) brokenProfileMessage(entry library.Entry) look.Message {
	text := look.Sentence(entry.Err.Error()) + "\nIf " + filepath.Base(entry.Source) +
		" is this game's, only it can tell whether the save is too new to change. Correct it and it reloads by itself."
	return look.NewMessage(look.Bad, "The profile has an error, so this save is read-only", text,
		look.Secondary("Edit with no profile", func() { t.useProfile(library.NoProfile) }))
}

// suggestionMessage offers the profiles that the save resembles too weakly for them to apply by themselves.
func (t *Tab) suggestionMessage() look.Message {
	const mostOffered = 2
	var titles []string
	var actions []look.Action
	for _, p := range t.View.Suggested {
		title, _ := look.Bold.Fit(p.Title, 160)
		titles = append(titles, title)
		actions = append(actions, look.Secondary("Use "+title, func() { t.useProfile(choiceOf(p)) }))
	}
	if len(actions) > mostOffered {
		actions = []look.Action{t.offerGames()}
	}
	actions = slices.Insert(actions, 0, look.Secondary("Make a profile…", t.window.NewProfile))
	return look.NewMessage(look.Accent, "This may be a save of "+strings.Join(titles, " or "),
		"The likeness is weak, so no profile is applied. You can read, edit and compare the save as it is.", actions...)
}

func (t *Tab) noProfileMessage() look.Message {
	if len(t.View.Suggested) > 0 {
		return t.suggestionMessage()
	}
	m := look.NewMessage(look.Accent, "You can edit this save",
		howToEdit+" Migrating takes a profile.",
		look.Secondary("Make a profile…", t.window.NewProfile))
	// A profile with no way to tell its saves applies only when it is chosen.
	unsure := slices.DeleteFunc(slices.Clone(t.profiles), func(e library.Entry) bool {
		return e.Err != nil || e.BuiltIn || e.Profile.CanRecognise()
	})
	if len(unsure) == 1 {
		title, _ := look.Bold.Fit(unsure[0].Profile.Title, 160)
		m.Text = "Your profile " + title + " has no rule for recognising its saves. Use it if this is one of them."
		m.Actions = append(m.Actions, look.Secondary("Use "+title, func() { t.useProfile(unsure[0].Name) }))
	} else if len(unsure) > 1 {
		m.Text = "Some of your profiles have no rule for recognising their saves. If this is one of theirs, choose it."
		m.Actions = append(m.Actions, t.offerGames())
	}
	return m
}

func (t *Tab) wroteMessage() look.Message {
	w := t.wrote
	m := look.NewMessage(look.Good, w.title, "Nothing was replaced, so no backup was needed.")
	if len(w.Backups) > 0 {
		m.Text = "The old file is kept as a backup, which you can restore at any time."
		m.Actions = []look.Action{t.showBackups()}
	}
	if len(t.View.Advice) > 0 {
		m.Tone = look.Warn
		m.Text = strings.Join(t.View.Advice, " ") + " " + m.Text
	}
	if t.View.Status == editor.StatusOld {
		m.Actions = append(m.Actions, look.Primary("Migrate and save…", t.MigrateAndSave))
	}
	return m
}

func (t *Tab) overriddenMessage() look.Message {
	overridden := t.View.Overridden()
	var values []string
	for _, o := range overridden {
		values = append(values, fmt.Sprintf("%s (the game wrote %s)", o.Path, display.Brief(o.Theirs, 40)))
	}
	return look.NewMessage(look.Warn, "Your edits replace "+look.Count(len(values), "value")+
		" that the game changed too",
		display.Some(values, 4)+". Nothing is written until you save, and Undo takes your edits back one at a time.",
		look.Secondary("Compare", t.compare.withDisk), look.Primary("Save…", t.SaveEdits))
}

// diskMessage says how the file differs from the open save. offerReload adds the choice that drops the edits.
func (t *Tab) diskMessage(offerReload bool) look.Message {
	m := look.NewMessage(
		look.Warn,
		"The file changed on disk",
		"The game or another program has written it. Savewright will not overwrite that unasked.",
	)
	if t.Disk == editor.DiskGone {
		return look.NewMessage(
			look.Warn,
			"The file is gone",
			"It was deleted, moved or renamed. This tab still has the save: write it again, or restore a backup.",
			t.showBackups(), look.Primary("Save as…", t.SaveAs),
		)
	}
	if t.restoredDamaged {
		m.Title = "You restored a damaged backup"
		m.Text = "The file does not load now. This tab still has the save as it was, with your edits."
		m.Actions = []look.Action{
			t.showBackups(), look.Primary("Save as…", t.SaveAs),
		}
		return m
	}
	m.Actions = []look.Action{look.Secondary("Compare", t.compare.withDisk), look.Secondary("Save as…", t.SaveAs)}
	if offerReload {
		m.Actions = append(m.Actions, look.Action{
			Label:   "Reload",
			Do:      func() { t.Reload(false) },
			Primary: t.Disk == editor.DiskChanged && !t.View.Dirty,
		})
	}
	switch {
	case t.Disk == editor.DiskReverted:
		m.Title = "The old save is back on disk"
		m.Text = "Something undid your last save, most likely a cloud sync or the running game. Close the game and " +
			"pause the sync, then save again."
		m.Actions = append(m.Actions, look.Primary("Save mine again…", t.saveAgain))
	case t.View.Dirty:
		m.Text += " Your edits are still here."
		m.Actions = append(m.Actions, look.Primary("Replay my edits", func() { t.Reload(true) }))
	}
	return m
}
