// Package assets holds what is embedded in the programs: the built-in profiles and the sample saves.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed profiles samples
var files embed.FS

// Profiles holds NAME.star for each built-in game, with its data and fixtures in NAME/.
func Profiles() fs.FS { return folder("profiles") }

// Samples holds saves of the demo game.
func Samples() fs.FS { return folder("samples") }

func folder(name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // only for a malformed name
	}
	return sub
}
