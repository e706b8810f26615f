package library

import (
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (t *folderTab) askPassword() {
	look.AskPassword(t.Canvas(), "Some saves are encrypted", "folder", false, func(password string) { t.options.Password = password; t.scan() })
}

func (t *folderTab) chooseTarget() {
	choice := func(label, name string) shell.Command {
		return shell.Command{Label: label, Checked: func() bool { return t.options.Target == name }, Do: func() { t.options.Target = name; t.scan() }}
	}
	names := distinct(t.rows(), profileOf)
	work.Quick(t.Runner.Lane(), "Loading profiles", t.listProfiles, func(entries []editor.ProfileEntry, _ error) {
		choices := []shell.Command{choice("The profile's default", "")}
		if i := slices.IndexFunc(entries, func(e editor.ProfileEntry) bool { return e.Err == nil && slices.Contains(names, e.Name) }); i >= 0 {
			for _, target := range entries[i].Profile.Targets() {
				choices = append(choices, choice(look.Capital(target.Title), target.Name))
			}
		}
		t.DropDown(t.target, choices...)
	})
}
