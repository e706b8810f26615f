package wrap

import (
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// chooseDialect applies the rules of the engine that wrote a JSON document.
func (f *File) chooseDialect() {
	f.body = jsonBody{"JSON"}
	if isES3(f.Doc.Root) {
		f.body = jsonBody{"Easy Save 3"}
		setES3Style(&f.Doc.Style)
	} else if slices.ContainsFunc(f.layers, func(l layer) bool { return strings.HasPrefix(l.spec.Kind, "godot") }) {
		f.setGodotStyle()
	}
}

// mentionsEarly reports whether word is near the start of v, so that a large
// save of another format is not searched for a member.
func mentionsEarly(v doc.Value, word string) bool {
	left := 16 * headSize
	for chunk := range v.Chunks {
		if strings.Contains(chunk[:min(len(chunk), left)], word) {
			return true
		}
		if left -= len(chunk); left <= 0 {
			break
		}
	}
	return false
}

// isES3 looks at the first few members only, so that it costs nothing on a large save.
func isES3(root doc.Value) bool {
	if root.Kind() != doc.Object || !mentionsEarly(root, `"__type"`) {
		return false
	}
	seen := false
	for entry := range root.Entries {
		if entry.Value.Kind() != doc.Object || entry.Value.At(0).RawKey != `"__type"` || entry.Value.At(1).RawKey != `"value"` {
			return false
		}
		if seen = true; entry.Position == 3 {
			break
		}
	}
	return seen
}

// setES3Style: the game's reader has no \u, and ends a string at a bare curly quote.
func setES3Style(s *doc.Style) {
	s.NoUnicodeEscapes, s.EscapeNonASCII, s.Respell = true, false, true
	s.BareWholeFloats, s.UpperExponent = true, true
	s.Escapes = map[rune]string{'“': `\“`, '”': `\”`, '/': `\/`}
}

// setGodotStyle leaves emoji raw, because Godot 3 mangles escaped surrogate pairs.
// JSON lines have other writers too, so there the file's own habit counts.
func (f *File) setGodotStyle() {
	s := &f.Doc.Style
	s.ShortNonFinite = true
	s.Respell = !s.EscapeNonASCII
}
