package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/nbt"
	"github.com/savewright/savewright/model/note"
)

// typedNBT has the number 1 in several types, so that a type cannot be guessed from a value.
func typedNBT(t *testing.T) string {
	const content = `{"b":1<i8>,"s":1<i16>,"f":0.5<f32>,"ids":[1,2]<i64 array>,` +
		`"shorts":[]<l i16>,"none":[]<l end>,"pos":[1.0<f32>,2.0<f32>],` +
		`"box":{"n":1<i8>,"wear":1<i16>},"bag":[{"n":1<i8>},{"n":2<i8>,"wear":2<i16>}]}`
	empty, err := engine.Open(t.Context(), nbt.Codec{}, "\x0a\x00\x01r\x00")
	if err != nil {
		t.Fatal(err)
	}
	root, _ := doc.ParseTyped(content)
	file, err := empty.Encode(root)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

const typedXML = `<r id="1" name="Ann"><n>1</n><box w="1"><h>1</h></box><i k="a"/><i k="b"><x>2</x></i></r>`

// stepped prepares the write of a save after a step, which ends by adding true at the path done.
func stepped(t *testing.T, save, done, body string) (*editor.Pending, error) {
	b := editortest.NewDesk(t)
	const profile = `
profile(name = "game")
def same(v):
    return v
def put(s, path, v):
    s.set(path, v)
def up(s):
    %s
    s.set(%[2]q, "x")
domain("Save", generation = lambda s: 1, current = 1, steps = [when(lambda s: not s.has(%[2]q), up, "Up")])
`
	source := fmt.Sprintf(profile, strings.ReplaceAll(body, "\n", "\n    "), done)
	s, err := b.Open(t.Context(), b.File("save", save), store.Options{Profile: b.File("game.star", source)})
	if err != nil {
		return nil, err
	}
	return s.View().Prepare(t.Context(), editor.WriteOptions{Migrate: true})
}

// typeRemarks lists the notes on stored types, which belong to no step.
func typeRemarks(notes []note.Note) string {
	var lines []string
	for _, n := range notes {
		if n.Step == "" {
			lines = append(lines, fmt.Sprint(n.Path, " ", n.Why))
		}
	}
	return strings.Join(lines, "; ")
}

func TestTypesSurviveEveryVerb(t *testing.T) {
	const (
		box     = `{"n":1<i8>,"wear":1<i16>}<c>`
		bag     = `[{"n":1<i8>}<c>,{"n":2<i8>,"wear":2<i16>}<c>]<l c>`
		filled  = "none The stored type changes from list to list of "
		unnamed = " No type was named for this new value, so it is stored as: "
	)
	for _, c := range []struct{ step, path, want, note string }{
		{step: `s.move("b", "to")`, want: `1<i8>`},
		{step: `s.move("box", "to.in")`, path: "to.in", want: box},
		{step: `s.copy("b", "s")`, path: "s", want: `1<i8>`},
		{step: `s.set("to", s.get("b"))`, want: `1<i8>`},
		{step: `s.set("to", s.take("s"))`, want: `1<i16>`},
		{step: `s.set(path = "to", v = s.take("f"))`, want: `0.5<f32>`},
		{step: `s.set("to", s.get("ids"))`, want: `[1,2]<i64 array>`},
		{step: `s.set("to", s.take("shorts"))`, want: `[]<l i16>`},
		{step: `s.set("to", s.take("bag"))`, want: bag},
		{step: `s.set("s", s.get("b") + 1)`, path: "s", want: `2<i16>`},
		{step: `s.set("s", s.get("b"))`, path: "s", want: `1<i16>`},
		{step: "a, b = s.take('b'), s.take('s')\ns.set('to', {'n': a, 'wear': b})", want: box},
		{step: "v = {}\nv['n'] = s.get('b')\nv.update(wear = s.get('box')['wear'])\ns.set('to', v)", want: box},
		{step: "v = s.get('box')\nv['n'] += 1\ns.set('to', v)", path: "to.n", want: `2<i8>`},
		{step: `s.set("to", {k: v for k, v in s.get("bag.0").items()})`, path: "to.n", want: `1<i8>`},
		{step: `s.set("to", dict(s.get("box")))`, want: box},
		{step: `put(s, "to", same(s.get("missing", s.get("s"))))`, want: `1<i16>`},
		{step: "for k in ['b', 's']:\n  s.set('to.' + k, s.take(k))", want: `{"b":1<i8>,"s":1<i16>}<c>`},
		{step: "for i in s.each('bag.#'):\n  i.set('m', i.take('n'))", path: "bag.1.m", want: `2<i8>`},
		{step: `s.set("to", s.get("bag.#.n"))`, want: `[1<i8>,2<i8>]<l i8>`},
		{step: `s.set("to", [i["n"] for i in s.get("bag")])`, want: `[1<i8>,2<i8>]<l i8>`},
		{step: `s.set("to", [i for i in s.get("bag") if i["n"]])`, want: bag},
		{step: `s.default("to", s.get("box"))`, want: box},
		{step: `s.default("bag.#.wear", s.get("s"))`, path: "bag.0.wear", want: `1<i16>`},
		{step: `s.assume("to", s.get("b"), why = "x")`, want: `1<i8>`},
		{step: `s.defaults("", {"to": s.get("box")})`, want: box},
		{step: `s.defaults("bag.0", s.get("box"))`, path: "bag.0", want: box},
		{step: `s.append("shorts", 7)`, path: "shorts", want: `[7<i16>]<l i16>`},
		{step: `s.append("shorts", s.get("b"))`, path: "shorts", want: `[1<i16>]<l i16>`},
		{step: `s.append("to", s.get("b"))`, want: `[1<i8>]<l i8>`},
		{step: `s.append("none", s.get("box"))`, path: "none.0", want: box, note: filled + "compound."},
		{step: `s.append("none", s.get("b"))`, path: "none.0", want: `1<i8>`, note: filled + "i8."},
		{step: `s.append("bag", {"n": 1, "wear": 1})`, path: "bag.2", want: box},
		{step: `s.append("pos", 3)`, path: "pos.2", want: `3.0<f32>`},
		{step: `s.convert("b", lambda v: v + 1)`, path: "b", want: `2<i8>`},
		{step: `s.convert("box", lambda v: {"m": v["n"], "wear": 3})`, path: "box.m", want: `1<i8>`},
		{step: `s.convert("box", lambda v: {"in": v})`, path: "box.in", want: box},
		{step: `s.convert("bag", lambda v: v[::-1])`, path: "bag.0.wear", want: `2<i16>`},
		{step: `s.convert("bag.#", lambda v: {"m": v.pop("n")})`, path: "bag.1.m", want: `2<i8>`},
		{step: `s.convert("b", lambda v: typed({"n": v}, "compound"))`, path: "b.n", want: `1<i8>`},
		{step: `s.remap("s", {1: 9}, why = "x")`, path: "s", want: `9<i16>`},
		{step: `s.drop("pos.#", why = "x")`, path: "pos", want: `[]<l f32>`},

		{step: `s.set("to", typed(1, "i16"))`, want: `1<i16>`},
		{step: `s.set("to", {"n": typed(1, "8-bit integer"), "wear": typed(1, s.stored_type("s"))})`, want: box},
		{step: `s.set("b", typed(1, "i64"))`, path: "b", want: `1<i64>`},
		{step: `s.set("box", {"n": typed(1, "f32"), "wear": 1})`, path: "box.n", want: `1.0<f32>`},
		{step: `s.convert("bag.#.n", lambda v: typed(v, "i32"))`, path: "bag.1.n", want: `2<i32>`},
		{step: `s.convert("pos", lambda v: typed(v, "list of f64"))`, path: "pos.1", want: `2.0<f64>`},
		{step: `s.remap("s", {1: typed(1, "i8")}, why = "x")`, path: "s", want: `1<i8>`},

		{step: "s.get('b')\ns.set('to', 1)", want: `1<i32>`, note: "to" + unnamed + "32-bit integer."},
		{step: `s.set("to", s.get("b") * 1)`, want: `1<i32>`, note: "to" + unnamed + "32-bit integer."},
		{
			step: `s.default("bag.#.x", 0.5)`, path: "bag.1.x", want: `0.5<f64>`,
			note: "bag.#.x" + unnamed + "64-bit float.",
		},
		{step: `s.set("to", [1])`, want: `[1<i32>]<l i32>`, note: "to" + unnamed + "list of i32."},
		{
			step: `s.move("b", "pos.0", why = "x")`, path: "pos.0", want: `1.0<f32>`,
			note: "pos.# The stored type changes from 8-bit integer to 32-bit float.",
		},
	} {
		p, err := stepped(t, typedNBT(t), "done", c.step)
		if err != nil {
			t.Errorf("%s: %v", c.step, err)
			continue
		}
		if c.path == "" {
			c.path = "to"
		}
		if got := p.After.Get(doc.MustPath(c.path)).TypedText(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.step, got, c.want)
		}
		if got := typeRemarks(p.Notes); got != c.note {
			t.Errorf("%s: the note is %q, want %q", c.step, got, c.note)
		}
	}
}

