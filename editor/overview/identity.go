package overview

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// identity tells which game a save is of, so that its pins come back for the game's other saves.
type identity struct {
	Profile string   `json:"profile,omitempty"`
	Engine  bool     `json:"engine,omitempty"` // the profile serves many games
	Title   string   `json:"title,omitempty"`  // which of those
	Build   string   `json:"build,omitempty"`
	Folder  string   `json:"folder"`
	Keys    []string `json:"keys,omitempty"` // checksums of the outer keys, since a key may be a player's name
}

// How alike the outer keys of two saves must be. An update adds keys, and so does playing on.
const (
	alikeAnywhere     = 0.7
	alikeInSameFolder = 0.5
)

func (o *Overview) identity() identity {
	id := identity{
		Engine: o.declared.Game != nil,
		Title:  o.Game,
		Build:  o.build(),
		Folder: o.saveFolder(),
		Keys:   outerKeys(o.view.OnDisk.Root),
	}
	if o.view.Profile != nil {
		id.Profile = o.view.Profile.Name
	}
	return id
}

// build returns what the profile says all saves of one release share, or nothing.
func (o *Overview) build() string {
	if o.declared.Build == nil {
		return ""
	}
	root := o.view.Game().SavePaths(o.view.OnDisk)[0]
	return nameIn(o.view.OnDisk.Get(root.Join(o.declared.Build...)))
}

// likeness is 0 for a save of another game, and higher the surer it is that the save is of this one.
func (game identity) likeness(save identity) float64 {
	const byFolder, byBuild, byName = 2, 3, 4
	sameFolder := game.Folder == save.Folder
	switch {
	case game.Profile == "" && !save.Engine:
		// The save may have a profile by now, perhaps one made from these pins.
		shared := sharedKeys(game.Keys, save.Keys)
		if shared >= alikeAnywhere || sameFolder && shared >= alikeInSameFolder {
			return shared
		}
	case game.Profile != save.Profile:
	case !save.Engine || game.Title != "" && game.Title == save.Title:
		return byName
	case game.Title != "" && save.Title != "":
	case game.Build != "" && game.Build == save.Build:
		return byBuild
	case sameFolder:
		return byFolder
	}
	return 0
}

// sharedKeys is the share of the two sorted lists that both have.
func sharedKeys(a, b []string) float64 {
	shared := 0
	for _, key := range a {
		if _, found := slices.BinarySearch(b, key); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}

// outerKeys goes down until it has enough keys, since many games share a first level such as version and data.
func outerKeys(root doc.Value) []string {
	const enough, most, deepest = 8, 200, 4
	type place struct {
		path  string
		value doc.Value
	}
	var keys []string
	level := []place{{value: root}}
	for depth := 0; depth < deepest && len(keys) < enough; depth++ {
		var next []place
		for _, parent := range level {
			container := openSmall(parent.value)
			for e := range container.Entries {
				if container.Kind() == doc.Array {
					next = append(next, place{path: parent.path + ".#", value: e.Value})
					break
				}
				if len(keys) == most {
					break
				}
				path := parent.path + "." + e.Key()
				keys = append(keys, fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(path))))
				next = append(next, place{path: path, value: e.Value})
			}
		}
		level = next
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// openSmall is Opened, except for a string so large that reading it for a mere look would be felt.
func openSmall(v doc.Value) doc.Value {
	const limit = 4 << 20
	if v.Size() > limit {
		return v
	}
	return v.Opened()
}
