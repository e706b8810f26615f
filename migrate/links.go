package migrate

import (
	"go.starlark.net/starlark"

	"github.com/savewright/savewright/migrate/analysis"
)

// Links reads the files that hold the profile's steps.
func (p *Profile) Links() analysis.Links {
	var files []string
	for _, domain := range p.Domains {
		writers := []starlark.Callable{domain.prepare}
		for _, step := range domain.Steps {
			writers = append(writers, step.run)
		}
		for _, writer := range writers {
			if function, ok := writer.(*starlark.Function); ok {
				files = append(files, function.Position().Filename())
			}
		}
	}
	return analysis.FindLinks(files, p.parsed)
}
