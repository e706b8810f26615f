package paradox_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/paradox"
	check "github.com/savewright/savewright/model/format/textual/textualtest"
)

const empire = `name="The \"Realm\""
date=2200.01.01
ironman=yes
# the fleet
ship={
	id=1
	route={
		4 5 6
	}
}
colour=rgb { 1 2 3 }
ship={
	id=2
	cargo={
	}
}
planets={
	0={ size=1.50000 }
}
`

const kings = "SAV01000badcafe0000001a\nmeta_data={\n\tname=\"Al\"\n}\ngold=1\n"

var readings = []check.Reading{
	{Text: empire, JSON: `{"name":"The \"Realm\"","date":"2200.01.01","ironman":true,` +
		`"ship":[{"id":1,"route":[4,5,6]},{"id":2,"cargo":{}}],"colour":[1,2,3],"planets":{"0":{"size":1.50000}}}`},
	{
		Text: "a={ 10 0=2 }\nb={ { 1 { x=y } } }\nc={ d{ 1 } \"e f\"=no }\n",
		JSON: `{"a":{"#item":10,"0":2},"b":[[1,{"x":"y"}]],"c":{"d":[1],"e f":false}}`,
	},
	{Text: "CK2txt\n\tdate=1.1.1\n\tid=007\n}\n", JSON: `{"date":"1.1.1","id":"007"}`},
}

var openEnded = enginetest.Options{OpenEnded: true}

func TestReading(t *testing.T) { check.Read(t, paradox.Codec, openEnded, readings...) }

func stellaris(t testing.TB, member string) string {
	data := check.Sample(t, "zip-stellaris-3.7.sav")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(archive, member)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRealSave(t *testing.T) {
	meta := stellaris(t, "meta")
	state := stellaris(t, "gamestate")
	check.Probe(t, "zip-stellaris-3.7.sav", check.Open(t, meta).Doc.Root, check.Open(t, state).Doc.Root)
	enginetest.Conform(t, paradox.Codec, meta, openEnded)
	if testing.Short() {
		t.Skip("the large member takes a while")
	}
	enginetest.Conform(t, paradox.Codec, state, openEnded)
}

func BenchmarkOpen(b *testing.B) {
	text := stellaris(b, "gamestate")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		enginetest.Open(b, paradox.Codec, text)
	}
}

func FuzzParadox(f *testing.F) {
	enginetest.Fuzz(f, paradox.Codec, append(check.Texts(readings), kings)...)
}

func TestRandomEdits(t *testing.T) { check.SurviveEdits(t, paradox.Codec, check.Texts(readings)...) }

func TestEditsChangeOnlyTheirBytes(t *testing.T) {
	check.Change(t, []check.Edit{
		{"date=\"1836.1.1\"\nflags=\n{\n}\nrank=1\n}\n", `rank=2`, "rank=1", "rank=2"},
		{empire, `date="2300.01.01"`, "2200", "2300"},
		{empire, `date="no"`, "2200.01.01", `"no"`},
		{empire, `ironman=false`, "yes", "no"},
		{empire, `ship.1.id=1e3`, "id=2", "id=1000"},
		{empire, `ship.0.route.3+7`, "5 6", "5 6 7"},
		{empire, `ship.0.route.0`, "4 5", "5"},
		{empire, `ship.0.crew=["a","b"]`, "6\n\t}", "6\n\t}\n\tcrew={ \"a\" \"b\" }"},
		{empire, `ship.1.cargo.ore=2`, "cargo={", "cargo={\n\t\tore=2"},
		{empire, `ship.2+{"id":3}`, "}\nplanets", "}\nship={\n\tid=3\n}\nplanets"},
		{empire, `colour=[9,9,9]`, "1 2 3", "9 9 9"},
		{empire, `planets.0.moons=1`, "50000", "50000 moons=1"},
		{"date=\"1836.1.1\"\nflags=\n{\n}\na=\"x\"\n}\n", `a="é"`, `"x"`, "\"\xe9\""},
		{"EU4txt\na=\"x\"\n", `a="é"`, `"x"`, "\"\xe9\""},
		{kings, `meta_data.name="Alma"`, "1a\nmeta_data={\n\tname=\"Al", "1c\nmeta_data={\n\tname=\"Alma"},
	}...)
}

func TestWhatItCannotHoldIsRefusedWithItsPath(t *testing.T) {
	check.Refuse(t, empire, map[string]string{
		`ship.0.id=null`: "at ship.0.id: this format has no null",
		`ship.0.id=NaN`:  "at ship.0.id: this format has no number such as NaN",
	})
	check.Refuse(t, "a={ b=\"caf\xe9\" }", map[string]string{`a.b="Ж"`: "at a.b: the file is in Windows-1252"})
}

func TestFaults(t *testing.T) {
	check.Fail(t, map[string]string{
		empire[:80]:                                "Paradox text data stops before its end",
		empire[:80] + "\x00\x00\x00":               "Paradox text data is overwritten with zero bytes",
		empire + "}\na=1":                          "line 20, column 1: expected a key and =",
		"a=" + strings.Repeat("{", doc.MaxDepth+2): "past a limit",
	})
}

func TestCommentsAreRedacted(t *testing.T) { check.Masks(t, "#secret\na={ 1 #secret\n b=2 } # secret") }

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	check.KeepsOddBytes(t, paradox.Codec, "a?={ b?=120 \"?\"=120 c=\"?\" d={ ? 120 } } # ?\n")
}

func TestDeepBlocksWithLateKeysCostNoMoreThanTheirSize(t *testing.T) {
	nest := func(depth int, text string) string {
		return "a=" + strings.Repeat("{ ", depth) + text + strings.Repeat(" k=1 }", depth)
	}
	check.NestsCheaply(t, nest)
	const depth = 18
	want := `{"a":` + strings.Repeat(`{"#item":`, depth) + "5" + strings.Repeat(`,"k":1}`, depth) + "}"
	if got := check.Open(t, nest(depth, "5")).Doc.Root.Compact(); got != want {
		t.Errorf("got %s", got)
	}
}
