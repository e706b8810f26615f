// Package bench makes saves of many shapes, and times every job on them through the editor and the command line:
//
//	go test ./bench -run '^$' -bench . -benchtime 1x -mb 90
package bench

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/andybalholm/brotli"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// Shape is a kind of save that can be made at any size, with a step over all of it and one value to edit.
type Shape struct {
	Name string
	Make func(size int) string
	step string // the body of a function of s, or a whole profile
	Edit string
}

// repeat joins items until they fill size bytes.
func repeat(size int, separator string, item func(i int) string) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		if i > 0 {
			b.WriteString(separator)
		}
		b.WriteString(item(i))
	}
	return b.String()
}

func unit(i int) string {
	r := rand.New(rand.NewPCG(uint64(i), 1))
	return fmt.Sprintf(
		`{"id":%d,"name":"unit %d","hp":%.2f,"pos":{"x":%d,"y":%d},"tags":["a","bc"]}`,
		i,
		r.IntN(999),
		r.Float64()*99,
		r.IntN(999),
		r.IntN(999),
	)
}

func units(size int) string { return `{"g":1,"units":[` + repeat(size, ",", unit) + `]}` }

func pretty(size int) string {
	v, _ := doc.ParseJSON(units(size * 2 / 5))
	return strings.ReplaceAll(v.Pretty(), "\n", "\r\n")
}

func members(size int) string {
	return `{"g":1,"map":{` +
		repeat(size, ",", func(i int) string { return fmt.Sprintf(`"key%d":{"hp":%d}`, i, i%97) }) + `}}`
}

func deep(size int) string {
	const levels = 1500
	level := `{"pad":"` + strings.Repeat("x", size/levels) + `","in":`
	return `{"g":1,"in":` + strings.Repeat(level, levels) + `{"hp":1}` + strings.Repeat("}", levels+1)
}

func envelopes(size int) string {
	return `{"g":1,"units":[` + repeat(size, ",", func(i int) string { return `{"g":1,"v":` + unit(i) + `}` }) + `]}`
}

const (
	renameUnits = `s.move("units.#.hp", "units.#.health")`
	nestedUnits = `profile(name = "bench")
domain("Save", "g", 1, children = [child("Unit", "units.#")])
domain("Unit", "g", 2, [step(1, 2, lambda s: s.move("hp", "health"))], payload = "v")`
	inSlot = `profile(name = "bench", slots = ["slot"])
def up(s):
    for u in s.each("units.#"):
        u.default("since", s.get("g"))
domain("Save", "g", 2, [step(1, 2, up)])`
	firstLine = `profile(name = "bench")
domain("Save", "0.g", 2, [step(1, 2, lambda s: s.move("#.hp", "#.health"))])`
)

func storedAs(layer string) string {
	return `profile(name = "bench", format = [` + layer + `])
domain("Save", "g", 2, [step(1, 2, lambda s: ` + renameUnits + `)])`
}

