package ui

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (t *saveTab) chooseTarget(under fyne.CanvasObject) {
	var choices []shell.Command
	for _, target := range t.view.Profile.Targets() {
		label := look.Capital(target.Title)
		if target.Label != "" {
			label += "  (" + target.Label + ")"
		}
		choices = append(choices, shell.Command{
			Label: label, Checked: func() bool { return target.Name == t.view.Target.Name },
			Do: func() {
				t.change("Planning", func(ctx context.Context) error { return t.save.SetTarget(ctx, target.Name) }, nil)
			},
		})
	}
	t.app.DropDown(
		under, append(choices, shell.Command{}, shell.Command{Label: "Another generation…", Do: t.askTarget})...,
	)
}

func (t *saveTab) askTarget() {
	entry := look.NewCodeEntry("")
	hint := "The generation of the build that must load the save."
	if domains := t.view.Domains; len(domains) > 1 {
		last := domains[len(domains)-1]
		hint = "A generation, or " + last.Name + "=" + last.Target + " for one domain. Separate several with commas."
	}
	t.app.form("Stop at another generation", "Set target", entry, t.save.SetTarget, t.refresh,
		look.Field(hint, entry))
}

func (t *saveTab) chooseGame(under fyne.CanvasObject) {
	choices := []shell.Command{
		t.gameChoice("Recognise the game", ""), t.gameChoice("No profile", library.NoProfile), {},
	}
	for _, e := range t.profiles {
		if e.Err != nil {
			choices = append(choices, t.gameChoice(filepath.Base(e.Source)+" (has an error)", e.Name))
		} else {
			choices = append(choices, t.gameChoice(e.Profile.Title, e.Name))
		}
	}
	fromFile := shell.Command{Label: "A profile file…", Do: func() {
		t.app.PickFile("Choose a profile (.star)", t.useProfile)
	}}
	t.app.DropDown(under, append(choices, shell.Command{}, fromFile)...)
}

func (t *saveTab) gameChoice(label, choice string) shell.Command {
	return shell.Command{Label: label, Do: func() { t.useProfile(choice) }, Checked: func() bool {
		return t.view.Options().Profile == choice
	}}
}

func (t *saveTab) useProfile(choice string) {
	t.change("Loading the profile", func(ctx context.Context) error { return t.save.UseProfile(ctx, choice) }, func() {
		t.profileErr = nil
		t.watch()
		if t.view.Status == editor.StatusOld {
			t.showPane(migrationPaneID)
		}
		t.render()
	})
}

// choiceOf names a profile for useProfile. Two of the user's files may declare one name, so those go by their file.
func choiceOf(p *migrate.Profile) string {
	if p.BuiltIn {
		return p.Name
	}
	return p.Source
}

func (t *saveTab) askWhichGame() {
	dialog := &look.Dialog{Title: "Which game is " + t.view.Title + " from?", Cancel: "Decide later"}
	body := look.Column(
		8, look.Paragraph(look.Text("More than one profile recognises it. Nothing is migrated until you choose.")),
	)
	for _, p := range t.view.Candidates {
		button := look.NewButton("", nil, func() {
			dialog.Close()
			t.useProfile(choiceOf(p))
		})
		button.SetLabel(p.Title+" ("+filepath.Base(p.Source)+")", 420)
		body.Add(button)
	}
	dialog.Body = body
	dialog.Open(t.app.Canvas())
}

// refreshProfile takes up profiles that were reloaded. A save with no profile is told of any broken one,
// since that may be the one being written for it.
func (t *saveTab) refreshProfile(profiles []library.Entry) {
	t.profiles = profiles
	work.Run(t.changing, "Loading profiles", t.save.RefreshProfile, func(err error) {
		for _, e := range profiles {
			if err == nil && t.save.View().Status == editor.StatusNoProfile {
				err = e.Err
			}
		}
		if !work.Cancelled(err) {
			t.profileErr = err
		}
		t.refresh()
	})
}
