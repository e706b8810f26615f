package editor

import (
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
)

// guessedVersion is the likeliest version of a save that no profile knows.
func guessedVersion(d doc.Document) []Field {
	root, found := author.GuessVersion(d)
	if !found {
		return nil
	}
	note := "a guess, from " + root.Field.String()
	if root.Header != "" {
		note = "a guess, from the header line"
	}
	return []Field{{Label: "Version", Value: root.Generation(d), Note: note, Path: root.Field}}
}
