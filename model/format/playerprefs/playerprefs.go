// Package playerprefs reads the two texts in which Unity's PlayerPrefs come.
package playerprefs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	// XML is the file that Unity keeps on Linux.
	XML = newFormat("unity-prefs", prefsXML{})
	// Reg is an export of the registry key that Unity keeps on Windows.
	Reg = newFormat("unity-reg", prefsReg{})
)

func newFormat(name string, syntax prefSyntax) codec.Format {
	return codec.Format{
		Name: name,
		Sniff: func(data []byte) wrap.Confidence {
			if syntax.starts(blob.String(data)) {
				return wrap.Certain
			}
			return wrap.No
		},
		Read:         func(source codec.Source) (codec.Body, doc.Document, error) { return read(syntax, source.Text) },
		WholeEntries: func(text string) (string, bool) { return wholeEntries(syntax, text) },
	}
}

func read(syntax prefSyntax, text string) (codec.Body, doc.Document, error) {
	body, object, err := readPrefs(syntax, text)
	if fault, ok := errors.AsType[*wrap.DamagedError](err); ok {
		fault.Layer = syntax.Describe().Label
	}
	if err != nil {
		return nil, doc.Document{}, err
	}
	d, err := doc.Parse(object)
	if err != nil {
		return nil, d, err
	}
	return body, d, nil
}

func quote(text string) string { return new(doc.Style).String(text).Raw() }

// prefEntry is one key of a PlayerPrefs file.
type prefEntry struct {
	name       string
	value      string // as JSON
	form       string // how the file stores it, in the syntax's own terms
	start, end int    // the whole entry in the file's text
	valueStart int    // where the part that an edit rewrites starts
}

// prefSyntax is one of the two texts that PlayerPrefs come in.
type prefSyntax interface {
	Describe() codec.Info
	starts(text string) bool
	// ending is what follows the last entry.
	ending(lineEnd string) string
	// scan returns the entries and the place where a new one goes.
	scan(text string) (entries []prefEntry, insertAt int, err error)
	// spell returns an entry's text. old is nil for a new key.
	spell(text string, old *prefEntry, name string, value doc.Value) (string, error)
}

// prefsBody shows PlayerPrefs as an object with a member per key.
type prefsBody struct {
	prefSyntax
	text     string
	entries  []prefEntry
	insertAt int
}

func readPrefs(syntax prefSyntax, text string) (*prefsBody, string, error) {
	entries, insertAt, err := syntax.scan(text)
	if err != nil {
		return nil, "", err
	}
	var object strings.Builder
	object.WriteString("{")
	for i, e := range entries {
		if i > 0 {
			object.WriteString(",")
		}
		object.WriteString("\n  " + quote(e.name) + ": ")
		object.WriteString(e.value)
	}
	object.WriteString("\n}")
	return &prefsBody{prefSyntax: syntax, text: text, entries: entries, insertAt: insertAt}, object.String(), nil
}

func wholeEntries(syntax prefSyntax, text string) (string, bool) {
	entries, _, _ := syntax.scan(text)
	if len(entries) == 0 {
		return "", false
	}
	return text[:entries[len(entries)-1].end] + syntax.ending(blob.LineEnd(text)), true
}

func (b *prefsBody) Seal(d doc.Document) (doc.Document, error) {
	var text strings.Builder
	if err := b.Write(&text, d); err != nil {
		return d, err
	}
	_, object, err := readPrefs(b.prefSyntax, text.String())
	if err != nil {
		return d, fmt.Errorf("%w: a key or value is not valid in PlayerPrefs (%s)", wrap.ErrCannotHold, err.Error())
	}
	return doc.Parse(object)
}

// Write keeps the file's order, and the bytes of every entry that still has its value.
func (b *prefsBody) Write(w io.Writer, d doc.Document) error {
	if d.Root.Kind() != doc.Object {
		return fmt.Errorf("%w: PlayerPrefs must stay an object with one member per key", wrap.ErrCannotHold)
	}
	unmatched := map[string][]int{}
	opaque := map[string]bool{} // under a new key, such a value would lose its type
	for i, e := range b.entries {
		unmatched[e.name] = append(unmatched[e.name], i)
		if e.form == "" && e.value != `""` {
			opaque[e.value] = true
		}
	}
	kept := make([]string, len(b.entries))
	var added []string
	for entry := range d.Root.Entries {
		name := entry.Key()
		value := entry.Value
		var err error
		if same := unmatched[name]; len(same) > 0 {
			unmatched[name] = same[1:]
			kept[same[0]], err = b.respell(&b.entries[same[0]], value)
		} else if opaque[value.Raw()] {
			err = errOpaque
		} else {
			var text string
			text, err = b.spell(b.text, nil, name, value)
			added = append(added, text)
		}
		if err != nil {
			return fmt.Errorf("%w: key %q: %w", wrap.ErrCannotHold, name, err)
		}
	}
	var parts []string
	at := 0
	for i, e := range b.entries {
		parts = append(parts, b.text[at:e.start], kept[i])
		at = e.end
	}
	parts = append(append(append(parts, b.text[at:b.insertAt]), added...), b.text[b.insertAt:])
	return codec.WriteStrings(w, parts...)
}

func (b *prefsBody) respell(old *prefEntry, value doc.Value) (string, error) {
	if value.Raw() == old.value {
		return b.text[old.start:old.end], nil
	}
	return b.spell(b.text, old, old.name, value)
}

// asFraction shows a whole float as 1.0, so that its type goes wherever the value is moved or copied.
func asFraction(number string) string {
	if strings.Trim(number, "-0123456789") == "" {
		return number + ".0"
	}
	return number
}

// prefType returns how Unity stores value: "string", "int" or "float". A number
// keeps the type it had, since the game reads a key of another type as missing.
func prefType(value doc.Value, was string) (string, error) {
	raw := value.Raw()
	_, notInt := strconv.ParseInt(raw, 10, 32)
	_, notFloat := strconv.ParseFloat(raw, 32)
	switch {
	case value.Kind() == doc.String:
		return "string", nil
	case notFloat != nil || !json.Valid(blob.Bytes(raw)):
		return "", errors.New("PlayerPrefs hold only strings, 32-bit integers and finite floats")
	case was == "float":
		return was, nil
	case notInt == nil:
		return "int", nil
	case was == "int" || !strings.ContainsAny(raw, ".eE"):
		return "", fmt.Errorf("%s is not a 32-bit integer", raw)
	}
	return "float", nil
}

var errOpaque = errors.New("this entry is not text or a number, so it can be deleted but not changed or renamed")

func (b *prefsBody) Redacted(mask func(string) string) (codec.Body, error) {
	var text strings.Builder
	at := 0
	for _, e := range b.entries {
		text.WriteString(mask(b.text[at:e.start]))
		text.WriteString(b.text[e.start:e.end])
		at = e.end
	}
	text.WriteString(mask(b.text[at:]))
	prefs, _, err := readPrefs(b.prefSyntax, text.String())
	return prefs, err
}
