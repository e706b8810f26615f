package savetab

import (
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/editing"
	"github.com/savewright/savewright/ui/look"
)

const longestName = 1000

func (d *dataPane) rename() {
	data := d.target()
	if data == nil {
		return
	}
	if !data.IsMember() {
		d.host.Say("An item of a list has a position and no name. Move it up or down instead.")
		return
	}
	key := data.Entry.Key()
	if len(key) > longestName {
		d.host.Say("This name is too long to edit here.")
		return
	}
	initial := editing.InitialText(key)
	entry := look.NewCodeEntry(initial)
	commit := func(done func()) {
		if entry.Text != initial {
			d.host.Apply(editor.Rename(data.Path(), entry.Text), done)
		}
	}
	entry.OnSubmitted = func(string) {
		d.tree.EndEdit()
		commit(func() { d.revealSibling(data, 0) })
	}
	d.tree.Edit(0, entry, func() { commit(nil) })
	if initial != key {
		d.tree.Hint(look.Warn, editing.TypeAfresh)
	}
}
