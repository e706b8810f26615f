package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
)

func TestOneEditChangesOnlyThatValue(t *testing.T) {
	u := newUser(t)
	const pretty = "\ufeff{\r\n\t\"rate\" : 1.0,\r\n\t\"id\" : 9007199254740993,\r\n\t\"name\" : \"\\u0410да\"\r\n}\r\n"
	path := u.open("crlf.json", pretty)
	u.sets("rate", "1,5")
	u.sees("use a dot for decimals")
	u.enters("2")
	u.sees("● rate 2.0 edited", `name "Ада" text`, "● crlf.json")
	u.menu("Save…")
	u.sees("~ rate 1.0 2.0 changed")
	u.press("Save")
	u.holds(path, strings.Replace(pretty, "1.0", "2.0", 1))
	u.seesNo("edited")
}

func TestCautions(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("current"))
	u.goTo("day")
	u.keys(fyne.KeyReturn)
	u.types("9007199254740993")
	u.sees("would become 9007199254740992")
	u.keys(fyne.KeyEscape)
	u.seesNo("edited")

	u.goTo("version")
	u.keys(fyne.KeyReturn)
	u.types("2")
	u.sees("migrates nothing")
	u.keys(fyne.KeyReturn)
	u.sees("version 2 edited", "This save is from an older build")
}

func TestEachKindOfEditAndItsUndo(t *testing.T) {
	const original = `{"on":true,"none":null,"items":[{"id":"a","n":1},{"id":"b","n":2}],"held":"{\"x\":1}"}`
	replaced := func(old, new string) string { return strings.Replace(original, old, new, 1) }
	const a, b = `{"id":"a","n":1}`, `{"id":"b","n":2}`
	for name, c := range map[string]struct {
		at   string
		do   func(u *user)
		want string
	}{
		"toggle": {"on", func(u *user) { u.keys(fyne.KeyReturn) }, replaced("true", "false")},
		"fill null": {"none", func(u *user) {
			u.keys(fyne.KeyReturn)
			u.enters(`"x"`)
		}, replaced("null", `"x"`)},
		"in a string": {"held.x", func(u *user) {
			u.keys(fyne.KeyReturn)
			u.enters("5")
		}, replaced(`:1}"`, `:5}"`)},
		"click away": {"items.0.id", func(u *user) {
			u.press("Edit")
			u.types("勇")
			u.click("none")
		}, replaced(`"a"`, `"\u52c7"`)},
		"rename": {"on", func(u *user) {
			u.keys(fyne.KeyF2)
			u.enters("off")
		}, replaced(`"on"`, `"off"`)},
		"delete":    {"items.0", func(u *user) { u.keys(fyne.KeyDelete) }, replaced(a+",", "")},
		"duplicate": {"items.0", func(u *user) { u.menu("Duplicate") }, replaced(a, a+","+a)},
		"move twice": {
			"on",
			func(u *user) { u.menu("Move down", "Move down") },
			strings.Replace(replaced(`"on":true,`, ""), `"held"`, `"on":true,"held"`, 1),
		},
		"move an item": {"items.1", func(u *user) {
			u.menu("Move up")
			u.selected(u.app.current().data.tree, "0 b")
		}, replaced(a+","+b, b+","+a)},
		"add a field": {"on", func(u *user) {
			u.press("Add…")
			u.types("gold")
			all[*look.Choice](u)[0].OnSelect(1)
			u.fills(1, "12")
			u.press("Add")
			u.selected(u.app.current().data.tree, "gold 12")
		}, replaced("true,", `true,"gold":12,`)},
		"paste over": {"items.0", func(u *user) {
			u.menu("Copy")
			u.goTo("items.1")
			u.menu("Paste over")
		}, replaced(b, a)},
		"cut to a new": {"items.0", func(u *user) { u.menu("Cut", "Paste as new…") }, replaced(a+","+b, b+","+a)},
		"as JSON": {"items.1", func(u *user) {
			u.menu("Edit as JSON…")
			u.types(`{"id": "b", "n": `)
			u.press("Apply")
			u.sees("Not valid JSON")
			u.types(`{"id": "b", "n": 3}`)
			u.press("Apply")
		}, replaced(`"n":2`, `"n":3`)},
		"every match": {"items.0.n", func(u *user) {
			u.menu("Set every match…")
			u.sees("2 values will be set")
			u.enters("9")
		}, replaced(a+","+b, `{"id":"a","n":9},{"id":"b","n":9}`)},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			path := u.open("save.json", original)
			u.goTo(c.at)
			c.do(u)
			u.saves()
			u.holds(path, c.want)
			for !u.menuItem("Undo").Disabled {
				u.menu("Undo")
			}
			u.menu("Redo", "Undo")
			u.saves()
			u.holds(path, original)
		})
	}
}

