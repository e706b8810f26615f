package doc

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

type edit func(Document) (Document, error)

func typed(text string) Value { return Value{text: text} }

func set(path, value string) edit {
	return func(d Document) (Document, error) { return d.Set(MustPath(path), typed(value)) }
}

func del(path string) edit {
	return func(d Document) (Document, error) { return d.Delete(MustPath(path)) }
}

func renameTo(path, key string) edit {
	return func(d Document) (Document, error) { return d.Rename(MustPath(path), key) }
}

func act(path Path, action Action) edit {
	return func(d Document) (Document, error) {
		edited, _, err := d.Edit(path, func(*Match) (Action, error) { return action, nil })
		return edited, err
	}
}

func turnInto(value string) edit {
	return func(d Document) (Document, error) { return become(d, typed(value)) }
}

func respelling(e edit) edit {
	return func(d Document) (Document, error) {
		d.Style.Respell, d.Style.NoUnicodeEscapes = true, true
		return e(d)
	}
}

func batchOf(changes ...Change) edit {
	return func(d Document) (Document, error) {
		root, err := Batch(d.Root, changes, &d.Style, d.Style.Margin())
		return d.With(root), err
	}
}

func crlf(lines ...string) string { return strings.Join(lines, "\r\n") }

func TestEditsFollowTheLayout(t *testing.T) {
	pretty := crlf("{", `  "a": 1.0,`, `  "b": []`, "}", "")
	for name, c := range map[string]struct {
		before string
		edit   edit
		after  string
	}{
		"replace": {pretty, set("a", "2"), crlf("{", `  "a": 2,`, `  "b": []`, "}", "")},
		"add with parents": {
			pretty,
			set("c.d", "[1]"),
			crlf("{", `  "a": 1.0,`, `  "b": [],`, `  "c": {`, `    "d": [`, `      1`, `    ]`, `  }`, "}", ""),
		},
		"fill a list": {
			pretty,
			act(Path{Key("b"), Index(0)}, Write(Int(1))),
			crlf("{", `  "a": 1.0,`, `  "b": [`, `    1`, `  ]`, "}", ""),
		},
		"remove the first": {pretty, del("a"), crlf("{", `  "b": []`, "}", "")},
		"remove the last":  {pretty, del("b"), crlf("{", `  "a": 1.0`, "}", "")},
		"remove all":       {pretty, del("*"), crlf("{}", "")},
		"carry": {
			pretty,
			act(MustPath("b"), Carry(typed(crlf("[", "  1,2", "]")))),
			crlf("{", `  "a": 1.0,`, `  "b": [`, `    1,2`, `  ]`, "}", ""),
		},
		"one line stays so": {"{\n  \"a\": [1, 2]\n}", set("a", "[3,4]"), "{\n  \"a\": [3, 4]\n}"},
		"spaced":            {`{"a": 1}`, set("b", `{"c":1,"d":2}`), `{"a": 1, "b": {"c": 1, "d": 2}}`},
		"trailing comma":    {`[1,2,]`, del("1"), `[1,]`},
		"only entry":        {`[1,]`, del("0"), `[]`},
		"comments stay":     {"[1, // one\n 2]", del("0"), "[ // one\n 2]"},
		"bare numbers":      {`{1:"a"}`, set("2", `"b"`), `{1:"a",2:"b"}`},
		"rename":            {`{"a" : 1,"b":2}`, renameTo("a", `x"`), `{"x\"" : 1,"b":2}`},
		"empty slots stay":  {`[{},null]`, set("#.a", "1"), `[{"a":1},null]`},
		"null parent":       {`{"a":null}`, set("a.b", "1"), `{"a":{"b":1}}`},
		"one of duplicates": {`{"a":1,"a":2}`, act(Path{Nth(0, "a")}, Remove()), `{"a":2}`},
		"in a string": {
			`{"s":"{\"t\":\"[1, 2]\",\"u\":\"\/\"}"}`,
			set("s.t.1", `"é"`),
			`{"s":"{\"t\":\"[1, \\\"é\\\"]\",\"u\":\"\/\"}"}`,
		},
		"escaping habits":  {`["{\u0022a\u0022:1}"]`, set("0.b", "2"), `["{\u0022a\u0022:1,\u0022b\u0022:2}"]`},
		"respelled values": {`{}`, respelling(set("a", `{slot1:1.50,2.50:"\u00e9"}`)), `{"a":{slot1:1.5,2.50:"é"}}`},
		"become an object": {
			`{"a": 1.50, "b": 2, "c": 3}`, turnInto(`{"d":4,"a":1.5,"c":3.0}`), `{"a": 1.50, "c": 3.0, "d": 4}`,
		},
		"become a list":     {`[1.50, 2, 3.00]`, turnInto(`[1.5,3.0]`), `[1.50, 3.00]`},
		"batch at the root": {`[1]`, batchOf(Change{nil, Write(Int(2))}), `2`},
		"batch indexes": {
			`[0,1]`,
			batchOf(
				Change{Path{Index(0)}, Remove()},
				Change{Path{Index(2)}, Write(Int(2))},
				Change{Path{Index(3)}, Write(Int(3))},
			), `[1,2,3]`,
		},
	} {
		if got, err := c.edit(mustParse(t, c.before)); err != nil || got.Text() != c.after {
			t.Errorf("%s: got %q, %v\nwant %q", name, got.Text(), err, c.after)
		}
	}
}

