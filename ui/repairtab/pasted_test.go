package repairtab_test

import (
	"testing"

	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/uitest"
)

func TestChatTextAboveTheJSONLeadsToTheRepairTab(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.json", "Here is my save, please have a look:\n"+`{"gold":12}`)
	u.Sees("Text from a chat or a ticket stands above the JSON")
	u.Press("Repair…", "Repair and save…")
	if !u.Button("Repair and save").Disabled() {
		t.Fatal("the text can be dropped without consent")
	}
	u.Tick(findings.Consent)
	u.Press("Repair and save")
	u.Holds(path, `{"gold":12}`)
	u.Sees("Repaired and saved")
	u.SeesNo("[Repair…]")
	if !u.MenuItem("Remove pasted text…").Disabled {
		t.Fatal("a clean save is offered a repair")
	}
}
