package tree

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/ui/look"
)

// TappedSecondary is for Fyne.
func (v *View) TappedSecondary(event *fyne.PointEvent) {
	it := v.itemAt(event.Position)
	if it == nil {
		return
	}
	look.Focus(v)
	v.SelectColumn(v.columnAt(event.Position.X))
	if v.isSelected(it) {
		v.moveTo(it)
	} else {
		v.choose(it)
	}
	var items []*fyne.MenuItem
	if v.OnMenu != nil {
		items = v.OnMenu(it.node)
	}
	if len(items) == 0 {
		items = []*fyne.MenuItem{v.CopyItem()}
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), look.CanvasOf(v), event.AbsolutePosition)
}

// CopyItem copies the text of the selected row. It is the whole menu of a row for which OnMenu gives none.
func (v *View) CopyItem() *fyne.MenuItem {
	return fyne.NewMenuItem("Copy", func() { v.copyTo(fyne.CurrentApp().Clipboard()) })
}

func (v *View) copyTo(clipboard fyne.Clipboard) {
	if v.selected != nil {
		clipboard.SetContent(v.rowOf(v.selected).String())
	}
}