func TestRefusedEditsSayWhereAndWhy(t *testing.T) {
	d := mustParse(t, `{"n":1,"l":[{"a":1,"b":2}],"d":{"k":1,"k":2}}`)
	for want, e := range map[string]edit{
		"at n: cannot write x inside a number":              set("n.x", "1"),
		"at n: # cannot go through a number":                set("n.#", "1"),
		"at l: cannot write element 3 of a list of 1":       set("l.3", "1"),
		"at d.k: " + ErrAmbiguous.Error():                   set("d.k", "1"),
		"at gone: there is no such value":                   del("gone"),
		"the whole document cannot be removed or renamed":   del(""),
		`at n: the object already has a key "l"`:            renameTo("n", "l"),
		`at l.0.a: the object already has a key "b"`:        renameTo("l.#.a", "b"),
		"at l.0: an element of a list has no key to rename": renameTo("l.0", "x"),
	} {
		if got, err := e(d); err == nil || err.Error() != want || !got.SameBytes(d) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func numbered(format string, count int) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(entries, ",")
}

func TestParallelUpdatesKeepFileOrder(t *testing.T) {
	const count = 200_000
	d := mustParse(t, "["+numbered(`{"id":%d}`, count)+"]")
	apply := func(ctx context.Context, visit func(id int64) (Action, error)) (outcome Outcome, err error) {
		u := Update{Path: MustPath("#"), Parallel: true, Context: ctx, Visit: func(m *Match) (Action, error) {
			id, _ := m.Value.Member("id").Int()
			return visit(id)
		}}
		err = withCores(4, func() error {
			outcome, err = u.Apply(d.Root)
			return err
		})
		return outcome, err
	}
	got, err := apply(t.Context(), func(id int64) (Action, error) {
		if id < count/2 {
			return Remove(), nil
		}
		return Write(Int(id - count/2)).Tagged(), nil
	})
	if err != nil || got.Value.Raw() != "["+numbered("%d", count/2)+"]" ||
		fmt.Sprint(got.Tallies) != "[{100000 0} {100000 100000}]" {
		t.Errorf("got %.40s, %v, %v", got.Value.Raw(), got.Tallies, err)
	}
	_, err = apply(t.Context(), func(id int64) (Action, error) {
		if id >= 5000 {
			return Action{}, ErrNoValue
		}
		return Remove(), nil
	})
	if !errors.Is(err, ErrNoValue) || !strings.HasPrefix(err.Error(), "at 5000:") {
		t.Errorf("got %v, want the first error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err = apply(ctx, func(int64) (Action, error) {
		cancel()
		return Remove(), nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestALargeObjectFindsKeysAfterEdits(t *testing.T) {
	d := mustParse(t, "{"+numbered(`"k%[1]d":%[1]d`, 200_000)+`,"k5":-5}`)
	for i := 100; i < 200_000; i += 9973 {
		old, renamed := fmt.Sprint("k", i), fmt.Sprint("r", i)
		var err error
		d, err = d.Rename(Path{Key(old)}, renamed)
		if err != nil || d.Root.Member(old).Exists() || d.Root.Member(renamed) != Int(int64(i)) {
			t.Fatalf("renaming %s: %v", old, err)
		}
	}
	if e, matches := d.Root.Find(Key("k5")); matches != 2 || e.Value != Int(-5) {
		t.Errorf("got %v, %d matches", e, matches)
	}
}

func TestRivalIsAnotherMember(t *testing.T) {
	for _, gap := range []string{"", strings.Repeat(" ", runSize)} {
		for rival, want := range map[string]bool{"a": false, "b": true, "c": false} {
			got := !want
			_, err := (&Update{Path: MustPath("a"), ConflictKey: &rival, Visit: func(m *Match) (Action, error) {
				got = m.HasConflict
				return Action{}, nil
			}}).Apply(mustParse(t, `{"a":1,`+gap+`"b":2}`).Root)
			if err != nil || got != want {
				t.Errorf("rival %s, gap of %d: got %v, %v", rival, len(gap), got, err)
			}
		}
	}
}

func FuzzEdit(f *testing.F) {
	for i, text := range almostJSON {
		f.Add(text, []string{"*", "#", "a.0", "s.t.#"}[i%4], `{"k":[1]}`, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text, pathText, valueText string, choice uint8) {
		d, textErr := Parse(text)
		path, pathErr := ParsePath(pathText)
		v, valueErr := ParseJSON(valueText)
		if errors.Join(textErr, pathErr, valueErr) != nil || len(text)+len(pathText)+len(valueText) > MaxDepth {
			return
		}
		edited, _, err := d.Edit(path, func(m *Match) (Action, error) {
			if choice%5 == 4 {
				return m.Become(v)
			}
			return []Action{Write(v), Carry(v), Remove(), Rename(valueText)}[choice%5], nil
		})
		if err != nil {
			return
		}
		got := mustParse(t, edited.Text()).Get(path)
		if writes := choice%5 != 2 && choice%5 != 3; writes && !path.HasWildcard() && !EqualStrict(got, v) {
			t.Fatalf("read back %q from %q", got.Raw(), edited.Text())
		}
	})
}
