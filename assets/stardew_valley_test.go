package assets_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func TestSaveGameInfoFollowsAnEditOfStardewValley(t *testing.T) {
	const info = `<Farmer><farmName>Windfall</farmName><favoriteThing>Kites</favoriteThing><money>500</money></Farmer>`
	farm := must(os.ReadFile("profiles/stardew-valley/farm.xml"))
	for opened, path := range map[string]string{
		"":           "main.SaveGame.player.money",
		"Windfall_1": "SaveGame.player.money",
	} {
		folder := filepath.Join(t.TempDir(), "Windfall_1")
		for name, text := range map[string]string{"Windfall_1": string(farm), "SaveGameInfo": info} {
			_ = os.Mkdir(folder, 0o700)
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		o := &store.Opener{Home: disk.Home(t.TempDir()), Profiles: []*migrate.Profile{builtIn(t, "stardew-valley")}}
		found := must(o.Read(t.Context(), filepath.Join(folder, opened)))
		edited := must(found.Document.Set(doc.MustPath(path), doc.Int(7)))
		must(found.Store.Write(t.Context(), o, disk.Record{}, edited, ""))
		got := string(must(os.ReadFile(filepath.Join(
			folder, "SaveGameInfo",
		))))
		if got != strings.Replace(info, "500", "7", 1) {
			t.Errorf("after setting %s: %s", path, got)
		}
	}
}

func TestStardewValleysPlayerCannotGetOneKeyTwice(t *testing.T) {
	const items = "SaveGame.player.friendshipData.item"
	desk := editortest.NewDesk(t)
	save := desk.MustOpen(desk.File("Farm_1", string(must(os.ReadFile("profiles/stardew-valley/farm.xml")))))
	desk.Must(save.Apply(t.Context(), editor.Duplicate(doc.MustPath(items+".0"))))
	_, err := desk.Write(save, editor.WriteOptions{})
	if err == nil || !strings.Contains(err.Error(), items+".1.key: An earlier item has this key") {
		t.Fatalf("the error is %v", err)
	}
	desk.Must(save.Apply(t.Context(), editor.Set(doc.MustPath(items+".1.key.string"), new(doc.Style).String("Pam"))))
	_, err = desk.Write(save, editor.WriteOptions{})
	desk.Must(err)
}