// Shapes are what the benchmarks run on.
var Shapes = []Shape{
	{"compact", units, renameUnits, "units.9.hp"},
	{"pretty", pretty, renameUnits, "units.9.hp"},
	{"reparent", units, `s.move("units.#.hp", "units.#.stats.hp")`, "units.9.hp"},
	{"drop-in-loop", units, "for u in s.each('units.#'):\n    if u.get('id') % 2: u.drop('', why = 'w')", "units.9.hp"},
	{"by-index", units, "for i in range(s.count('units')):\n    s.default('units.%d.n' % i, i)", "units.9.hp"},
	{"append-in-loop", units, "for u in s.each('units.#'):\n    s.append('ids', u.get('id'))", "units.9.hp"},
	{"many-keys", members, `s.move("map.*.hp", "map.*.health")`, "map.key9.hp"},
	{"many-keys-loop", members, "for u in s.each('map.*'):\n    u.default('name', u.key)", "map.key9.hp"},
	{
		"by-key",
		members,
		"n = s.count('map')\nfor i in range(n):\n    s.default('map.key%d.n' % (i * 7919 % n), i)",
		"map.key9.hp",
	},
	{
		"new-keys-in-loop",
		units,
		"for u in s.each('units.#'):\n    s.set('hp.unit%d' % u.get('id'), u.get('hp'))",
		"units.9.hp",
	},
	{"flat-numbers", func(size int) string {
		return `{"g":1,"n":[` + repeat(size, ",", func(i int) string { return strconv.Itoa(i * 7919 % 100000003) }) +
			`]}`
	}, `s.convert("n.#", lambda n: n + 1)`, "n.9"},
	{"deep", deep, `s.default("in." * 1501 + "mp", 1)`, strings.Repeat("in.", 1501) + "hp"},
	{"huge-string", func(size int) string {
		return `{"g":1,"hp":1,"text":"` + strings.Repeat(`line\n`, size/6) + `"}`
	}, `s.convert("text", lambda t: t + "end")`, "hp"},
	{"envelopes", envelopes, nestedUnits, "units.9.v.hp"},
	{"json-in-strings", func(size int) string {
		return `{"g":1,"units":[` + repeat(size, ",", func(i int) string { return strconv.Quote(unit(i)) }) + `]}`
	}, renameUnits, "units.9.hp"},
	{"json-in-one-string", func(size int) string {
		return `{"g":1,"units":` + strconv.Quote("["+repeat(size*3/4, ",", unit)+"]") + `}`
	}, renameUnits, "units.9.hp"},
	{
		"loop-in-one-string",
		func(size int) string { return `{"slot":` + strconv.Quote(units(size*3/4)) + `}` },
		inSlot,
		"slot.units.9.hp",
	},
	{"json-lines", func(size int) string { return "{\"g\":1}\n" + repeat(size, "\n", unit) + "\n" }, firstLine, "9.hp"},
	{"gzip", packedBy(through(gzip.NewWriter)), renameUnits, "units.9.hp"},
	{"zlib", packedBy(through(zlib.NewWriter)), renameUnits, "units.9.hp"},
	{"zstd", packedBy(zstandard), renameUnits, "units.9.hp"},
	{
		"base64",
		packedBy(func(plain []byte) []byte { return base64.StdEncoding.AppendEncode(nil, plain) }),
		renameUnits,
		"units.9.hp",
	},
	{
		"brotli",
		packedBy(through(brotli.NewWriter), wrap.Spec{Kind: "brotli"}),
		storedAs(`layer("brotli")`),
		"units.9.hp",
	},
	{
		"xor",
		packedBy(xored, wrap.Spec{Kind: "xor", Key: []byte("K")}),
		storedAs(`layer("xor", key = "K")`),
		"units.9.hp",
	},
	{"utf-16", wrappedLike("containers/newtonsoft-utf16.json"), renameUnits, "units.9.hp"},
	{"rpgmaker-mv", wrappedLike("containers/mv-file1.rpgsave"), renameUnits, "units.9.hp"},
	{"rpgmaker-mz", wrappedLike("containers/mz-file1.rmmzsave"), renameUnits, "units.9.hp"},
	{"es3-aes", wrappedLike("containers/es3-aes.es3"), renameUnits, "units.9.hp"},
	{"godot3-encrypted", wrappedLike("containers/godot3-encrypted.save"), renameUnits, "units.9.hp"},
	{"godot4-encrypted", wrappedLike("containers/godot4-encrypted.save"), renameUnits, "units.9.hp"},
	{"godot-fastlz", wrappedLike("containers/godot3-fastlz.save"), renameUnits, "units.9.hp"},
	{"godot-deflate", wrappedLike("containers/godot3-deflate.save"), renameUnits, "units.9.hp"},
	{"godot-gzip", wrappedLike("containers/godot3-gzip.save"), renameUnits, "units.9.hp"},
	{"godot-zstd", wrappedLike("containers/godot3-zstd.save"), renameUnits, "units.9.hp"},
}

// Profile returns the source of a profile that has the step.
func (s Shape) Profile() string {
	if strings.HasPrefix(s.step, "profile(") {
		return s.step
	}
	return "profile(name = 'bench')\ndef up(s):\n    " + strings.ReplaceAll(s.step, "\n", "\n    ") +
		"\ndomain('Save', 'g', 2, [step(1, 2, up)])"
}
