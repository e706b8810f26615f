package bench

import (
	"context"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/godot"
	"github.com/savewright/savewright/model/format/gvas"
	"github.com/savewright/savewright/model/format/nbt"
	"github.com/savewright/savewright/model/format/starbound"
)

// FormatShapes hold much the same units as the first of Shapes, in each other format.
var FormatShapes = []Shape{
	unitsAt("xml", "Save.g", "Save.units.li.#", textOf(
		"<?xml version=\"1.0\"?>\n<Save>\n<g>1</g>\n<units>\n",
		`  <li id="%d"><name>unit %d</name><hp>%d.5</hp><pos><x>%d</x><y>3</y></pos></li>`,
		"\n</units>\n</Save>\n",
	)),
	unitsAt("plist", "g", "units.#", textOf(
		"<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n<dict>\n<key>g</key><integer>1</integer>\n"+
			"<key>units</key>\n<array>\n",
		"<dict><key>id</key><integer>%d</integer><key>name</key><string>unit %d</string>"+
			"<key>hp</key><real>%d.5</real><key>x</key><integer>%d</integer></dict>",
		"\n</array>\n</dict>\n</plist>\n",
	)),
	unitsAt("lua", "g", "units.#", textOf(
		"return {g=1,units={\n", `{id=%d,name="unit %d",hp=%d.5,pos={x=%d,y=3}},`, "\n}}\n",
	)),
	unitsAt("paradox", "g", "units.*", textOf(
		"g=1\nunits={\n", "\t%d={\n\t\tname=\"unit %d\"\n\t\thp=%d.5\n\t\tpos={ x=%d y=3 }\n\t}", "\n}\n",
	)),
	unitsAt("confignode", "GAME.g", "GAME.UNIT.#", textOf(
		"GAME\n{\n\tg = 1\n", "\tUNIT\n\t{\n\t\tid = %d\n\t\tname = unit %d\n\t\thp = %d.5\n\t\tx = %d\n\t}", "\n}\n",
	)),
	unitsAt("ini", "save.g", "*", textOf("[save]\ng=1\n", "[%d]\nname=unit %d\nhp=%d.5\nx=%d", "\n")),
	unitsAt("godot-text", "save.g", "save.units.#", textOf(
		"[save]\n\ng=1\nunits=[", `{"id": %d, "name": "unit %d", "hp": %d.5, "pos": Vector2(%d, 3)},`, "{}]\n",
	)),
	unitsAt("nbt", "g", "units.#", encodedBy(nbt.Codec{}, "\x0a\x00\x00\x01\x00\x01g\x01\x00", "", "")),
	unitsAt("gvas", "g", "units.#", encodedBy(gvas.Codec{}, emptyGVAS, "", "StructProperty(Unit(Bench))")),
	unitsAt("godot-binary", "g", "units.#", encodedBy(godot.Codec{}, "\x1b\x00\x00\x00\x00\x00\x00\x00", "", "")),
	unitsAt("starbound", "content.g", "content.units.#",
		encodedBy(starbound.Codec{}, "SBVJ01\x01B\x01\x00\x00\x00\x01\x07\x00", "content", "")),
	// Only values can change in this format, so its step renames nothing.
	{Name: "binary-formatter", Make: dotNetUnits, step: `s.convert("units.#.hp", lambda n: n + 1)`, Edit: "units.9.hp"},
}

// emptyGVAS is a save of engine 5.5 with no properties.
const emptyGVAS = "GVAS\x03\x00\x00\x00\x0a\x02\x00\x00\xf5\x03\x00\x00" + // the versions of the header and the package
	"\x05\x00\x05\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00b\x00" + // the engine and its branch
	"\x03\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00B\x00" + // no custom versions, and the class
	"\x00\x05\x00\x00\x00None\x00\x00\x00\x00\x00"

// unitsAt returns a shape whose step renames a field of each unit that a pattern matches.
func unitsAt(name, generation, units string, maker func(size int) string) Shape {
	const profile = `profile(name = "bench")
domain("Save", %q, 2, [step(1, 2, lambda s: s.move("%s.hp", "%[2]s.health"))])`
	return Shape{
		Name: name,
		Make: maker,
		step: fmt.Sprintf(profile, generation, units),
		Edit: units[:len(units)-1] + "9.hp",
	}
}

// textOf makes a save of lines, each of which takes a unit's id and three other numbers.
func textOf(head, line, foot string) func(size int) string {
	return func(size int) string {
		return head + repeat(size, "\n", func(i int) string {
			name, hp, x := unitNumbers(i)
			return fmt.Sprintf(line, i, name, hp, x)
		}) + foot
	}
}

func unitNumbers(id int) (name, hp, x int) { return id * 7919 % 100_003, id * 31 % 97, id % 999 }

// encodedBy makes a save by having a codec write units into an empty one, at a path and as structs of a type.
func encodedBy(c engine.Codec, empty, path, structType string) func(size int) string {
	line := `{"id":%d,"name":"unit %d","hp":%d.5,"x":%d}` + string(doc.AppendType(nil, structType)) + ","
	encode := func(size int) string {
		units, err := doc.ParseTyped(strings.TrimSuffix(textOf(`{"g":1,"units":[`, line, "")(size), ",") + "]}")
		must(err)
		file, err := engine.Open(context.Background(), c, empty)
		must(err)
		filled, _, err := file.Doc.Edit(doc.MustPath(path), func(*doc.Match) (doc.Action, error) {
			return doc.Verbatim(units), nil
		})
		must(err)
		encoded, err := file.Encode(filled.Root)
		must(err)
		return encoded
	}
	const sampleSize = 10_000
	return func(size int) string { return encode(size * sampleSize / len(encode(sampleSize))) }
}
