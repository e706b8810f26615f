// Package overviewtest lays out an invented RPG Maker game for tests.
package overviewtest

import (
	"io/fs"
	"path"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/editor/editortest"
)

// Data writes the files of names of a game with a title into a folder of the desk.
func Data(desk editortest.Desk, folder, title string) {
	desk.Helper()
	for name, content := range map[string]string{
		"Actors.json":   `[null,{"id":1,"name":"Wren"},{"id":2,"name":"Osric"}]`,
		"Classes.json":  `[null,{"id":1,"name":"Ranger"}]`,
		"Skills.json":   `[null,{"id":1,"name":"Aim"},{"id":2,"name":"Mend"}]`,
		"Items.json":    `[null,{"id":1,"name":"Tonic"},{"id":2,"name":""},{"id":3,"name":"Lantern oil"}]`,
		"Weapons.json":  `[null,{"id":1,"name":"Ash Bow"},{"id":2,"name":"Iron Sword"},{"id":3,"name":"Sword"}]`,
		"Armors.json":   `[null,{"id":1,"name":"Felt cap"}]`,
		"MapInfos.json": `[null,{"id":1,"name":"Reed Ferry"}]`,
		"System.json": `{"gameTitle":"` + title + `","switches":["","Met the ferryman","","","Gate open"],` +
			`"variables":["","","Bells rung"]}`,
	} {
		desk.File(path.Join(folder, name), content)
	}
}

// Save writes a save of an engine, "mv" or "mz", and returns its path.
func Save(desk editortest.Desk, name, engine string) string {
	desk.Helper()
	data, err := fs.ReadFile(assets.Profiles(), "rpg-maker/"+engine+".json")
	desk.Must(err)
	return desk.File(name, string(data))
}

// Game writes a save with the game's names beside it, and returns the save's path.
func Game(desk editortest.Desk, engine string) string {
	desk.Helper()
	Data(desk, "game/data", "Reed Ferry Tales")
	return Save(desk, "game/save/file1.json", engine)
}
