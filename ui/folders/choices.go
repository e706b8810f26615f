package folders

import (
	"context"
	"slices"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

func (t *folderTab) chooseTarget() {
	choice := func(label, name string) shell.Command {
		return shell.Command{Label: label, Checked: func() bool { return t.options.Target == name }, Do: func() {
			t.options.Target = name
			t.scan()
		}}
	}
	names := distinct(t.rows(), profileOf)
	list := func(ctx context.Context) ([]library.Entry, error) { return t.Workspace.Profiles(ctx), nil }
	work.Quick(t.Runner.Lane(), "Loading profiles", list, func(entries []library.Entry, _ error) {
		choices := []shell.Command{choice("The profile's default", "")}
		i := slices.IndexFunc(entries, func(e library.Entry) bool {
			return e.Err == nil && slices.Contains(names, e.Name)
		})
		if i >= 0 {
			for _, target := range entries[i].Profile.Targets() {
				choices = append(choices, choice(look.Capital(target.Title), target.Name))
			}
		}
		t.DropDown(t.target, choices...)
	})
}

func (t *folderTab) askPassword() { t.unlock(false) }

// unlock keeps a password only if it opens something, so that a slip does not lock what the last one opened.
func (t *folderTab) unlock(wrong bool) {
	look.AskPassword(t.Canvas(), "Some saves are encrypted", "folder", wrong, func(password string) {
		t.read(func(job *batch.Job) { job.Password = password }, func(read table, err error) {
			if t.Fail("The folder could not be read", err) {
				return
			}
			if opensMore(t.rows(), read.folder.Rows) {
				t.adopt(read, nil)
				t.options.Password = password
			} else {
				t.unlock(true)
			}
		})
	})
}

func opensMore(before, after []*batch.Row) bool {
	opened := map[string]bool{}
	for _, r := range before {
		opened[r.Path] = !locked(r)
	}
	return slices.ContainsFunc(after, func(r *batch.Row) bool { return !locked(r) && !opened[r.Path] })
}
