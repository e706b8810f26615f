package editor

import (
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
)

// guessedVersion is the likeliest version of a save that no profile knows.
// The field is looked for once, in the file as it was read, so that an edit does not pay for the search.
func (found *opened) guessedVersion(d doc.Document) []Field {
	found.guessing.Do(func() {
		if root, ok := author.GuessVersion(found.document); ok {
			found.guess = &root
		}
	})
	root := found.guess
	if root == nil || root.Header == "" && !d.Get(root.Field).Exists() {
		return nil
	}
	note := "a guess, from " + root.Field.String()
	if root.Header != "" {
		note = "a guess, from the header line"
	}
	return []Field{{Label: "Version", Value: root.Generation(d), Note: note, Path: root.Field}}
}
