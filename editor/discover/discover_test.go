package discover

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/model/disk"
)

// wantFound makes the files, and checks the game and engine that each is found under. An empty one is not to be found.
func wantFound(b editortest.Desk, m Machine, want map[string]string) {
	b.Helper()
	for name := range want {
		b.File(name, "{}")
	}
	maps.DeleteFunc(want, func(_, game string) bool { return game == "" })
	games, err := Find(b.Context(), b.Library, m, nil)
	b.Must(err)
	root, err := filepath.EvalSymlinks(b.Folder)
	b.Must(err)
	for _, game := range games {
		for _, save := range game.Saves {
			name, _ := filepath.Rel(root, save.Path)
			name = filepath.ToSlash(name)
			if got := game.Title + "/" + game.Engine; got != want[name] {
				b.Errorf("%s is found under %q, want %q", name, got, want[name])
			}
			delete(want, name)
		}
	}
	if len(want) > 0 {
		b.Errorf("not found: %v", want)
	}
}

func addSteamApp(b editortest.Desk, library string, id int, title, folder string) {
	const text = "\"AppState\"\r\n{\r\n\t\"appid\"\t\t\"%d\"\r\n\t\"name\"\t\t%q\r\n\t\"installdir\"\t\t%q\r\n}\r\n"
	b.File(fmt.Sprintf("%s/steamapps/appmanifest_%d.acf", library, id), fmt.Sprintf(text, id, title, folder))
}

func addSteamLibrary(b editortest.Desk, steam, library string) {
	const text = "\"libraryfolders\"\n{\n\t\"1\"\n\t{\n\t\t\"path\"\t\t%q\n\t}\n}\n"
	b.File(steam+"/steamapps/libraryfolders.vdf", fmt.Sprintf(text, filepath.Join(b.Folder, library)))
}

func TestWindows(t *testing.T) {
	b := editortest.NewDesk(t)
	variables := map[string]string{
		"ProgramFiles(x86)": filepath.Join(b.Folder, "x86"),
		"Documents":         filepath.Join(b.Folder, "OneDrive/Documents"),
	}
	home := filepath.Join(b.Folder, "[me]")
	m := Machine{System: "windows", Home: home, Variable: func(name string) string { return variables[name] }}
	addSteamLibrary(b, "x86/Steam", "D")
	addSteamApp(b, "D", 10, `The "Tower"`, "tower")
	addSteamApp(b, "x86/Steam", 20, "Space Farm", "farm")
	wantFound(b, m, map[string]string{
		"[me]/AppData/LocalLow/Studio/SpaceFarm/user1.dat":         "SpaceFarm/Unity",
		"[me]/AppData/LocalLow/Studio/SpaceFarm/user1.dat.bak":     "",
		"[me]/AppData/LocalLow/Studio/SpaceFarm/Player.log":        "",
		"[me]/AppData/LocalLow/Studio/SpaceFarm/Unity/a/config":    "",
		"[me]/AppData/LocalLow/Microsoft/Cryptnet/a.dat":           "",
		"[me]/AppData/LocalLow/vertoker/Bullet Hero/settings.json": "Bullet Hero/",
		"[me]/AppData/Roaming/Godot/app_userdata/Dome/run.tres":    "Dome/Godot",
		"[me]/AppData/Local/Rock/Saved/SaveGames/1/Player.sav":     "Rock/Unreal",
		"[me]/AppData/Local/Rock/Saved/Config/Engine.ini":          "",
		"[me]/AppData/Roaming/LOVE/cards/1/meta.jkr":               "cards/LÖVE",
		"[me]/AppData/Roaming/Fused/1/save.jkr":                    "Fused/",
		"[me]/AppData/Local/Tale/file0":                            "Tale/",
		"[me]/AppData/Local/Tale/Save1.ini":                        "Tale/",
		"[me]/AppData/Local/Editor/settings.json":                  "",
		"[me]/AppData/Local/Editor/save.js":                        "",
		"[me]/Saved Games/Hades/Profile1":                          "Hades/",
		"OneDrive/Documents/My Games/Realm/Saves/a.xml":            "Realm/",
		"D/steamapps/common/tower/www/save/file1.rpgsave":          `The "Tower"/RPG Maker`,
		"D/steamapps/common/tower/www/data/Map001.json":            "",
		"D/steamapps/common/old/Save01.rvdata2":                    "old/RPG Maker",
		"D/steamapps/common/old/Data/Map001.rvdata2":               "",
		"x86/Steam/userdata/5/20/remote/cloud.dat":                 "SpaceFarm/Unity",
		"x86/Steam/userdata/5/30/remote/a.dat":                     "Steam app 30/Steam Cloud",
		"x86/Steam/userdata/5/7/remote/sharedconfig.txt":           "",
	})
}

