package discover

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/lazy"
)

// folder is one that may hold a game's saves.
type folder struct {
	path, title, engine string
	shared              bool // see place
}

// The search of one folder stops at these, so that a game's assets or a program's cache cannot hold it up.
const (
	deepest       = 5
	deepestShared = 4
	mostEntries   = 20000
)

var (
	saveFolder = lazy.Regexp(`(?i)^(saves?|save[ _-]?(games?|data|files?|slots?)|saved[ _-]?games?)$`)
	// saveName includes GameMaker's usual file0 and Save1.ini, and each generation of RPG Maker.
	saveName = lazy.Regexp(
		`(?i)\.(sav|save|es3|rpgsave|rmmzsave|lsd)$|^file(ch\d_)?\d$|` +
			`^(auto|quick|game)?(save|slot)[ _-]?(game|data|file|slot)?[ _-]?\d*` +
			`(\.(json|ini|dat|txt|xml|bin|lua|cfg|jkr|rxdata|rvdata2?))?$`,
	)
	// clutter is what engines and stores keep beside the saves, in lower case.
	clutter = strings.Fields(`unity logs log crashes cache caches shader_cache vulkan gpucache screenshots mods
		node_modules .git output_log.txt desktop.ini thumbs.db .ds_store`)
)

func isOneOf(name string, lowerCase []string) bool {
	return slices.Contains(lowerCase, strings.ToLower(name))
}

// saves lists the files that may be saves, by their names alone. It follows no link, and skips what it cannot read.
func (f folder) saves(ctx context.Context) (saves []Save) {
	type level struct {
		path   string
		depth  int
		shared bool
	}
	queue := []level{{path: f.path, depth: 1, shared: f.shared}}
	for seen := 0; len(queue) > 0 && seen < mostEntries && ctx.Err() == nil; queue = queue[1:] {
		here := queue[0]
		entries, _ := os.ReadDir(here.path)
		seen += len(entries)
		for _, e := range entries {
			path := filepath.Join(here.path, e.Name())
			if isOneOf(e.Name(), clutter) {
				continue
			}
			if e.IsDir() {
				shared := here.shared && !saveFolder().MatchString(e.Name())
				if here.depth < deepestShared || !shared && here.depth < deepest {
					queue = append(queue, level{path: path, depth: here.depth + 1, shared: shared})
				}
				continue
			}
			if here.shared && !saveName().MatchString(e.Name()) {
				continue
			}
			if save, ok := saveAt(path, e); ok {
				saves = append(saves, save)
			}
		}
	}
	return saves
}

func saveAt(path string, e os.DirEntry) (Save, bool) {
	if !disk.IsPlain(e.Type()) || store.IsCopy(path) || store.IsNeverASave(path) {
		return Save{}, false
	}
	info, err := e.Info()
	if err != nil {
		return Save{}, false
	}
	return Save{Path: path, Size: info.Size(), Modified: info.ModTime()}, true
}
