package lua

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/wrap/blob"
)

// file is what the writer knows of the text that was read.
type file struct {
	outline
	textual.Source
	references map[string]bool // as spelled

	// Its habits are for a new field that has no neighbour to follow.
	equals    string // with the space around it
	bareKeys  bool
	keysItems bool // the items of a list have keys
	hasHoles  bool // some list holds nil
	separator string
	space     string // after a separator, within a line
	trailing  bool   // a table's last field has a separator
}

func newFile(s *textual.Scanner) *file {
	return &file{Source: s.Source(s.At), references: map[string]bool{}}
}

func (f *file) noteKey(key literal, spelled, equals string) {
	if key.isString && spelled[0] != '[' {
		f.bareKeys = true
	}
	if f.equals == "" {
		f.equals = textual.Parts{Equals: equals}.EqualsOr("")
	}
}

func (f *file) noteSeparator(separator, rest string) {
	if separator == "" {
		return
	}
	f.separator = separator[len(separator)-1:]
	if strings.HasPrefix(strings.TrimLeft(rest, blob.Spaces), "}") {
		f.trailing = true
	} else if strings.HasPrefix(rest, " ") {
		f.space = " "
	}
}

// spacing is for a table that has no fields yet.
func (f *file) spacing(e *engine.Entry) textual.Spacing {
	spacing, isLined := textual.Lined(e, f.Indent)
	if !isLined {
		spacing = textual.Spacing{Next: f.space}
	}
	spacing.Inline = f.space
	spacing.Separator = ","
	if f.separator != "" {
		spacing.Separator = f.separator
	}
	spacing.Trailing = f.trailing
	return spacing
}
