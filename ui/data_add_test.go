package ui_test

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/uitest"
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
			u := uitest.New(t)
			path := u.Open("save.json", `{"a":{`+c.siblings+`},"more":"to stay closed"}`)
			u.GoTo("a")
			u.Press("Add…")
			u.Types("2")
			u.Fills(1, c.typed)
			u.Press("Add")
			u.Saves()
			u.Holds(path, `{"a":{`+c.siblings+`,"2":`+c.want+`},"more":"to stay closed"}`)
		})
	}
}

func TestANewEntryGoesIntoAClosedContainer(t *testing.T) {
	add := func(u *uitest.User) {
		u.Press("Add…")
		u.Enters("3")
	}
	pasteAsNew := func(u *uitest.User) { u.Menu("Paste as new…") }
	paste := func(u *uitest.User) { u.Menu("Paste over") }
	pasteNamed := func(u *uitest.User) {
		paste(u)
		u.Enters("y")
	}
	for name, c := range map[string]struct {
		before, clipboard string
		do                func(*uitest.User)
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
			u := uitest.New(t)
			path := u.Open("save.json", `{"a":`+c.before+`,"z":0}`)
			fyne.CurrentApp().Clipboard().SetContent(c.clipboard)
			u.GoTo("a")
			c.do(u)
			u.Saves()
			u.Holds(path, `{"a":`+c.want+`,"z":0}`)
		})
	}
}

func TestALineEndIsNotPastedIntoAFieldOfOneLine(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("save.json", `{"name": "Ada"}`)
	u.GoTo("name")
	u.Keys(fyne.KeyReturn)
	fyne.CurrentApp().Clipboard().SetContent("Mira\r\nVale\r\n")
	u.Menu("Paste over")
	u.Keys(fyne.KeyReturn)
	u.Saves()
	u.Holds(path, `{"name": "Mira Vale"}`)
}
