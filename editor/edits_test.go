package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

const prettySave = "\ufeff{\r\n\t\"speed\" : 1.0,\r\n\t\"name\" : \"Ren\\u00e9\",\r\n\t\"id\" : 9007199254740993,\r\n" +
	"\t\"bag\" : [\r\n\t\t{ \"n\" : 1.50 },\r\n\t\t{ \"n\" : 2 }\r\n\t],\r\n\t\"mod\" : \"{\\\"on\\\":true}\"\r\n}\r\n"

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	for _, c := range []struct{ path, value, old, new string }{
		{"speed", "2", "1.0", "2.0"},
		{"speed", `"fast"`, "1.0", `"fast"`},
		{"name", `"Renée"`, `\u00e9"`, `\u00e9e"`},
		{"bag.#.n", "3", "1.50 },\r\n\t\t{ \"n\" : 2", "3.0 },\r\n\t\t{ \"n\" : 3"},
		{"bag", `[{"n":1.50},{"n":5}]`, ": 2 }", ": 5 }"},
		{"mod.on", "false", "true", "false"},
		{"new", "[1]", "}\"\r\n}", "}\",\r\n\t\"new\" : [\r\n\t\t1\r\n\t]\r\n}"},
	} {
		b := editortest.NewDesk(t)
		path := b.File("slot.json", prettySave)
		s := b.MustOpen(path)
		b.Set(s, c.path, c.value)
		_, err := b.Write(s, editor.WriteOptions{})
		if err != nil || b.Content(path) != strings.Replace(prettySave, c.old, c.new, 1) {
			t.Errorf("set %s to %s: %q, %v", c.path, c.value, b.Content(path), err)
		}
	}
}

func randomEdit(t *rapid.T, root doc.Value) editor.Edit {
	var path doc.Path
	for v := root; v.Len() > 0 && (path == nil || rapid.Bool().Draw(t, "deeper")); {
		e := v.At(rapid.IntRange(0, v.Len()-1).Draw(t, "entry"))
		path = path.Join(e.Segment())
		v = e.Value.Opened()
	}
	value, _ := doc.ParseJSON(rapid.SampledFrom([]string{`7`, `"x"`, `null`, `[1,{"a":2}]`, `{}`}).Draw(t, "value"))
	key := rapid.SampledFrom([]string{"a", "b.c", "7"}).Draw(t, "key")
	edits := []editor.Edit{
		editor.Set(path, value),
		editor.Insert(path, 0, key, value),
		editor.Rename(path, key),
		editor.Delete(path),
		editor.Duplicate(path),
		editor.Reorder(path, -1),
		editor.Migrate("Migrate"),
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
}

func TestAnyEditsUndoToTheOriginalBytes(t *testing.T) {
	b := editortest.NewDesk(t)
	paths := []string{b.File("slot.json", prettySave), b.Sample("oldest")}
	rapid.Check(t, func(t *rapid.T) {
		s := b.MustOpen(rapid.SampledFrom(paths).Draw(t, "save"))
		texts := []string{s.View().Document.Text()}
		for range rapid.IntRange(1, 25).Draw(t, "edits") {
			err := s.Apply(t.Context(), randomEdit(t, s.View().Document.Root))
			text := s.View().Document.Text()
			_, parseErr := doc.Parse(s.View().Document.Root.Raw())
			if parseErr != nil || err != nil && text != texts[len(texts)-1] {
				t.Fatalf("%v, %v: %s", err, parseErr, text)
			} else if text != texts[len(texts)-1] {
				texts = append(texts, text)
			}
		}
		for i := len(texts) - 2; i >= 0; i-- {
			if err := s.Undo(t.Context()); err != nil || s.View().Document.Text() != texts[i] {
				t.Fatalf("undo to entry %d: %v", i, err)
			}
		}
		if v := s.View(); v.Dirty || v.UndoLabel != "" {
			t.Fatal("the save is not back where it started")
		}
		for _, text := range texts[1:] {
			if err := s.Redo(t.Context()); err != nil || s.View().Document.Text() != text {
				t.Fatalf("redo: %v", err)
			}
		}
	})
}

func TestHintsAndCautions(t *testing.T) {
	for typed, want := range map[string]string{
		"1,5":       "as in 1.5",
		"1,500":     "1.500 or 1500",
		"1.234,5":   "as in 1234.5",
		"1 000 000": "as in 1000000",
		"abc":       "not a number",
	} {
		if _, err := input.Parse(typed, doc.Number, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", typed, err, want)
		}
	}
	b := editortest.NewDesk(t)
	profile := b.File(
		"game.star",
		"profile(name = 'game', float32 = ['speed'])\ndomain('Save', 'id', 1, missing = 1, lenient = True)",
	)
	s, err := b.Open(t.Context(), b.File("slot.json", `{"id":1,"speed":1.0,"gold":5}`), store.Options{Profile: profile})
	b.Must(err)
	for _, c := range [][3]string{
		{"gold", "9007199254740993", "would become 9007199254740992"},
		{"gold", "2.5", "was a whole number"},
		{"gold", "6", "[]"},
		{"speed", "0.1", "[]"},
		{"speed", "0.123456789", "float32, so 0.123456789 would become 0.12345679"},
		{"id", "0", "migrates nothing"},
	} {
		v, _ := doc.ParseJSON(c[1])
		if got := fmt.Sprint(s.View().Cautions(t.Context(), doc.MustPath(c[0]), v)); !strings.Contains(got, c[2]) {
			t.Errorf("%v: got %s", c, got)
		}
	}
	for _, quirk := range []string{"NaN", "[NaN]"} {
		v, _ := doc.ParseJSON(quirk)
		if err := s.Apply(t.Context(), editor.Set(doc.MustPath("gold"), v)); failure.Classify(err) != failure.Usage {
			t.Errorf("%s went into a strict save: %v", quirk, err)
		}
	}
}

func TestEveryRowOfAMigrationIsExplained(t *testing.T) {
	b := editortest.NewDesk(t)
	p, err := b.MustOpen(b.Sample("oldest")).View().Preview(t.Context(), nil)
	b.Must(err)
	got := map[string]string{}
	b.Must(editor.Diff(p.Before, p.After, p.Effects).Changes(t.Context(), func(row *diff.Node) bool {
		if effect := editor.Explain(row, p.Effects); effect != nil {
			got[row.Path().String()] = fmt.Sprint(row.Kind, " ", effect.Kind)
		} else if !strings.HasSuffix(row.Path().String(), "version") {
			t.Errorf("nothing explains %s", row.Path())
		}
		return true
	}))
	for path, want := range map[string]string{
		"gear.0.wear": "moved exact", "gear.0.skin": "removed lost", "gear.1.bought_day": "added reconstructed",
		"pack.slots.1.item": "changed replaced", "difficulty": "added defaulted", "wallet.gold": "moved exact",
	} {
		if got[path] != want {
			t.Errorf("%s is %q, want %q", path, got[path], want)
		}
	}
}

func TestASequenceIsOneUndo(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen(b.File("s.json", `{"a":1,"b":2}`))
	both := editor.Sequence("Both", editor.Set(doc.MustPath("a"), doc.Int(5)), editor.Delete(doc.MustPath("b")))
	b.Must(s.Apply(t.Context(), both))
	b.WantValue(s, "", `{"a":5}`)
	b.Must(s.Undo(t.Context()))
	b.WantValue(s, "", `{"a":1,"b":2}`)
}
