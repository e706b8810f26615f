// Package discover finds the saves on a machine: in the folders that profiles declare, and with no profile in those
// that engines and Steam use. It goes by names, and reads no save.
package discover

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
)

// Game is the saves that were found for one game.
type Game struct {
	Title  string
	Engine string // or the store whose folder has them; empty if unknown
	Saves  []Save // newest first
}

// Save is a file that may be one.
type Save struct {
	Path     string
	Size     int64
	Modified time.Time

	searched string // the game's folder that it was found in
}

// Folder returns the deepest folder that holds the newest save and those that were found with it.
func (g Game) Folder() string {
	newest := g.Saves[0]
	folder := filepath.Dir(newest.Path)
	for _, save := range g.Saves {
		for save.searched == newest.searched && !disk.Inside(save.Path, folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

// Find lists the games that have saves, the most recently played first. Progress may be nil.
// After a cancel it returns what it had found, beside the context's error.
func Find(ctx context.Context, known *library.Library, m Machine, progress func(done, total int)) ([]Game, error) {
	profiles, err := known.Candidates(ctx, "")
	if err != nil {
		return nil, err
	}
	folders := allFolders(ctx, m, profiles)
	found := games{at: map[string]int{}, taken: map[string]bool{}}
	ours := disk.Resolve(string(known.Home))
	for i, f := range folders {
		if ctx.Err() != nil {
			break
		}
		f.path = disk.Resolve(f.path)
		if !disk.Inside(f.path, ours) {
			found.add(f, f.saves(ctx))
		}
		if progress != nil {
			progress(i+1, len(folders))
		}
	}
	return found.newestFirst(), ctx.Err()
}

func allFolders(ctx context.Context, m Machine, profiles []*migrate.Profile) (folders []folder) {
	homes := []Machine{m}
	for _, pattern := range sandboxes {
		for _, home := range m.match(pattern) {
			homes = append(homes, Machine{System: m.System, Home: home})
		}
	}
	for _, home := range homes {
		installed := readSteam(ctx, home)
		folders = append(folders, home.folders(profiles, "")...)
		for _, p := range installed.prefixes() {
			folders = append(folders, p.folders(profiles, p.title)...)
		}
		folders = append(folders, installed.folders()...)
	}
	return folders
}

// folders returns those that may hold saves. Title is the game's, if all of them are known to be one game's.
func (m Machine) folders(profiles []*migrate.Profile, title string) (folders []folder) {
	for _, p := range profiles {
		for _, path := range m.foldersOf(p) {
			folders = append(folders, folder{path: path, title: p.Title})
		}
	}
	for _, p := range places[m.System] {
		for _, path := range m.match(p.pattern) {
			if !p.isProgram(path) {
				name := cmp.Or(title, p.title(path))
				folders = append(folders, folder{path: path, title: name, engine: p.engine, shared: p.shared})
			}
		}
	}
	return folders
}

// games gathers saves by the title of their game, however it is spelled, and takes each file once.
type games struct {
	all   []Game
	at    map[string]int  // by titleKey
	taken map[string]bool // by path
}

func titleKey(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

func (g *games) add(f folder, saves []Save) {
	key := titleKey(f.title)
	for _, save := range saves {
		if g.taken[save.Path] {
			continue
		}
		g.taken[save.Path] = true
		if _, known := g.at[key]; !known {
			g.at[key] = len(g.all)
			g.all = append(g.all, Game{Title: f.title})
		}
		save.searched = f.path
		game := &g.all[g.at[key]]
		game.Engine = cmp.Or(game.Engine, rpgMaker(save.Path), f.engine)
		game.Saves = append(game.Saves, save)
	}
}

// rpgMaker names that engine by its saves, since they lie in the game's own folder.
func rpgMaker(path string) string {
	if isOneOf(filepath.Ext(path), []string{".rpgsave", ".rmmzsave", ".rxdata", ".rvdata", ".rvdata2", ".lsd"}) {
		return "RPG Maker"
	}
	return ""
}

func (g *games) newestFirst() []Game {
	newer := func(a, b Save) int { return b.Modified.Compare(a.Modified) }
	for _, game := range g.all {
		slices.SortStableFunc(game.Saves, newer)
	}
	slices.SortStableFunc(g.all, func(a, b Game) int { return newer(a.Saves[0], b.Saves[0]) })
	return g.all
}
