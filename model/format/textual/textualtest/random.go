package textualtest

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/engine/enginetest"
)

var (
	newKeys   = []string{"k", "new key", "end", "é", `a"b`, "a=b", "12", "x;y", "#"}
	newValues = []string{
		`7`, `-2.5`, `true`, `"word"`, `""`, `"two words"`, `"q\"\\ é}"`, `"a\nb"`, `"-- ; # //"`,
		`[1,2]`, `[[1,2],[3,4]]`, `{"a":1,"b":{"c":"d"}}`, `[{"a":1},{"a":2}]`, `{}`,
	}
)

// SurviveEdits makes a few edits at random. The result must be refused, or read back with the same values.
func SurviveEdits(t *testing.T, c engine.Codec, texts ...string) {
	rapid.Check(t, func(r *rapid.T) {
		f := enginetest.Open(t, c, rapid.SampledFrom(texts).Draw(r, "text"))
		d := f.Doc
		for range rapid.IntRange(1, 4).Draw(r, "edits") {
			if edited, err := randomEdit(r, d); err == nil {
				d = edited
			}
		}
		text, err := f.Encode(d.Root)
		if isRefusal(err) {
			return
		}
		again, err := engine.Open(t.Context(), c, text)
		if errors.Is(err, codec.ErrOtherFormat) { // the edit took the format's only sign away, which Seal refuses
			return
		}
		if err != nil {
			r.Fatalf("%v, in\n%s", err, text)
		}
		got := leaves(again.Doc.Root)
		if want := leaves(d.Root); !slices.Equal(got, want) {
			r.Fatalf("%s was written as\n%s\nand reads as %s", d.Root.Compact(), text, again.Doc.Root.Compact())
		}
	})
}

// leaves returns the values in a document, sorted. Its shape may differ where a list is spelled by keys.
func leaves(v doc.Value) []string {
	if v.Kind() == doc.Number {
		return []string{v.Decimal()}
	}
	if !v.IsContainer() {
		return []string{v.Text()}
	}
	var all []string
	for e := range v.Entries {
		all = append(all, leaves(e.Value)...)
	}
	slices.Sort(all)
	return all
}

func paths(v doc.Value, at doc.Path) []doc.Path {
	var all []doc.Path
	for e := range v.Entries {
		path := at.Join(e.Segment())
		all = append(append(all, path), paths(e.Value, path)...)
	}
	return all
}

func randomEdit(r *rapid.T, d doc.Document) (doc.Document, error) {
	all := paths(d.Root, nil)
	if len(all) == 0 {
		return d, nil
	}
	path := rapid.SampledFrom(all).Draw(r, "path")
	key := rapid.SampledFrom(newKeys).Draw(r, "key")
	value, _ := doc.ParseJSON(rapid.SampledFrom(newValues).Draw(r, "value"))
	if rapid.Bool().Draw(r, "copies") {
		value = d.Get(rapid.SampledFrom(all).Draw(r, "source"))
	}
	parent := path[:len(path)-1]
	switch rapid.IntRange(0, 3).Draw(r, "verb") {
	case 0:
		return d.Delete(path)
	case 1:
		return d.Rename(path, key)
	case 2:
		return d.Set(path, value)
	}
	return d.Insert(parent, rapid.IntRange(0, d.Get(parent).Len()).Draw(r, "position"), key, value)
}