func TestDeletingAnItemDoesNotMarkThoseAfterIt(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"items": [{"id": "a"}, {"id": "b"}]}`)
	u.goTo("items.0")
	u.menu("Copy path")
	u.keys(fyne.KeyDelete)
	u.sees("● items", "\n0 b")
	if u.clipboard() != "items.0" {
		t.Errorf("copied %q", u.clipboard())
	}
}

func TestLongTextGoesThroughTheClipboard(t *testing.T) {
	u := newUser(t)
	path := u.open("save.json", `{"log": "`+strings.Repeat("x", 1<<20)+`"}`)
	u.goTo("log")
	u.keys(fyne.KeyReturn)
	u.sees("too long to edit as text here")
	u.press("Copy")
	fyne.CurrentApp().Clipboard().SetContent(u.clipboard()[1:4] + "\nmore")
	u.menu("Paste over")
	u.saves()
	u.holds(path, `{"log": "xxx\nmore"}`)
}

func TestLongTextIsFoldedOnlyOnScreen(t *testing.T) {
	u := newUser(t)
	text := strings.Repeat("слово ", 100) + `\r\nend`
	path := u.open("save.json", `{"note": "`+text+`"}`)
	u.goTo("note")
	u.keys(fyne.KeyReturn)
	u.sees("hooked arrow")
	u.app.Canvas().Focused().TypedRune('!')
	u.press("Apply")
	u.saves()
	u.holds(path, `{"note": "!`+text+`"}`)
}

func TestEditingAfterAMigrationThatIsOneUndo(t *testing.T) {
	u := newUser(t)
	u.open("slot.save", u.sample("oldest"))
	u.menu("Data")
	u.press("Edit the migrated save instead")
	u.sets("wallet.gold", "500")
	u.menu("Save…")
	u.sees("Migrate slot.save to build 1.4?", "Reconstructed gear.#.bought_day", "125 500")
	u.press("Cancel", "Undo", "Undo")
	u.sees("coins 125", "This save is from an older build")
	u.seesNo("●")
}

func TestClosingAsksFirst(t *testing.T) {
	u := newUser(t)
	first, second := u.open("a.json", `{"n": 1}`), u.open("b.json", `{"n": 1}`)
	u.sets("n", "2")
	u.menu("Previous tab")
	u.sets("n", "3")
	u.menu("Quit")
	u.sees("Save your changes to a.json?")
	u.press("Save…", "Save")
	u.holds(first, `{"n": 3}`)
	u.sees("Save your changes to b.json?")
	u.keys(fyne.KeyEscape)
	u.sees("n 2 edited")
	u.menu("Close tab")
	u.press("Close without saving")
	u.holds(second, `{"n": 1}`)
	u.sees("[Open a save…]")
}

func TestShortcutsGoToTheFieldBeingTypedIn(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"n": 1}`)
	u.goTo("n")
	u.menu("Find…")
	fyne.CurrentApp().Clipboard().SetContent("7")
	u.menu("Paste over")
	u.sees("Nothing found", "n 1 whole number")
}

func TestSearch(t *testing.T) {
	u := newUser(t)
	u.open(
		"save.json",
		`{"units": [{"id": "Ork", "hp": 1.50}, {"id": "elf", "hp": -2}, {"id": "orc", "hp": -3}], "fork": 0}`,
	)
	rows := u.app.current().data.tree
	u.menu("Find…")
	u.types("or")
	u.sees("1 of 3", `units.2.id "orc"`)
	u.selected(rows, `"Ork"`)
	u.keys(fyne.KeyReturn)
	u.selected(rows, `"orc"`)
	u.menu("Previous hit or change", "Previous hit or change")
	u.sees("3 of 3")
	u.selected(rows, "fork")

	u.press("Text")
	u.choose("Number")
	u.types("15e-1")
	u.selected(rows, "hp 1.50")
	u.press("Number")
	u.choose("Regex")
	u.types("(")
	u.sees("✗")
	u.types("^e.f$")
	u.sees("1 of 1")

	u.menu("Query…")
	u.types("units.#(hp<0)#.id")
	u.click("units.2.id")
	u.selected(rows, `"orc"`)
	u.menu("Query…")
	u.types("units.#")
	u.sees("computed by the query 3")
}

func TestMarksHoldPastThoseThatAreRememberedOneByOne(t *testing.T) {
	u := newUser(t)
	u.open("save.json", `{"list": [`+strings.Repeat(`{"n": 1, "m": 1},`, 4000)+`{"n": 7, "m": 1}], "other": 1}`)
	u.goTo("list.0.n")
	u.menu("Set every match…")
	u.enters("2")
	u.goTo("list.4000.n")
	u.sees("● n 2 edited\nm 1 whole number", "\nother 1 whole number")
}