func TestLinux(t *testing.T) {
	b := editortest.NewDesk(t)
	const steam = ".local/share/Steam"
	const flatpak = ".var/app/com.valvesoftware.Steam/"
	const windows = "/pfx/drive_c/users/steamuser/AppData/"
	addSteamLibrary(b, steam, "games")
	addSteamApp(b, "games", 40, "Deep Rock", "rock")
	wantFound(b, Machine{System: "linux", Home: b.Folder}, map[string]string{
		".config/unity3d/Studio/Farm/prefs":                                               "Farm/Unity",
		".local/share/godot/app_userdata/Dome/a.json":                                     "Dome/Godot",
		".local/share/godot/app_userdata/Dome/shader_cache/x":                             "",
		".config/Epic/Rock/Saved/SaveGames/a.sav":                                         "Rock/Unreal",
		".local/share/love/cards/meta.lua":                                                "cards/LÖVE",
		".config/Tale/file9":                                                              "Tale/",
		".config/htop/htoprc":                                                             "",
		"games/steamapps/compatdata/40" + windows + "Local/FSD/Saved/SaveGames/a.sav":     "Deep Rock/Unreal",
		steam + "/steamapps/compatdata/50" + windows + "LocalLow/Studio/Gone/a.es3":       "Gone/Unity",
		steam + "/steamapps/compatdata/60" + windows + "LocalLow/vertoker/Bullet Hero/a":  "Bullet Hero/",
		flatpak + ".config/unity3d/Studio/Boxed/a.dat":                                    "Boxed/Unity",
		flatpak + ".local/share/Steam/steamapps/common/Quest/save/file1.rmmzsave":         "Quest/RPG Maker",
		flatpak + ".local/share/Steam/steamapps/common/Proton 9.0/files/share/a/slot.dat": "",
	})
}

func TestMacOS(t *testing.T) {
	b := editortest.NewDesk(t)
	const support = "Library/Application Support/"
	wantFound(b, Machine{System: "darwin", Home: b.Folder}, map[string]string{
		support + "unity.Studio.Farm/user1.dat":      "Farm/Unity",
		support + "Studio/Mine/SaveFile.es3":         "Studio/",
		support + "Godot/app_userdata/Dome/a.json":   "Dome/Godot",
		support + "Epic/Rock/Saved/SaveGames/a.sav":  "Rock/Unreal",
		support + "LOVE/cards/meta.lua":              "cards/LÖVE",
		support + "com.maker.tale/file0":             "tale/",
		support + "Steam/userdata/5/30/remote/a.dat": "Steam app 30/Steam Cloud",
		support + "Mail/accounts.json":               "",
	})
}

func TestTheNewestComeFirstAndACancelKeepsWhatWasFound(t *testing.T) {
	b := editortest.NewDesk(t)
	for age, name := range []string{"b/x/2", "a/1", "b/y/1"} {
		when := time.Now().Add(-time.Duration(age) * time.Hour)
		b.Must(os.Chtimes(b.File(".local/share/love/"+name, "{}"), when, when))
	}
	m := Machine{System: "linux", Home: b.Folder}
	games, err := Find(t.Context(), b.Library, m, nil)
	b.Must(err)
	if games[0].Title != "b" || !strings.HasSuffix(games[0].Saves[0].Path, "2") || games[1].Title != "a" {
		t.Errorf("%+v", games)
	}
	if got := filepath.Base(games[0].Folder()); got != "b" {
		t.Errorf("its folder is %s", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	games, err = Find(ctx, b.Library, m, func(int, int) { cancel() })
	if !errors.Is(err, context.Canceled) || len(games) != 1 {
		t.Errorf("%d games, %v", len(games), err)
	}
}

func TestAKnownFolderIsExpanded(t *testing.T) {
	want := filepath.Join(disk.KnownFolder("Documents"), "My Games")
	if got := filepath.Join(ThisMachine().lookUp("%documents%"), "My Games"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
