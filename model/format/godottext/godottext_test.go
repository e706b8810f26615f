package godottext_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/godottext"
	check "github.com/savewright/savewright/model/format/textual/textualtest"
	"github.com/savewright/savewright/model/repair"
)

const config = `; by hand
[player]

name="Zoë \"Z\"
second line"
gold=120 ; rich
spot=Vector2( 12.5, -3 )
door=NodePath("Level/Door")
bytes=PoolByteArray( 1, 2 )

[bag items]

slot 1=[ "sword", null ]
counts={
7: "seven",
"arrow": 20,
Vector2( 1, 1 ): false
}
empty={

}
`

const resource = `[gd_resource type="Resource" format=3]

[ext_resource type="Script" path="res://a.gd" id="1_a"]

[sub_resource type="Resource" id="One"]
type = &"slime"

[sub_resource type="Resource" id="Two"]

[resource]
script = ExtResource("1_a")
all = Array[ExtResource("1_a")]([SubResource("One")])
cells = Array[Vector2i]([])
stats = Dictionary[StringName, int]({
&"hp": 3
})
blob = PackedByteArray("AAE=")
`

const variant = `{
"spot": Vector2(1, -inf),
"key": Object(InputEventKey,"keycode":65,"script":null)
,
"ids": Array[int]([1, 2])
}`

var (
	configs = []check.Reading{
		{Text: config, JSON: `{"player":{"name":"Zoë \"Z\"\nsecond line","gold":120,"spot":[12.5,-3],` +
			`"door":"Level/Door","bytes":[1,2]},"bag items":{"slot 1":["sword",null],` +
			`"counts":{"7":"seven","arrow":20,"[Vector2( 1, 1 )]":false},"empty":{}}}`},
		{
			Text: "top=1\n\n[a\\]b]\n\n\"k=\"=\"\\u00e9\\t\"\nn=inf_neg\n",
			JSON: `{"top":1,"a]b":{"k=":"é\t","n":-Infinity}}`,
		},
		{Text: "[a]\nn=1\ns=\"x\"\n", JSON: `{"a":{"n":1,"s":"x"}}`},
	}
	resources = []check.Reading{{Text: resource, JSON: `{"gd_resource":{"@type":"Resource","@format":3},` +
		`"ext_resource":{"@type":"Script","@path":"res://a.gd","@id":"1_a"},` +
		`"sub_resource":[{"@type":"Resource","@id":"One","type":"slime"},{"@type":"Resource","@id":"Two"}],` +
		`"resource":{"script":"1_a","all":["One"],"cells":[],"stats":{"hp":3},"blob":"AAE="}}`}}
	variants = []check.Reading{
		{Text: variant, JSON: `{"spot":[1,-Infinity],"key":{"keycode":65,"script":null},"ids":[1,2]}`},
		{Text: `[^"a/b"]`, JSON: `["a/b"]`},
		{Text: `[Color(1, 1, 1, 1), {&"a": 1, "b": 2}]`, JSON: `[[1,1,1,1],{"a":1,"[\"b\"]":2}]`},
	}
	openEnded = enginetest.Options{OpenEnded: true}
)

func TestReading(t *testing.T) {
	check.Read(t, godottext.Config, openEnded, configs...)
	check.Read(t, godottext.Resource, openEnded, resources...)
	check.Read(t, godottext.Variant, enginetest.Options{}, variants...)
}

func TestAConstructorMayComeLate(t *testing.T) {
	text := "{\n" + strings.Repeat("\"a\": 1,\n", 1000) + "\"b\": Vector2(1, 2)\n}"
	if got := check.Open(t, text).Format(); got != "Godot var_to_str" {
		t.Errorf("got %s", got)
	}
}

func TestRealSaves(t *testing.T) {
	check.RealSaves(t, godottext.Config, openEnded, "ini-godot3-made.cfg", "ini-godot4-farmbotany.cfg")
	check.RealSaves(t, godottext.Resource, openEnded, "ini-godot4-dracula.tres")
}

