package input

import (
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestWhereANewEntryGoes(t *testing.T) {
	list, err := doc.ParseJSON(`[{"id":1},{"id":2}]`)
	if err != nil {
		t.Fatal(err)
	}
	item := Selection{
		Path:       doc.MustPath("items.0"),
		Value:      list.At(0).Value,
		Slot:       Slot{Path: doc.MustPath("items"), Container: list},
		ClosedItem: true,
	}
	if slot := item.AddSlot(); slot.Path.String() != "items.0" {
		t.Errorf("Add goes into %s, want the selected item", slot.Path)
	}
	slot, err := item.PasteSlot(`{"id":3}`)
	if err != nil || slot.Path.String() != "items" || slot.Position != 1 {
		t.Errorf("a like item goes to %s at %d (%v), want after the selected one", slot.Path, slot.Position, err)
	}
	if _, err := item.PasteSlot(`{"id":`); err == nil {
		t.Error("text that is not JSON was given a place")
	}
	item.ClosedItem = false
	if slot, _ := item.PasteSlot(`{"id":3}`); slot.Path.String() != "items.0" {
		t.Errorf("a paste on an open item goes into %s, want that item", slot.Path)
	}
}
