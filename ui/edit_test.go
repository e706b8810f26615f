package ui_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/uitest"
)

func TestOneEditChangesOnlyThatValue(t *testing.T) {
	u := uitest.New(t)
	const pretty = "\ufeff{\r\n\t\"rate\" : 1.0,\r\n\t\"id\" : 9007199254740993,\r\n\t\"name\" : \"\\u0410да\"\r\n}\r\n"
	path := u.Open("crlf.json", pretty)
	u.Sets("rate", "1,5")
	u.Sees("use a dot for decimals")
	u.Enters("2")
	u.Sees("● rate 2.0 edited", `name "Ада" text`, "● crlf.json")
	u.Menu("Save…")
	u.Sees("~ rate 1.0 2.0 changed")
	u.Press("Save")
	u.Holds(path, strings.Replace(pretty, "1.0", "2.0", 1))
	u.SeesNo("edited")
}

func TestCautions(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("current"))
	u.GoTo("day")
	u.Keys(fyne.KeyReturn)
	u.Types("9007199254740993")
	u.Sees("would become 9007199254740992")
	u.Keys(fyne.KeyEscape)
	u.SeesNo("edited")

	u.GoTo("version")
	u.Keys(fyne.KeyReturn)
	u.Types("2")
	u.Sees("migrates nothing")
	u.Keys(fyne.KeyReturn)
	u.Sees("version 2 edited", "This save is from an older build")
}

func TestEachKindOfEditAndItsUndo(t *testing.T) {
	const original = `{"on":true,"none":null,"items":[{"id":"a","n":1},{"id":"b","n":2}],"held":"{\"x\":1}"}`
	replaced := func(old, new string) string { return strings.Replace(original, old, new, 1) }
	const a, b = `{"id":"a","n":1}`, `{"id":"b","n":2}`
	for name, c := range map[string]struct {
		at   string
		do   func(u *uitest.User)
		want string
	}{
		"toggle": {"on", func(u *uitest.User) { u.Keys(fyne.KeyReturn) }, replaced("true", "false")},
		"fill null": {"none", func(u *uitest.User) {
			u.Keys(fyne.KeyReturn)
			u.Enters(`"x"`)
		}, replaced("null", `"x"`)},
		"in a string": {"held.x", func(u *uitest.User) {
			u.Keys(fyne.KeyReturn)
			u.Enters("5")
		}, replaced(`:1}"`, `:5}"`)},
		"click away": {"items.0.id", func(u *uitest.User) {
			u.Press("Edit")
			u.Types("勇")
			u.Click("none")
		}, replaced(`"a"`, `"\u52c7"`)},
		"rename": {"on", func(u *uitest.User) {
			u.Keys(fyne.KeyF2)
			u.Enters("off")
		}, replaced(`"on"`, `"off"`)},
		"delete":    {"items.0", func(u *uitest.User) { u.Keys(fyne.KeyDelete) }, replaced(a+",", "")},
		"duplicate": {"items.0", func(u *uitest.User) { u.Menu("Duplicate") }, replaced(a, a+","+a)},
		"move twice": {
			"on",
			func(u *uitest.User) { u.Menu("Move down", "Move down") },
			strings.Replace(replaced(`"on":true,`, ""), `"held"`, `"on":true,"held"`, 1),
		},
		"move an item": {"items.1", func(u *uitest.User) {
			u.Menu("Move up")
			u.Selected(u.Rows(), "0 b")
		}, replaced(a+","+b, b+","+a)},
		"add a field": {"on", func(u *uitest.User) {
			u.Press("Add…")
			u.Types("gold")
			uitest.All[*look.Choice](u)[0].OnSelect(1)
			u.Fills(1, "12")
			u.Press("Add")
			u.Selected(u.Rows(), "gold 12")
		}, replaced("true,", `true,"gold":12,`)},
		"paste over": {"items.0", func(u *uitest.User) {
			u.Menu("Copy")
			u.GoTo("items.1")
			u.Menu("Paste over")
		}, replaced(b, a)},
		"cut to a new": {
			"items.0", func(u *uitest.User) { u.Menu("Cut", "Paste as new…") }, replaced(a+","+b, b+","+a),
		},
		"as JSON": {"items.1", func(u *uitest.User) {
			u.Menu("Edit as JSON…")
			u.Types(`{"id": "b", "n": `)
			u.Press("Apply")
			u.Sees("Not valid JSON")
			u.Types(`{"id": "b", "n": 3}`)
			u.Press("Apply")
		}, replaced(`"n":2`, `"n":3`)},
		"every match": {"items.0.n", func(u *uitest.User) {
			u.Menu("Set every match…")
			u.Sees("2 values will be changed")
			u.Enters("9")
		}, replaced(a+","+b, `{"id":"a","n":9},{"id":"b","n":9}`)},
	} {
		t.Run(name, func(t *testing.T) {
			u := uitest.New(t)
			path := u.Open("save.json", original)
			u.GoTo(c.at)
			c.do(u)
			u.Saves()
			u.Holds(path, c.want)
			for !u.MenuItem("Undo").Disabled {
				u.Menu("Undo")
			}
			u.Menu("Redo", "Undo")
			u.Saves()
			u.Holds(path, original)
		})
	}
}

