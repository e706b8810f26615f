package lua_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/lua"
	check "github.com/savewright/savewright/model/format/textual/textualtest"
	"github.com/savewright/savewright/model/repair"
)

const (
	packed = `return {["gold"]=7,["cards"]={[2]="b",[3]="c",[1]="a",},["tags"]={},["seen"]={[4]=true,[9]=false,},}`
	lined  = `-- by hand
return {
  name = 'Zoë', -- the hero
  --[[ the bag ]]
  bag = { "axe", "rope" },
  spots = {
    { x = 1, y = 2 },
    { x = 3, y = 4 }
  },
  none = {},
  mixed = { "one", "two", n = 2 }
}
`
	addon = "\nBook = {\n\t[\"pages\"] = {\n\t\t\"a\", -- [1]\n\t\t\"b\", -- [2]\n\t},\n}\nCount = 3\n"
	local = "local none = {\n} -- shared\nlocal obj1 = {\n\t[\"gems\"] = 5;\n}\nreturn obj1\n"
	share = `local _={};_[1]={};_[1].x=1;_[2]="long";return {a=_[1],b=_[1],c=_[2],d=4}`
)

var tables = []check.Reading{
	{Text: packed, JSON: `{"gold":7,"cards":["a","b","c"],"tags":{},"seen":{"4":true,"9":false}}`},
	{Text: lined, JSON: `{"name":"Zoë","bag":["axe","rope"],"spots":[{"x":1,"y":2},{"x":3,"y":4}],"none":{},` +
		`"mixed":{"1":"one","2":"two","n":2}}`},
	{Text: local, JSON: `{"gems":5}`},
	{
		Text: share,
		JSON: `{"#shared":{"_":{},"_[1]":{},"_[1].x":1,"_[2]":"long"},"a":"_[1]","b":"_[1]","c":"_[2]","d":4}`,
	},
	{Text: `do local _={a=1};return _;end`, JSON: `{"a":1}`},
	{Text: `local t={a={}} t.b=t.a return t`, JSON: `{"t":{"a":{}},"t.b":"t.a","return":"t"}`},
	{Text: `{["a"]=1;b={}}`, JSON: `{"a":1,"b":{}}`},
	{Text: "return {1,nil,3}\x00", JSON: `[1,null,3]`},
	{
		Text: `return {["5"]=1,[5]=2,[true]=3,[1.5]=4,["[true]"]=5,[0x10]=6,[-1]=7}`,
		JSON: `{"[\"5\"]":1,"5":2,"[true]":3,"[1.5]":4,"[\"[true]\"]":5,"16":6,"-1":7}`,
	},
	{Text: `return {["5"]=1}`, JSON: `{"5":1}`},
	{Text: `return {"wins",[1]="loses"}`, JSON: `{"1":"wins","[1]":"loses"}`},
	{
		Text: `return {n={1e-009,0xFF,.5,5.,007,1/0,-1/0,(0/0),math.huge,-nan,9007199254740993}}`,
		JSON: `{"n":[1e-009,255,0.5,5.0,7,Infinity,-Infinity,NaN,Infinity,NaN,9007199254740993]}`,
	},
	{
		Text: "return {s={'a\\\nb\\0012\\x41\\u{E9}\\z  \\'', [==[\n]]\nx]==]}}",
		JSON: `{"s":["a\nb\u00012Aé'","]]\nx"]}`,
	},
}

var variables = []check.Reading{
	{Text: addon, JSON: `{"Book":{"pages":["a","b"]},"Count":3}`},
	{Text: "A = nil\nB = { x = 1 };\n", JSON: `{"A":null,"B":{"x":1}}`},
	{Text: "A = {}\nA.b = {1}\n", JSON: `{"A":{},"A.b":[1]}`},
}

var texts = append(check.Texts(tables), check.Texts(variables)...)

var (
	closed    = enginetest.Options{Skip: changesShape}
	openEnded = enginetest.Options{Skip: changesShape, OpenEnded: true}
)

// changesShape knows that text over a reference is text, and that a table without one of its keys may be a list.
func changesShape(d doc.Document, path doc.Path) bool {
	parent := d.Get(path[:len(path)-1])
	isSmall := parent.Kind() == doc.Object && parent.Type() == "numbered" && parent.Len() < 10
	return isSmall || d.Get(path).Type() == "reference"
}

