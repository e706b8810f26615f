package ini_test

import (
	"strings"
	"testing"

	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/ini"
	check "github.com/savewright/savewright/model/format/textual/textualtest"
)

const (
	gameMaker = "[General]\nName=\"Frog\"\nGold=\"12.000000\"\nCode=\"12\"\n[Notes]\nText=\"a\\b\nc\"\n\x00\x00\x00\x00"
	plain     = "; by hand\ntop=1\n\n[level]\n207level,17,8=3\n# why\nname = the lake \nid=007\nnone=\n\n" +
		"[other]\non=true\n"
)

var readings = []check.Reading{
	{Text: gameMaker, JSON: `{"General":{"Name":"Frog","Gold":12.000000,"Code":"12"},"Notes":{"Text":"a\\b\nc"}}`},
	{
		Text: plain,
		JSON: `{"top":1,"level":{"207level,17,8":3,"name":"the lake","id":"007","none":""},"other":{"on":true}}`,
	},
	{Text: "[s]\na=1\nb=\"Hello\nc=5\n", JSON: `{"s":{"a":1,"b":"\"Hello","c":5}}`},
	{Text: "[s]\na=\"C:\\new\"\nb=5\n", JSON: `{"s":{"a":"C:\\new","b":5}}`},
	{Text: "[s]\n\na=\"C:\\Games\"\n", JSON: `{"s":{"a":"C:\\Games"}}`},
	{Text: "[1]\na=\"x\" or y", JSON: `{"1":{"a":"\"x\" or y"}}`},
}

var openEnded = enginetest.Options{OpenEnded: true}

func TestReading(t *testing.T) { check.Read(t, ini.Codec, openEnded, readings...) }

func TestRealSaves(t *testing.T) {
	check.RealSaves(t, ini.Codec, openEnded, "ini-undertale.ini", "ini-pizzatower-saveData1.ini")
}

func FuzzINI(f *testing.F) { enginetest.Fuzz(f, ini.Codec, check.Texts(readings)...) }

func TestRandomEdits(t *testing.T) { check.SurviveEdits(t, ini.Codec, check.Texts(readings)...) }

func TestEditsChangeOnlyTheirBytes(t *testing.T) {
	check.Change(t, []check.Edit{
		{gameMaker, `General.Gold=99`, "12.0", "99.0"},
		{gameMaker, `General.Gold=1e-7`, "12.000000", "0.0000001"},
		{gameMaker, `General.Room=2.5`, "\"12\"", "\"12\"\nRoom=\"2.500000\""},
		{gameMaker, `More={"a":"b"}`, "c\"\n", "c\"\n[More]\na=\"b\"\n"},
		{gameMaker, `General.Name`, "Name=\"Frog\"\n", ""},
		{"[a]\nb=\"1.000000\" ; mine\nc=\"x\" #\"\n", `a.b=2`, "1.0", "2.0"},
		{"[a]\rb=1\r", `c={"d":2}`, "1\r", "1\r[c]\rd=2\r"},
		{plain, `level.name="sea"`, "the lake", "sea"},
		{plain, `level.name>title`, "name =", "title ="},
		{plain, `more={"a":1}`, "true", "true\n\n[more]\na=1"},
	}...)
}

func TestWhatINICannotHoldIsRefusedWithItsPath(t *testing.T) {
	check.Refuse(t, gameMaker, map[string]string{
		`General.Name="a\"b"`: `at General.Name: INI has no escapes, so a value cannot hold '"'`,
		`General.Name="a\nb"`: `at General.Name: INI has no escapes`,
		`General.Gold=true`:   "at General.Gold: GameMaker's INI has no booleans",
		`General.Gold=[1]`:    "at General.Gold: a key in INI holds text or a number, not a list",
		`General.Name>a=b`:    "a key cannot hold '='",
		`Gold=1`:              "at Gold: the top of an INI file holds sections",
	})
	check.Refuse(t, "[a]\nb=caf\xe9\n", map[string]string{`a.b="é"`: "at a.b: the file is not UTF-8"})
}

func TestFaults(t *testing.T) {
	check.Fail(t, map[string]string{
		"[a]\nb=\"1\"\nc=":            "INI data stops before its end",
		gameMaker[:30]:                "INI data stops before its end",
		gameMaker[:30] + "\x00\x00":   "INI data is overwritten with zero bytes",
		"[a]\nb=\"1\"\nlost\nc=\"2\"": "line 3, column 5: expected a key and =",
		"[a]\nb=\"1\nc=\"2\"\n":       "line 2, column 3: a quote is not closed",
	})
}

func TestCommentsAreRedacted(t *testing.T) { check.Masks(t, "; secret\n[a] ; secret\nb=c\n#secret") }

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	check.KeepsOddBytes(t, ini.Codec, "; ?\n[a?]\nb? = 120\n?=?\nc=\"?\"\n")
}

func TestAnotherDialectIsNotCalledDamaged(t *testing.T) {
	text := "[game]\n" + strings.Repeat("turn=1\n", 700) + "units={\"id\",\"x\"\n1,2\n}\n"
	check.Fail(t, map[string]string{text: "like INI but with a syntax of its own", text + "#": "at line 703, column 1"})
}
