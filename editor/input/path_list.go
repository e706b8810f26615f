package input

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// WithPath adds a path to a list that ParsePaths reads.
func WithPath(list string, path doc.Path) string {
	return strings.TrimPrefix(list+", "+path.String(), ", ")
}
