package discover

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/lazy"
)

// steamVariable stands for the folder that Windows' registry has for Steam.
const steamVariable = "SteamPath"

var steamFolders = map[string][]string{
	"windows": {"%" + steamVariable + "%", "%ProgramFiles(x86)%/Steam", "%ProgramFiles%/Steam"},
	"linux":   {"$XDG_DATA_HOME/Steam", "~/.steam/steam"},
	"darwin":  {"~/Library/Application Support/Steam"},
}

// sandboxes are the home folders that Steam and its games see when it comes from Flatpak or Snap.
var sandboxes = []string{"~/.var/app/com.valvesoftware.Steam", "~/snap/steam/common"}

// steam is what is installed through Steam.
type steam struct {
	roots     []string
	libraries []string          // the steamapps folders
	titles    map[string]string // by app id
	installed map[string]string // titles, by the name of the game's folder
}

func readSteam(ctx context.Context, m Machine) steam {
	s := steam{titles: map[string]string{}, installed: map[string]string{}}
	for _, pattern := range steamFolders[m.System] {
		s.roots = addFolders(s.roots, m.match(pattern)...)
	}
	for _, root := range s.roots {
		s.libraries = addFolders(s.libraries, filepath.Join(root, "steamapps"))
		for _, library := range readVDF(ctx, filepath.Join(root, "steamapps", "libraryfolders.vdf"))["path"] {
			s.libraries = addFolders(s.libraries, filepath.Join(library, "steamapps"))
		}
	}
	for _, library := range s.libraries {
		for _, manifest := range below(library, "appmanifest_*.acf") {
			app := readVDF(ctx, manifest)
			if len(app["name"]) > 0 && len(app["appid"]) > 0 && len(app["installdir"]) > 0 {
				s.titles[app["appid"][0]] = app["name"][0]
				s.installed[app["installdir"][0]] = app["name"][0]
			}
		}
	}
	return s
}

// addFolders adds each folder once, whatever links lead to it.
func addFolders(folders []string, more ...string) []string {
	for _, folder := range more {
		folder = disk.Resolve(folder)
		if !slices.ContainsFunc(folders, func(known string) bool { return disk.SamePath(known, folder) }) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// below returns what matches a pattern inside a folder.
func below(folder, pattern string) []string { return Machine{Home: folder}.match("~/" + pattern) }

var (
	vdfPair    = lazy.Regexp(`(?m)^\s*"(\w+)"[ \t]+"((?:[^"\\\n]|\\.)*)"`)
	vdfEscapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// readVDF returns the values that each key has in one of Steam's text files, at any depth.
func readVDF(ctx context.Context, path string) map[string][]string {
	file, err := disk.Read(ctx, path)
	if err != nil {
		return nil // Steam is searched as far as it can be read
	}
	values := map[string][]string{}
	for _, pair := range vdfPair().FindAllStringSubmatch(string(file.Data), -1) {
		key := strings.ToLower(pair[1])
		values[key] = append(values[key], vdfEscapes.Replace(pair[2]))
	}
	return values
}

// steamsOwn are the app ids under which Steam keeps its settings, screenshots and controller layouts.
var steamsOwn = []string{"7", "760", "241100"}

// folders returns where Steam Cloud keeps each game's files, and where each game is installed.
func (s steam) folders() (folders []folder) {
	for _, root := range s.roots {
		for _, remote := range below(root, "userdata/*/*/remote") {
			id := filepath.Base(filepath.Dir(remote))
			if slices.Contains(steamsOwn, id) {
				continue
			}
			title, known := s.titles[id]
			if !known {
				title = "Steam app " + id
			}
			folders = append(folders, folder{path: remote, title: title, engine: "Steam Cloud"})
		}
	}
	for _, library := range s.libraries {
		for _, game := range below(library, "common/*") {
			title, known := s.installed[filepath.Base(game)]
			if !known {
				title = filepath.Base(game)
			}
			if !strings.HasPrefix(title, "Proton") && !strings.HasPrefix(title, "Steam") {
				folders = append(folders, folder{path: game, title: title, engine: "Steam", shared: true})
			}
		}
	}
	return folders
}

// prefix is the Windows that Proton keeps for one game.
type prefix struct {
	Machine
	title string // empty if the game is no longer installed
}

func (s steam) prefixes() (prefixes []prefix) {
	for _, library := range s.libraries {
		for _, game := range below(library, "compatdata/*") {
			windows := Machine{System: "windows", Home: filepath.Join(game, "pfx/drive_c/users/steamuser")}
			prefixes = append(prefixes, prefix{Machine: windows, title: s.titles[filepath.Base(game)]})
		}
	}
	return prefixes
}