func TestReading(t *testing.T) {
	check.Read(t, lua.Codec, closed, tables[:5]...)
	check.Read(t, lua.Codec, openEnded, tables[5:]...)
	check.Read(t, lua.Codec, openEnded, variables...)
}

func TestRealSaves(t *testing.T) {
	check.RealSaves(t, lua.Codec, closed,
		"lua-balatro-save.jkr", "lua-balatro-profile.jkr", "lua-luanti-teleport_tubes", "lua-luanti-5.6-made.txt")
	check.RealSaves(t, lua.Codec, openEnded, "lua-wow-DialogueUI.lua")
}

func FuzzLua(f *testing.F) { enginetest.Fuzz(f, lua.Codec, texts...) }

func TestRandomEdits(t *testing.T) {
	check.SurviveEdits(t, lua.Codec, packed, lined, addon, local, share)
}

func TestEditsChangeOnlyTheirBytes(t *testing.T) {
	check.Change(t, []check.Edit{
		{packed, `gold=-Infinity`, "7", "-1/0"},
		{packed, `cards.0`, `[2]="b",[3]="c",[1]="a",`, `[1]="b",[2]="c",`},
		{packed, `cards.3+"d"`, `[3]="c",`, `[3]="c",[4]="d",`},
		{packed, `tags.0+{"id":1}`, `{}`, `{[1]={["id"]=1,},}`},
		{packed, `tags.hot=true`, `{}`, `{["hot"]=true,}`},
		{packed, `seen.12=true`, `[9]=false,`, `[9]=false,[12]=true,`},
		{packed, `tags<seen`, `{}`, `{[4]=true,[9]=false,}`},
		{lined, `name="it's\n\r1"`, `'Zoë'`, `'it\'s\n\0131'`},
		{lined, `name>end`, `name =`, `["end"] =`},
		{lined, `bag.0`, `"axe", `, ``},
		{lined, `bag.0+"map"`, `"axe"`, `"map", "axe"`},
		{lined, `spots.2+{"x":5,"y":6}`, "y = 4 }", "y = 4 },\n    { x = 5, y = 6 }"},
		{lined, `spots.1`, ",\n    { x = 3, y = 4 }", ""},
		{lined, `none.a=1`, "{},", "{\n    a = 1\n  },"},
		{lined, `mixed.1`, `"one", "two"`, `[2] = "two"`},
		{lined, `bag`, "\n  bag = { \"axe\", \"rope\" },", ""},
		{addon, `Book.pages.2+"c"`, "-- [2]", "-- [2]\n\t\t\"c\","},
		{addon, `Title="x"`, "= 3", "= 3\nTitle = \"x\""},
		{addon, `Count=null`, "3", "nil"},
		{local, `keys=2`, "5;", "5;\n\t[\"keys\"] = 2;"},
		{share, `#shared._[1]\.x=2`, "x=1", "x=2"},
		{share, `c="own"`, "c=_[2]", `c="own"`},
		{share, `d<a`, "d=4", "d=_[1]"},
	}...)
}

func TestWhatLuaCannotHoldIsRefusedWithItsPath(t *testing.T) {
	check.Refuse(t, lined, map[string]string{`bag.0=null`: "at bag.0: a list in Lua ends at its first nil"})
	check.Refuse(t, addon, map[string]string{`a b=1`: `at a b: "a b" is not a name`})
	check.Refuse(t, share, map[string]string{
		`#shared`:        "at \\#shared: these Lua statements build on each other",
		`#shared._[1]`:   "at \\#shared: these Lua statements build on each other",
		`#shared._[1]=5`: "at \\#shared._[1]: these Lua statements build on each other",
	})
}

func TestFaults(t *testing.T) {
	check.Fail(t, map[string]string{
		packed[:40]:                                     "Lua data stops before its end",
		packed[:40] + "\x00\x00\x00":                    "Lua data is overwritten with zero bytes",
		addon + "\x00\x00\x00":                          "Lua data is overwritten with zero bytes",
		packed + `=3,}`:                                 "Lua data is followed by stray bytes",
		strings.Replace(lined, "},", "}", 1):            "line 6, column 3: expected a comma or }",
		`return {a=os.exit(1)}`:                         "a Lua program",
		`return {a=2^53,b=1}`:                           "a Lua program",
		`return {a=1/3,b=1}`:                            "a Lua program",
		`return {a=12345ULL,b=1}`:                       "a Lua program",
		`return {a=function() end}`:                     "a Lua program",
		"local M = {}\nfunction M.f() end\nreturn M":    "a Lua program",
		"return " + strings.Repeat("{", doc.MaxDepth+2): "past a limit",
	})
}

