package input

import (
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var listedPath = lazy.Regexp(`(?:\\.|[^,\n])+`)

// ParsePaths reads paths that are separated by commas or line breaks. A comma in a key takes a backslash.
func ParsePaths(text string) (paths []doc.Path, err error) {
	for _, item := range listedPath().FindAllString(text, -1) {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		path, err := doc.ParsePath(item)
		if err != nil {
			return nil, failure.Input(err)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
