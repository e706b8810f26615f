package assets_test

import (
	"os"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
)

const research = "savegame.game.researchManager.progress."

func openColony(desk editortest.Desk) *editor.Save {
	const favor = `<royalty><favor><keys><li>Empire</li></keys><values><li>3</li></values></favor></royalty>`
	colony := string(must(os.ReadFile("profiles/rimworld/colony.xml")))
	colony = strings.Replace(colony, "</modIds>", "</modIds><modSteamIds><li>0</li></modSteamIds>", 1)
	return desk.MustOpen(desk.File("colony.rws", strings.Replace(colony, "</thing>", favor+"</thing>", 1)))
}

func TestRimWorldsPairedListsCannotBeResizedAlone(t *testing.T) {
	labels := overview.Of(openColony(editortest.NewDesk(t)).View())
	for path, paired := range map[string]bool{
		research + "keys.li":                                true,
		research + "values.li":                              true,
		"savegame.meta.modIds.li":                           true,
		"savegame.meta.modNames.li":                         true,
		"savegame.game.world.factionManager.allFactions.li": false,
	} {
		if err := labels.CheckResize(doc.MustPath(path)); (err != nil) != paired {
			t.Errorf("%s: the error is %v", path, err)
		}
	}
}

func TestRimWorldsPairedListsAreWrittenOnlyInStep(t *testing.T) {
	for deleted, blocked := range map[string]bool{
		research + "values.li.0":                                     true,
		research + "keys.li.1":                                       true,
		research + "keys.li.0 " + research + "values.li.0":           false,
		"savegame.meta.modIds.li":                                    true,
		"savegame.meta.modIds.li savegame.meta.modNames.li":          true,
		"savegame.game.maps.li.things.thing.royalty.favor.values.li": true,
	} {
		desk := editortest.NewDesk(t)
		save := openColony(desk)
		for path := range strings.FieldsSeq(deleted) {
			desk.Must(save.Apply(t.Context(), editor.Delete(doc.MustPath(path))))
		}
		_, err := desk.Write(save, editor.WriteOptions{})
		if (err != nil) != blocked || blocked && !strings.Contains(err.Error(), "paired by position") {
			t.Errorf("without %s, the error is %v", deleted, err)
		}
	}
}
