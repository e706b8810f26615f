package editor

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var listedPath = lazy.Regexp(`(?:\\.|[^,\n])+`)

// ParsePaths reads paths that are separated by commas or line breaks. A comma in a key takes a backslash.
func ParsePaths(text string) (paths []doc.Path, err error) {
	for _, item := range listedPath().FindAllString(text, -1) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		path, err := doc.ParsePath(item)
		if err != nil {
			return nil, &InputError{err}
		}
		paths = append(paths, path)
	}
	return paths, nil
}
