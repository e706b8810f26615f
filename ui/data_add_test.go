package ui

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestAddTakesTheSiblingsKind(t *testing.T) {
	for name, c := range map[string]struct{ siblings, typed, want string }{
		"numbers":           {`"0":5,"1":null`, "1", "1"},
		"fractions":         {`"0":0.5,"1":1.0`, "1", "1.0"},
		"switches":          {`"0":true`, "false", "false"},
		"numbers as text":   {`"0":"5"`, "1", `"1"`},
		"lists":             {`"0":[1]`, "", "[]"},
		"mixed, and number": {`"0":"a","1":5`, "1", "1"},
		"mixed, and text":   {`"0":"a","1":5`, "1 up", `"1 up"`},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			path := u.open("save.json", `{"a":{`+c.siblings+`},"more":"to stay closed"}`)
			u.goTo("a")
			u.press("Add…")
			u.types("2")
			u.fills(1, c.typed)
			u.press("Add")
			u.saves()
			u.holds(path, `{"a":{`+c.siblings+`,"2":`+c.want+`},"more":"to stay closed"}`)
		})
	}
}

func TestANewEntryGoesIntoAClosedContainer(t *testing.T) {
	add := func(u *user) {
		u.press("Add…")
		u.enters("3")
	}
	pasteAsNew := func(u *user) { u.menu("Paste as new…") }
	paste := func(u *user) { u.menu("Paste over") }
	pasteNamed := func(u *user) {
		paste(u)
		u.enters("y")
	}
	for name, c := range map[string]struct {
		before, clipboard string
		do                func(*user)
		want              string
	}{
		"add":                {`[1,2]`, "", add, `[1,2,3]`},
		"paste as new":       {`[1,2]`, "3", pasteAsNew, `[1,2,3]`},
		"paste an item":      {`[{"n":1},{"n":2}]`, `{"n":1}`, paste, `[{"n":1},{"n":2},{"n":1}]`},
		"paste a row":        {`[[1,2],[3,4]]`, `[1,2]`, paste, `[[1,2],[3,4],[1,2]]`},
		"paste in a string":  {`"[1,2]"`, "3", paste, `"[1,2,3]"`},
		"paste a member":     {`{"x":{"n":1}}`, `{"n":2}`, pasteNamed, `{"x":{"n":1},"y":{"n":2}}`},
		"paste a whole list": {`[1,2]`, `[3]`, paste, `[3]`},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			path := u.open("save.json", `{"a":`+c.before+`,"z":0}`)
			fyne.CurrentApp().Clipboard().SetContent(c.clipboard)
			u.goTo("a")
			c.do(u)
			u.saves()
			u.holds(path, `{"a":`+c.want+`,"z":0}`)
		})
	}
}

func TestALineEndIsNotPastedIntoAFieldOfOneLine(t *testing.T) {
	u := newUser(t)
	path := u.open("save.json", `{"name": "Ada"}`)
	u.goTo("name")
	u.keys(fyne.KeyReturn)
	fyne.CurrentApp().Clipboard().SetContent("Mira\r\nVale\r\n")
	u.menu("Paste over")
	u.keys(fyne.KeyReturn)
	u.saves()
	u.holds(path, `{"name": "Mira Vale"}`)
}