func TestAttributesSurviveEveryVerb(t *testing.T) {
	for step, want := range map[string]string{
		`s.set("r.label", s.take("r.name"))`:                       `{"id":1<@>,"label":"Ann"<@>`,
		`s.set("r.to", s.take("r.box"))`:                           `"to":{"w":1<@>,"h":1<*>}<*>`,
		`s.set("r.n", s.get("r.name"))`:                            `"n":"Ann"<*>`,
		`s.convert("r.box", lambda v: {"a": v["w"], "b": v["h"]})`: `"box":{"a":1<@>,"b":1<*>}<*>`,
		`s.default("r.i.#.rare", typed(False, "attribute"))`:       `{"k":"b"<@>,"rare":false<@>`,
		`s.append("r.i", {"k": "c"})`:                              `{"k":"c"<@>}<*>]`,
		`s.append("r.names", s.get("r.name"))`:                     `"names":"Ann"<*>`,
		`s.set("r.keys", s.get("r.i.#.k"))`:                        `"keys":["a"<*>,"b"<*>]`,
		`s.set("r.keys", [s.get("r.id"), s.get("r.name")])`:        `"keys":[1<*>,"Ann"<*>]`,
	} {
		p, err := stepped(t, typedXML, "r.done", step)
		if err != nil {
			t.Errorf("%s: %v", step, err)
		} else if got := p.After.Root.TypedText(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s in it", step, got, want)
		}
	}
}

