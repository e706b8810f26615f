package savetab

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/ui/look"
)

// mostTypeTabs is how many types fit side by side. More go in a menu.
const mostTypeTabs = 6

// valueField is a new value with its type. That starts as the siblings' type. If they share none, it follows what is
// typed until the user chooses one.
type valueField struct {
	entry *look.Entry
	types fyne.CanvasObject
	form  *look.Form

	newEntry input.NewEntry
	chosen   int
	follows  bool
	mark     func() // shows the chosen type
}

func newValueField(newEntry input.NewEntry) *valueField {
	f := &valueField{entry: look.NewCodeEntry(""), newEntry: newEntry, follows: newEntry.Shared < 0}
	if len(newEntry.Types) > mostTypeTabs {
		f.useMenu()
	} else {
		f.useTabs()
	}
	if f.follows {
		f.show(newEntry.Suggest(""))
	} else {
		f.show(newEntry.Shared)
	}
	f.entry.OnChanged = func(text string) {
		if f.follows {
			f.show(newEntry.Suggest(text))
		}
		f.hint()
	}
	return f
}

func (f *valueField) useTabs() {
	var labels []string
	for _, t := range f.newEntry.Types {
		labels = append(labels, t.Label)
	}
	tabs := look.NewChoice(labels, f.choose)
	f.types = tabs
	f.mark = func() {
		tabs.Selected = f.chosen
		tabs.Refresh()
	}
}

func (f *valueField) useMenu() {
	button := look.DropDownButton("", func() {
		var items []*fyne.MenuItem
		for i, t := range f.newEntry.Types {
			item := fyne.NewMenuItem(t.Label, func() { f.choose(i) })
			item.Checked = i == f.chosen
			items = append(items, item)
		}
		look.DropDown(f.types, items...)
	})
	button.Alignment = widget.ButtonAlignLeading
	f.types = button
	f.mark = func() { button.SetText(f.newEntry.Types[f.chosen].Label) }
}

func (f *valueField) choose(i int) {
	f.follows = false
	f.show(i)
	f.hint()
}

func (f *valueField) show(i int) {
	f.chosen = i
	f.mark()
	f.entry.SetPlaceHolder(f.newEntry.Types[i].Blank())
}

// hint says at once if the type refuses or rounds what is typed.
func (f *valueField) hint() {
	_, remark, err := f.newEntry.Read(f.entry.Text, f.newEntry.Types[f.chosen])
	if err != nil {
		f.form.Hint(look.Bad, look.Complaint(err))
		return
	}
	f.form.Hint(look.Muted, remark)
}