func FuzzConfig(f *testing.F)   { enginetest.Fuzz(f, godottext.Config, check.Texts(configs)...) }
func FuzzResource(f *testing.F) { enginetest.Fuzz(f, godottext.Resource, resource) }
func FuzzVariant(f *testing.F)  { enginetest.Fuzz(f, godottext.Variant, check.Texts(variants)...) }

func TestRandomEdits(t *testing.T) {
	check.SurviveEdits(t, godottext.Config, check.Texts(configs)...)
	check.SurviveEdits(t, godottext.Resource, resource)
	check.SurviveEdits(t, godottext.Variant, check.Texts(variants)...)
}

func TestEditsChangeOnlyTheirBytes(t *testing.T) {
	check.Change(t, []check.Edit{
		{config, `player.gold=5`, "120", "5"},
		{config, `player.spot=[1,2.5]`, "12.5, -3", "1, 2.5"},
		{config, `player.door="Up"`, "Level/Door", "Up"},
		{config, `player.bytes.2+3`, "1, 2 )", "1, 2, 3 )"},
		{config, `player.new key=["a"]`, "2 )\n\n", "2 )\n\"new key\"=[ \"a\" ]\n\n"},
		{config, `player.home<player.spot`, "2 )\n\n", "2 )\nhome=Vector2( 12.5, -3 )\n\n"},
		{config, `player.spot<bag items.slot 1`, `Vector2( 12.5, -3 )`, `[ "sword", null ]`},
		{config, `bag items.counts.8=1`, "false", "false,\n8: 1"},
		{config, `bag items.empty.a=1`, "{\n\n}", "{\n\"a\": 1\n}"},
		{config, `world={"day":1}`, "{\n\n}", "{\n\n}\n\n[world]\n\nday=1"},
		{config, `player>hero`, "[player]", "[hero]"},
		{resource, `sub_resource.1.hp=2`, `"Two"]`, "\"Two\"]\nhp = 2"},
		{resource, `sub_resource.1`, "\n\n[sub_resource type=\"Resource\" id=\"Two\"]", ""},
		{resource, `sub_resource.0.type="bat"`, `&"slime"`, `&"bat"`},
		{resource, `gd_resource.@uid="u"`, `format=3`, `format=3 uid="u"`},
		{resource, `resource.all.1+"Two"`, `("One")]`, `("One"), SubResource("Two")]`},
		{resource, `resource.cells.0+[1,2]`, `([])`, `([Vector2i(1, 2)])`},
		{resource, `resource.stats.mp=4`, `: 3`, ": 3,\n&\"mp\": 4"},
		{`[Dictionary[int, int]({})]`, `0.7=1`, "{}", "{\n7: 1\n}"},
		{`[Dictionary[String, Vector2]({})]`, `0.a=[1,2]`, "{}", "{\n\"a\": Vector2(1, 2)\n}"},
		{`[Array[NodePath]([])]`, `0.0+"a"`, "([])", `([NodePath("a")])`},
		{variant, `key.keycode=66`, "65", "66"},
	}...)
}

func TestWhatGodotCannotHoldIsRefusedWithItsPath(t *testing.T) {
	check.Refuse(t, config, map[string]string{
		`player.spot.0`:                    "at player.spot: a Vector2 has 2 numbers, not 1",
		`player.spot.0="x"`:                "at player.spot: item 0 of a Vector2: it must be a number",
		`player.bytes.0=256`:               "at player.bytes: item 0 of a PoolByteArray: 256 does not fit",
		`player.gold=99999999999999999999`: "at player.gold: 99999999999999999999 does not fit",
		`player.name="\u0000"`:             "at player.name: text in Godot",
		`gold=1`:                           "at gold: the top of this file holds sections",
	})
	check.Refuse(t, resource, map[string]string{
		`sub_resource.0`:        `at resource.all.0: it refers to the SubResource "One"`,
		`resource`:              "must start with the section gd_resource and end with resource",
		`resource.blob="?"`:     "these bytes are written in Base64",
		`resource.stats.hp="x"`: "at resource.stats.hp: ",
		`resource.cells.0+[1]`:  "at resource.cells.0: a Vector2i has 2 numbers",
	})
	check.Refuse(t, `[Array[Resource]([])]`, map[string]string{`0.0+"One"`: "name the type SubResource"})
	check.Refuse(t, "[a]\nn=1\ns=\"x\"\n", map[string]string{`a.s="C:\\Games"`: "at a.s: this text needs an escape"})
}