func TestNamingAType(t *testing.T) {
	for step, want := range map[string]string{
		`s.set("to", typed(1, "short"))`: `no type "short"; it has 8-bit integer, 16-bit integer`,
		`s.set("to", typed(300, "i8"))`:  "300 does not fit",
	} {
		if _, err := stepped(t, typedNBT(t), "done", step); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", step, err, want)
		}
	}
	p, err := stepped(t, `{"a":1}`, "done", `s.set("to", [typed(1, "i8"), s.stored_type("a")])`)
	if err != nil || p.After.Root.TypedText() != `{"a":1,"to":[1,null],"done":"x"}` {
		t.Errorf("JSON has no types, and got %v, %v", p, err)
	}
}

func TestAnEditSaysWhichTypeItGives(t *testing.T) {
	b := editortest.NewDesk(t)
	patch, _ := doc.ParseJSON(`[{"op":"add","path":"/to","value":1}]`)
	to := doc.MustPath("to")
	for _, c := range []struct {
		edit       editor.Edit
		want, note string
	}{
		{editor.Set(to, doc.Int(1)), "i32", "32-bit integer"},
		{editor.Patch(patch), "i32", "32-bit integer"},
		{editor.SetWith(to, doc.Int(1), editor.SetOptions{Type: "i16"}), "i16", ""},
	} {
		s := b.MustOpen(b.File("save", typedNBT(t)))
		b.Must(s.Apply(t.Context(), c.edit))
		p, err := s.View().Prepare(t.Context(), editor.WriteOptions{})
		b.Must(err)
		remarks := typeRemarks(p.Notes)
		if p.After.Get(to).Type() != c.want || !strings.Contains(remarks, c.note) || c.note == "" && remarks != "" {
			t.Errorf("%s gives %s, with the note %q", c.edit.Label, p.After.Get(to).TypedText(), remarks)
		}
	}
}