func TestCommentsAreRedacted(t *testing.T) {
	check.Masks(t, "-- secret\nlocal t = { --[[secret]] a = 1 -- secret\n} return t --secret")
}

func TestACutSaveKeepsItsWholeValues(t *testing.T) {
	for text, want := range map[string]string{
		`return {a=1,b={"x",{c=12`:       `{"a":1,"b":["x"]}`,
		"A = {\n[\"b\"] = {\n1,\n\"ha":   `{"A":{"b":[1]}}`,
		`local t = {["a"] = true; ["b"]`: `{"a":true}`,
	} {
		damaged, err := repair.Examine(t.Context(), []byte(text), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		repairs, err := damaged.Repairs(t.Context())
		if err != nil || repairs[0].Doc.Root.Compact() != want || damaged.Diagnosis.Cause != repair.CutShort {
			t.Errorf("%s: %v, %+v", text, err, repairs)
		}
	}
}

func TestLuaJITReadsAnEditedFile(t *testing.T) {
	if _, err := exec.LookPath("luajit"); err != nil {
		t.Skip("luajit is not installed")
	}
	text, err := check.Edited(t, packed, `cards.0`, `cards.2+"\u00001\"\\\né"`, `gold=Infinity`, `seen.12=1`, `end={}`)
	if err != nil {
		t.Fatal(err)
	}
	const script = `local t = setfenv(assert(loadstring(io.read("*a"))), {})()
		io.write(table.concat(t.cards, "|"), " ", t.gold, " ", t.seen[12], " ", #t["end"])`
	command := exec.Command("luajit", "-e", script)
	command.Stdin = strings.NewReader(text)
	if out, err := command.CombinedOutput(); string(out) != "b|c|\x001\"\\\né inf 1 0" {
		t.Errorf("%v: %q", err, out)
	}
}

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	check.KeepsOddBytes(t, lua.Codec, `return {["a?"] = {b? = 120, c = "?", ['?'] = 120}} -- ?`)
	check.KeepsOddBytes(t, lua.Codec, "A? = {120, '?'}\nB? = 120\n")
}

func TestDeepListsCostNoMoreThanTheirSize(t *testing.T) {
	for _, opener := range []string{"{", "{[2]=0,[1]="} {
		check.NestsCheaply(t, func(depth int, text string) string {
			return "return " + strings.Repeat(opener, depth) + text + strings.Repeat("}", depth)
		})
	}
}

func TestDeepListsReadAndWriteLikeOthers(t *testing.T) {
	const depth = 18
	text := "return " + strings.Repeat("{", depth) + "[3]={1,2}, --[[c]] [1]='a'; [2]={x={[2]=0}}," +
		strings.Repeat("}", depth)
	want := strings.Repeat("[", depth) + `"a",{"x":{"2":0}},[1,2]` + strings.Repeat("]", depth)
	check.Read(t, lua.Codec, closed, check.Reading{Text: text, JSON: want})
	check.SurviveEdits(t, lua.Codec, text)
}

func TestEveryWayToStartIsRecognised(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("-- licence\n", 500) + "return {a=1}": `{"a":1}`,
		"\r\nBook = nil\r\nEdition = \"2\"\r\n":              `{"Book":null,"Edition":"2"}`,
		"{\n  { 1, 2 },\n  { 3, 4 },\n}":                     `[[1,2],[3,4]]`,
		`{['a']=1}`:                                          `{"a":1}`,
		"State.Bag = { 1 }\n":                                `{"State.Bag":[1]}`,
		"local n = 3\nreturn {a=n}":                          `{"#shared":{"n":3},"a":"n"}`,
		`return {größe=1.#INF,b=-1.#IND}`:                    `{"größe":Infinity,"b":NaN}`,
	} {
		if f := check.Open(t, text); f.Format() != "Lua" || f.Doc.Root.Compact() != want {
			t.Errorf("%.40q reads as %s %s", text, f.Format(), f.Doc.Root.Compact())
		}
	}
}
