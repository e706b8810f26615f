package wrap

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

const (
	kindJSON   = "json"
	kindLines  = "json-lines"
	kindBeasty = "beasty"
	kindPrefs  = "unity-prefs"
	kindReg    = "unity-reg"
)

var bodyKinds = []string{kindJSON, kindLines, kindBeasty, kindPrefs, kindReg}

// body is the way between the innermost text and the document.
type body interface {
	describe() description
	seal(doc.Document) (doc.Document, error)
	// write takes a sealed document.
	write(io.Writer, doc.Document) error
}

type description struct {
	kind, label string
	fields      []Field
	advice      []string
}

// Read opens text as if the wrappers had held it, so that a mended text gets a
// File that writes it the way the save was stored. It answers as Open does.
func (u *Unwrapped) Read(text string) (*File, error) { return u.read(text, u.inner.Kind) }

// ReadLines is Read for text known to be JSON lines, even if only one is left.
func (u *Unwrapped) ReadLines(text string) (*File, error) { return u.read(text, kindLines) }

// Start returns where the JSON starts in Text, after any BOM and header lines.
// It is false for a text that is not JSON.
func (u *Unwrapped) Start() (int, bool) {
	if isPrefs(u.Text) || isReg(u.Text) {
		return 0, false
	}
	_, start, ok := findJSON(u.Text)
	return start, ok
}

func (u *Unwrapped) read(text, kind string) (*File, error) {
	f := &File{layers: u.layers, password: u.password}
	if u.Damage != nil || text != u.Text {
		f.layers = slices.Clone(f.layers)
		for i, l := range f.layers {
			if l.afterDamage != nil {
				f.layers[i].wrap = l.afterDamage
			}
		}
	}
	var err error
	switch {
	case isPrefs(text):
		err = f.readPrefs(prefsXML{}, text)
	case isReg(text):
		err = f.readPrefs(prefsReg{}, text)
	default:
		err = f.readJSON(text, kind == kindLines)
		if err == nil && isBeasty(f.Doc) {
			return f, f.readBeasty(u)
		}
	}
	if err != nil {
		return nil, err
	}
	if kind != "" && kind != f.body.describe().kind {
		return nil, fmt.Errorf("%w: it is not %s", ErrStackMismatch, kind)
	}
	return f, nil
}

func (f *File) readPrefs(syntax prefSyntax, text string) error {
	prefs, object, err := readPrefs(syntax, text)
	if fault, ok := errors.AsType[*DamagedError](err); ok {
		fault.Layer = syntax.describe().label
		return fault
	} else if err != nil {
		return err
	}
	f.body = prefs
	f.Doc, err = doc.Parse(object)
	return err
}

func (f *File) readJSON(text string, asLines bool) error {
	_, start, _ := findJSON(text)
	d, err := doc.ParseFrom(text, start)
	syntax, failed := errors.AsType[*doc.SyntaxError](err)
	if asLines || failed && syntax.Problem == doc.TrailingText {
		if lines, array, ok := readLines(text, start); ok && (asLines || len(lines.gaps) > 1) {
			f.body, f.Doc = lines, array
			f.setGodotStyle()
			return nil
		}
	}
	if failed && syntax.Problem == doc.TrailingText && text[syntax.Offset:] == "\x00" {
		// The terminator of a C string, which GameMaker and others write too.
		d, err = doc.ParseFrom(text[:syntax.Offset], start)
		d.Tail += "\x00"
	}
	switch {
	case err == nil:
	case syntax.Problem == doc.TooDeep:
		return fmt.Errorf("%w: %w", ErrLimit, err)
	case beastyVersionOf(text[start:]) != beastyVersion:
		return beastyTooNew(beastyVersionOf(text[start:]))
	case isOtherText(text, start, syntax):
		return &UnknownFormatError{Inside: strings.Join(labels(f.layers), separator), Advice: "It is text of another kind; open it in a text editor"}
	default:
		return &DamagedError{Layer: "JSON", Cause: Syntax, Offset: syntax.Offset, Err: err}
	}
	f.body, f.Doc = jsonBody{"JSON"}, d
	if isES3(d.Root) {
		f.body = jsonBody{"Easy Save 3"}
		setES3Style(&f.Doc.Style)
	} else if slices.ContainsFunc(f.layers, func(l layer) bool { return strings.HasPrefix(l.spec.Kind, "godot") }) {
		f.setGodotStyle()
	}
	return nil
}

// isOtherText tells a Lua table, an INI file or a script from damaged JSON: a
// bracket some lines down is too little to go by unless a quoted key follows.
func isOtherText(text string, start int, syntax *doc.SyntaxError) bool {
	headerEnd, _, _ := findJSON(text)
	if headerEnd <= len(bom) {
		return false
	}
	opening := headOf(asBytes(text[start:]))
	cut := syntax.Problem == doc.UnexpectedEnd || syntax.Problem == doc.ZeroBytes
	return !cut && (!clearJSON().Match(opening) || !strings.Contains(asString(opening), ":") || strings.Contains(text[:headerEnd], "="))
}

// jsonBody is a text that is the document itself.
type jsonBody struct{ label string }

func (b jsonBody) describe() description { return description{kind: kindJSON, label: b.label} }

func (jsonBody) seal(d doc.Document) (doc.Document, error) { return d, nil }

func (jsonBody) write(w io.Writer, d doc.Document) error { return writeDocument(w, d) }

func writeDocument(w io.Writer, d doc.Document) error {
	_, err := d.WriteTo(w)
	return err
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

func quote(text string) string { return new(doc.Style).String(text).Raw() }

func writeStrings(w io.Writer, parts ...string) error {
	for _, part := range parts {
		if _, err := io.WriteString(w, part); err != nil {
			return err
		}
	}
	return nil
}
