package migrate

import (
	"context"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// GenerationPaths returns patterns, from the root, for the generation field of each envelope of a document.
func (g Game) GenerationPaths(ctx context.Context, d doc.Document) []doc.Path {
	var paths []doc.Path
	seen := map[*envelopeGroup]bool{}
	for _, e := range g.survey(ctx, d, Target{}).envelopes {
		if field := e.domain.GenerationPath(); len(field) > 0 && !seen[e.group] {
			seen[e.group] = true
			paths = append(paths, slices.Concat(e.group.pattern, field))
		}
	}
	return paths
}