// routes are ways in which a script can put the value at FROM at the new place TO.
var routes = []string{
	`s.set(TO, s.get(FROM))`,
	"v = s.take(FROM)\ns.default(TO, v)",
	`put(s, TO, same(s.get(FROM)))`,
	`s.assume(TO, [s.get(FROM)][0], why = "x")`,
	`s.set(TO, s.get(PARENT)[KEY])`,
	`s.defaults(PARENT, {"fresh": s.get(FROM)})`,
	`s.convert(PARENT, lambda v: dict(v, fresh = v[KEY]))`,
	`s.set(TO, typed(s.get(FROM), s.stored_type(FROM)))`,
}

func checkRoutes(t *testing.T, save string) {
	b := editortest.NewDesk(t)
	root := b.MustOpen(b.File("save", save)).View().Document.Root
	var members []doc.Path
	var collect func(doc.Path, doc.Value)
	collect = func(path doc.Path, v doc.Value) {
		for e := range v.Entries {
			if v.Kind() == doc.Object && e.Value.Size() < 2000 && v.Size() < 50_000 {
				members = append(members, path.Join(e.Segment()))
			}
			collect(path.Join(e.Segment()), e.Value)
		}
	}
	collect(nil, root)
	compared := 0
	rapid.Check(t, func(r *rapid.T) {
		from := rapid.SampledFrom(members).Draw(r, "member")
		parent := from[:len(from)-1]
		to := parent.Join(doc.Key("fresh"))
		done := parent.Join(doc.Key("done")).String()
		names := strings.NewReplacer(
			"FROM", fmt.Sprintf("%q", from), "TO", fmt.Sprintf("%q", to),
			"PARENT", fmt.Sprintf("%q", parent), "KEY", fmt.Sprintf("%q", from[len(from)-1].Key),
		)
		step := names.Replace(rapid.SampledFrom(routes).Draw(r, "route"))
		verb := "s.copy(FROM, TO)"
		if strings.Contains(step, "s.take(") {
			verb = "s.move(FROM, TO)"
		}
		copied, err := stepped(t, save, done, names.Replace(verb))
		if err != nil {
			return // the object has fixed members
		}
		compared++
		p, err := stepped(t, save, done, step)
		if err != nil {
			r.Fatalf("%s: %v", step, err)
		}
		if got, want := p.After.Get(to).TypedText(), copied.After.Get(to).TypedText(); got != want {
			r.Fatalf("%s gives %s, and copy gives %s", step, got, want)
		}
	})
	if compared == 0 {
		t.Error("no value could be copied")
	}
}

func TestAValuePassedOnIsStoredAsACopyIs(t *testing.T) {
	t.Run("NBT", func(t *testing.T) { checkRoutes(t, typedNBT(t)) })
	t.Run("XML", func(t *testing.T) { checkRoutes(t, typedXML) })
	for _, path := range []string{
		"../model/format/godot/testdata/godot4-all-types.save",
		"../../shared/saves/binary/gvas/testproject-ue4.27-numbers.sav",
		"../../shared/saves/binary/gvas/dungeon3d-ue5.5.sav",
		"../../shared/saves/text/ini-godot3-made.cfg",
		"../../shared/saves/text/lua-luanti-5.6-made.txt",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			save, err := os.ReadFile(path)
			if err != nil {
				t.Skip("the sample is absent: ", err)
			}
			checkRoutes(t, string(save))
		})
	}
}