func TestDeletingAnItemDoesNotMarkThoseAfterIt(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"items": [{"id": "a"}, {"id": "b"}]}`)
	u.GoTo("items.0")
	u.Menu("Copy path")
	u.Keys(fyne.KeyDelete)
	u.Sees("● items", "\n0 b")
	if u.Clipboard() != "items.0" {
		t.Errorf("copied %q", u.Clipboard())
	}
}

func TestLongTextGoesThroughTheClipboard(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("save.json", `{"log": "`+strings.Repeat("x", 1<<20)+`"}`)
	u.GoTo("log")
	u.Keys(fyne.KeyReturn)
	u.Sees("too long to edit as text here")
	u.Press("Copy")
	fyne.CurrentApp().Clipboard().SetContent(u.Clipboard()[1:4] + "\nmore")
	u.Menu("Paste over")
	u.Saves()
	u.Holds(path, `{"log": "xxx\nmore"}`)
}

func TestLongTextIsFoldedOnlyOnScreen(t *testing.T) {
	u := uitest.New(t)
	text := strings.Repeat("слово ", 100) + `\r\nend`
	path := u.Open("save.json", `{"note": "`+text+`"}`)
	u.GoTo("note")
	u.Keys(fyne.KeyReturn)
	u.Sees("hooked arrow")
	u.App.Canvas().Focused().TypedRune('!')
	u.Press("Apply")
	u.Saves()
	u.Holds(path, `{"note": "!`+text+`"}`)
}

func TestEditingAfterAMigrationThatIsOneUndo(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", u.Sample("oldest"))
	u.Menu("Data")
	u.Press("Edit the migrated save instead")
	u.Sets("wallet.gold", "500")
	u.Menu("Save…")
	u.Sees("Migrate slot.save to build 1.4?", "Reconstructed gear.#.bought_day", "125 500")
	u.Press("Cancel", "Undo", "Undo")
	u.Sees("coins 125", "This save is from an older build")
	u.SeesNo("●")
}

func TestClosingAsksFirst(t *testing.T) {
	u := uitest.New(t)
	first, second := u.Open("a.json", `{"n": 1}`), u.Open("b.json", `{"n": 1}`)
	u.Sets("n", "2")
	u.Menu("Previous tab")
	u.Sets("n", "3")
	u.Menu("Quit")
	u.Sees("Save your changes to a.json?")
	u.Press("Save…", "Save")
	u.Holds(first, `{"n": 3}`)
	u.Sees("Save your changes to b.json?")
	u.Keys(fyne.KeyEscape)
	u.Sees("n 2 edited")
	u.Menu("Close tab")
	u.Press("Close without saving")
	u.Holds(second, `{"n": 1}`)
	u.Sees("[Open a save…]")
}

func TestShortcutsGoToTheFieldBeingTypedIn(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"n": 1}`)
	u.GoTo("n")
	u.Menu("Find…")
	fyne.CurrentApp().Clipboard().SetContent("7")
	u.Menu("Paste over")
	u.Sees("Nothing found", "n 1 whole number")
}

func TestSearch(t *testing.T) {
	u := uitest.New(t)
	u.Open(
		"save.json",
		`{"units": [{"id": "Ork", "hp": 1.50}, {"id": "elf", "hp": -2}, {"id": "orc", "hp": -3}], "fork": 0}`,
	)
	rows := u.Rows()
	u.Menu("Find…")
	u.Types("or")
	u.Sees("1 of 3", `units.2.id "orc"`)
	u.Selected(rows, `"Ork"`)
	u.Keys(fyne.KeyReturn)
	u.Selected(rows, `"orc"`)
	u.Menu("Previous hit or change", "Previous hit or change")
	u.Sees("3 of 3")
	u.Selected(rows, "fork")

	u.Press("Text")
	u.Choose("Number")
	u.Types("15e-1")
	u.Selected(rows, "hp 1.50")
	u.Press("Number")
	u.Choose("Regex")
	u.Types("(")
	u.Sees("✗")
	u.Types("^e.f$")
	u.Sees("1 of 1")

	u.Menu("Query…")
	u.Types("units.#(hp<0)#.id")
	u.Click("units.2.id")
	u.Selected(rows, `"orc"`)
	u.Menu("Query…")
	u.Types("units.#")
	u.Sees("computed by the query 3")
}

func TestMarksHoldPastThoseThatAreRememberedOneByOne(t *testing.T) {
	u := uitest.New(t)
	u.Open("save.json", `{"list": [`+strings.Repeat(`{"n": 1, "m": 1},`, 4000)+`{"n": 7, "m": 1}], "other": 1}`)
	u.GoTo("list.0.n")
	u.Menu("Set every match…")
	u.Enters("2")
	u.GoTo("list.4000.n")
	u.Sees("● n 2 edited\nm 1 whole number", "\nother 1 whole number")
}
