package editor

import (
	"sync"

	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
)

// versionGuess finds the version field of a document as it was read.
type versionGuess struct {
	document doc.Document
	once     sync.Once
	domain   *author.Domain
}

// fields is the likeliest version of a save that no profile knows.
// The field is looked for once, in the file as it was read, so that an edit does not pay for the search.
func (g *versionGuess) fields(d doc.Document) []Field {
	g.once.Do(func() {
		if root, ok := author.GuessVersion(g.document); ok {
			g.domain = &root
		}
	})
	root := g.domain
	if root == nil || root.Header == "" && !d.Get(root.Field).Exists() {
		return nil
	}
	note := "a guess, from " + root.Field.String()
	if root.Header != "" {
		note = "a guess, from the header line"
	}
	return []Field{{Label: "Version", Value: root.Generation(d), Note: note, Path: root.Field}}
}