func TestFaults(t *testing.T) {
	check.Fail(t, map[string]string{
		config[:strings.Index(config, "-3")]:                "Godot ConfigFile data stops before its end",
		config[:strings.Index(config, "20 ;")] + "\x00\x00": "Godot ConfigFile data is overwritten with zero bytes",
		strings.Replace(config[10:], "120", "lots", 1):      "line 5, column 6: expected a value",
		resource[:strings.Index(resource, "[resource")]:     "Godot text resource data stops before its end",
		variant[:40]: "Godot var_to_str data stops before its end",
		"[Vector2(1, 2), " + strings.Repeat("[", doc.MaxDepth+2): "past a limit",
	})
}

func TestCommentsAreRedacted(t *testing.T) {
	check.Masks(t, "; secret\n[a]\n\nb=[1, ;secret\n2] ; secret")
}

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	check.KeepsOddBytes(t, godottext.Config, "[a?]\n\nb?=120\n\"?\"={\"?\": 120, &\"?\": \"?\"} ; ?\n")
	check.KeepsOddBytes(t, godottext.Resource, "[gd_scene]\n[node name=\"?\" n=120]\nb? = 120\n")
	check.KeepsOddBytes(t, godottext.Variant, `{"?": [NodePath("?"), 120]}`)
}

func TestEveryCutIsSalvagedWithWholeValuesOnly(t *testing.T) {
	const scene = "[gd_scene format=3]\n[node name=\"a\" groups=[\"g\"]]\nat = Vector2(1, 2)\n" +
		"path = PackedVector2Array(1, 2, 3, 4)\nall = Array[int]([1, 22])\n"
	for _, text := range []string{config, variant, scene} {
		whole := check.Open(t, text)
		for size := strings.Index(text, ")") + 1; size < len(text); size++ {
			damaged, err := repair.Examine(t.Context(), []byte(text[:size]), format.Options{})
			if errors.Is(err, repair.ErrNotDamaged) {
				continue // it was cut between two entries
			}
			if err != nil {
				t.Fatalf("%q: %v", text[:size], err)
			}
			repairs, err := damaged.Repairs(t.Context(), repair.Donor{Name: "old", Doc: whole.Doc})
			if err != nil || !isWholePartOf(repairs[0].Doc.Root, whole.Doc.Root) {
				t.Fatalf("%q: %v, %+v", text[:size], err, repairs)
			}
			if filled := repairs[len(repairs)-1].Doc.Root; !doc.Equal(filled, whole.Doc.Root) {
				t.Errorf("%q was completed as %s", text[:size], filled.Compact())
			}
		}
	}
}

// isWholePartOf reports whether whole has each value of part, and no vector is cut.
func isWholePartOf(part, whole doc.Value) bool {
	if part.Kind() != whole.Kind() || !part.IsContainer() || strings.Contains(part.Type(), "Vector") {
		return doc.Equal(part, whole)
	}
	for e := range part.Entries {
		if !isWholePartOf(e.Value, whole.Get(doc.Path{e.Segment()})) {
			return false
		}
	}
	return true
}

func TestAnEditMayRemoveTheLastSignOfGodot(t *testing.T) {
	check.Change(t, []check.Edit{
		{"{\n\"a\": 1,\n\"at\": Vector2(1, 2)\n}", "at", ",\n\"at\": Vector2(1, 2)", ""},
		{"[a]\nn=1\nat=Vector2(1, 2)\n", "a.at", "at=Vector2(1, 2)\n", ""},
	}...)
}
