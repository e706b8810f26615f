package tryout_test

import (
	"testing"

	"github.com/savewright/savewright/ui/uitest"
)

func TestADamagedSaveIsTriedAndMineComesBackAfterARestart(t *testing.T) {
	u := uitest.New(t)
	own := u.Sample("current")
	mine := u.Write("game/slot1.save", own)
	backup := u.Write("game/slot1.save.bak", "older")
	damaged := own[:900]
	u.Open("ticket/player.save", damaged)
	u.Menu("Try this save in the game…")
	u.Press("Show what it replaces")
	u.Sees("Name both")
	u.Fills(1, `"`+mine+`"`)
	u.Press("Show what it replaces")
	u.Sees("Your slot1.save holds a save of Coin Quest", "slot1.save replaced by", "slot1.save.bak set aside")
	u.Holds(mine, own)
	u.Press("Put it in the game")
	u.Holds(mine, damaged)
	u.Sees("Your own save is not in the game")

	u.Write(mine, `{"played": true}`)
	u = uitest.NewAt(t, u.Workspace.Home)
	u.Sees("player.save is in the game in place of your " + mine)
	u.Press("Put mine back…", "Put mine back")
	u.Holds(mine, own)
	u.Holds(backup, "older")
	u.SeesNo("Your own save is not in the game")
	backups, err := u.Workspace.Home.Backups(mine)
	if err != nil {
		t.Fatal(err)
	}
	u.Holds(backups[0].File, `{"played": true}`)
}
