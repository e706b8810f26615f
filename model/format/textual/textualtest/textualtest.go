// Package textualtest holds the checks that the tests of each text format run on their own cases.
package textualtest

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/testkit"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Open opens a text as any file is opened.
func Open(t testing.TB, text string) *format.File {
	t.Helper()
	f, err := format.Open(t.Context(), []byte(text), format.Options{})
	if err != nil {
		t.Fatalf("%v, in %.200q", err, text)
	}
	return f
}

// Reading is a text and the document that it holds.
type Reading struct{ Text, JSON string }

// Read checks that each text is recognised, reads the same with a BOM and CR LF, and conforms.
func Read(t *testing.T, c engine.Codec, options enginetest.Options, readings ...Reading) {
	t.Helper()
	for _, r := range readings {
		for _, text := range []string{r.Text, blob.BOM + strings.ReplaceAll(r.Text, "\n", "\r\n")} {
			f := Open(t, text)
			if got := f.Doc.Root.Compact(); got != r.JSON || f.Format() != c.Describe().Label {
				t.Errorf("%q reads as %s\n%s, want\n%s", text, f.Format(), got, r.JSON)
			}
			enginetest.Conform(t, c, text, options)
		}
	}
}

// Texts returns the texts of some readings.
func Texts(readings []Reading) []string {
	texts := make([]string, len(readings))
	for i, r := range readings {
		texts[i] = r.Text
	}
	return texts
}

// change applies an edit: "a.b=1" sets, "a.b+1" inserts into a list, "a.b>c" renames, "a.b<c" copies c, "a.b" removes.
func change(d doc.Document, edit string) (doc.Document, error) {
	at := strings.IndexAny(edit, "=+><")
	if at < 0 {
		return d.Delete(doc.MustPath(edit))
	}
	path := doc.MustPath(edit[:at])
	operand := edit[at+1:]
	switch edit[at] {
	case '>':
		return d.Rename(path, operand)
	case '<':
		return d.Set(path, d.Get(doc.MustPath(operand)))
	}
	v, err := doc.ParseJSON(operand)
	if err != nil {
		return d, err
	}
	if edit[at] == '+' {
		return d.Insert(path[:len(path)-1], path[len(path)-1].Index, "", v)
	}
	v, err = d.Fit(path, v, doc.KeepIntegers)
	if err != nil {
		return d, err
	}
	return d.Set(path, v)
}

// Edited returns a text after some edits, once it has been read back.
func Edited(t testing.TB, text string, edits ...string) (string, error) {
	t.Helper()
	f := Open(t, text)
	d := f.Doc
	for _, edit := range edits {
		var err error
		d, err = change(d, edit)
		if err != nil {
			return "", err
		}
	}
	var out strings.Builder
	if err := f.Encode(t.Context(), &out, d); err != nil {
		return "", err
	}
	return out.String(), f.Verify(t.Context(), []byte(out.String()), d)
}

// Edit is one that must replace From by To in a text, and change nothing else. As an alias, it lets a table of
// tests leave out the names of the fields.
type Edit = struct{ Text, Edit, From, To string }

// Change checks each edit.
func Change(t *testing.T, edits ...Edit) {
	t.Helper()
	for _, e := range edits {
		got, err := Edited(t, e.Text, e.Edit)
		if want := strings.Replace(e.Text, e.From, e.To, 1); err != nil || got != want {
			t.Errorf("%s: %v\n%s", e.Edit, err, got)
		}
	}
}

// Refuse checks that each edit of a text fails with some words.
func Refuse(t *testing.T, text string, words map[string]string) {
	t.Helper()
	for edit, want := range words {
		if _, err := Edited(t, text, edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", edit, err, want)
		}
	}
}

// Fail checks that each text does not open, for a reason that has some words.
func Fail(t *testing.T, words map[string]string) {
	t.Helper()
	for text, want := range words {
		_, err := format.Open(t.Context(), []byte(text), format.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

// Masks checks that a redacted copy of a text has lost the word "secret" from its comments.
func Masks(t *testing.T, text string) {
	t.Helper()
	mask := func(text string) string { return strings.ReplaceAll(text, "secret", "x") }
	f, err := Open(t, text).Redacted(mask, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(formattest.Encode(t, f, f.Doc)); got != mask(text) {
		t.Errorf("got %s", got)
	}
}

// Sample returns a real save, or skips the test.
func Sample(t testing.TB, name string) []byte {
	t.Helper()
	return testkit.ReadFile(t, testkit.Shared(t, "saves/text/"+name))
}

// Probe checks that the documents of a real save hold the values that another reader found in it.
func Probe(t *testing.T, name string, roots ...doc.Value) {
	t.Helper()
	var probes map[string][]struct {
		Key   string
		Value json.RawMessage
	}
	if err := json.Unmarshal(Sample(t, "probes.json"), &probes); err != nil || len(probes[name]) == 0 {
		t.Fatalf("no probes: %v", err)
	}
	for _, probe := range probes[name] {
		want, _ := doc.ParseJSON(string(probe.Value))
		if !holds(doc.List(roots...), probe.Key, want.Text()) {
			t.Errorf("no %s is %s", probe.Key, probe.Value)
		}
	}
}

func holds(v doc.Value, key, text string) bool {
	for e := range v.Entries {
		if e.Key() == key && spell(e.Value) == text || holds(e.Value, key, text) {
			return true
		}
	}
	return false
}

// spell gives a list as a constructor of its type.
func spell(v doc.Value) string {
	if v.Kind() != doc.Array {
		return v.Text()
	}
	return v.Type() + "(" + strings.ReplaceAll(strings.Trim(v.Compact(), "[]"), ",", ", ") + ")"
}

// RealSaves checks that each is recognised, holds its probes and conforms.
func RealSaves(t *testing.T, c engine.Codec, options enginetest.Options, names ...string) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			data := Sample(t, name)
			f := formattest.MustOpen(t, data, format.Options{})
			if !strings.HasSuffix(f.Format(), c.Describe().Label) {
				t.Errorf("it opens as %s", f.Format())
			}
			Probe(t, name, f.Doc.Root)
			enginetest.Conform(t, c, formattest.Unwrap(t, data, format.Options{}).Text, options)
		})
	}
}

func isRefusal(err error) bool {
	return errors.Is(err, wrap.ErrCannotHold) || errors.Is(err, doc.ErrUnfit)
}
