package ui_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/table"
	"github.com/savewright/savewright/ui/uitest"
)

// nbtSave has a byte, a float, an array of integers and a list of two compounds.
const nbtSave = "\x0a\x00\x00" +
	"\x01\x00\x05level\x05" +
	"\x05\x00\x06health\x3f\xc0\x00\x00" +
	"\x0b\x00\x03ids\x00\x00\x00\x01\x00\x00\x00\x07" +
	"\x09\x00\x03bag\x0a\x00\x00\x00\x02" + "\x02\x00\x01n\x00\x01\x00" + "\x02\x00\x01n\x00\x02\x00" +
	"\x00"

// godotSave is a dictionary of Godot 4 with three bytes under "icon", and a RID under "body".
const godotSave = "\x1b\x00\x00\x00\x02\x00\x00\x00" +
	"\x04\x00\x00\x00\x04\x00\x00\x00icon" + "\x1d\x00\x00\x00\x03\x00\x00\x00\x0a\x1b\xff\x00" +
	"\x04\x00\x00\x00\x04\x00\x00\x00body" + "\x17\x00\x00\x00\x09\x00\x00\x00\x00\x00\x00\x00"

func TestDataShowsAndKeepsToStoredTypes(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.dat", nbtSave)
	u.Sees("level 5 8-bit integer", "health 1.5 32-bit float", "1 item, i32 array")
	for at, refused := range map[string]string{"level": "300", "ids.0": "3000000000"} {
		u.GoTo(at)
		u.Keys(fyne.KeyReturn)
		u.Types(refused)
		u.Sees(refused + " does not fit the stored type")
		u.Keys(fyne.KeyReturn, fyne.KeyEscape)
		u.SeesNo("unsaved")
	}
	u.GoTo("health")
	u.Keys(fyne.KeyReturn)
	u.Types("2.000000001")
	u.Sees("Stored as 32-bit float, this becomes 2.0.")
	u.Keys(fyne.KeyReturn)
	u.Sees("health 2.0 edited 32-bit float")
	u.Saves()
	u.Holds(path, strings.Replace(nbtSave, "\x3f\xc0", "\x40\x00", 1))
}

func TestTableKeepsToStoredTypes(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.dat", nbtSave)
	u.App.FrontSave().ShowPane(table.Name)
	u.Settle()
	u.Click("bag")
	u.Keys(fyne.KeyDown)
	u.Sees("Type: 16-bit integer")
	u.Keys(fyne.KeyReturn)
	u.Types("40000")
	u.Sees("40000 does not fit the stored type, 16-bit integer (-32768 to 32767)")
	u.Keys(fyne.KeyEscape)
	u.Press("Change n in 2 rows…")
	u.Types("*20000")
	u.Sees("40000 does not fit the stored type")
}

func TestOverviewKeepsToStoredTypes(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.dat", nbtSave)
	u.App.FrontSave().ShowPane(pane.Overview)
	u.Settle()
	typeOver := func(old, text string) {
		for _, o := range uitest.All[fyne.CanvasObject](u) {
			if field, ok := o.(interface {
				fyne.Focusable
				SelectedText() string
			}); ok {
				u.App.Canvas().Focus(field)
				if field.SelectedText() == old {
					test.Type(field, text)
					u.Settle()
					return
				}
			}
		}
		t.Fatalf("no field holds %s:\n%s", old, u.Screen())
	}
	typeOver("5", "300")
	u.Sees("300 does not fit the stored type, 8-bit integer", "Type: 8-bit integer")
	u.Keys(fyne.KeyReturn, fyne.KeyEscape)
	u.SeesNo("unsaved")
	typeOver("1.5", "0.123456789")
	u.Sees("this becomes 0.12345679")
}

func TestBytesShowAsHexWithTheirLength(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.save", godotSave)
	u.Sees("icon 3 bytes 0a 1b ff PackedByteArray")
	u.GoTo("icon")
	u.Keys(fyne.KeyReturn)
	u.Types("0a1")
	u.Sees("two hexadecimal digits for each")
	u.Keys(fyne.KeyEscape)
	u.GoTo("body")
	u.Keys(fyne.KeyReturn)
	u.Sees("does not understand this value")
}

func TestAddOffersTheFormatsTypes(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.dat", nbtSave)
	u.Press("Add…")
	u.Types("x")
	u.Fills(1, "3000000000")
	u.Press("64-bit integer") // suggested by what is typed
	u.Choose("16-bit integer")
	u.Sees("3000000000 does not fit the stored type, 16-bit integer")
	u.Fills(1, "258")
	u.Press("Add")
	u.Sees("x 258 edited 16-bit integer")
	u.Saves()
	u.Holds(path, strings.TrimSuffix(nbtSave, "\x00")+"\x02\x00\x01x\x01\x02\x00")
}

func TestAddOffersAnElementOrAnAttribute(t *testing.T) {
	const element, attribute = 0, 2
	for _, c := range []struct {
		name   string
		choice int
		want   string
	}{
		{"n", element, `<s a="1"><b>2</b><n>7</n></s>`},
		{"n", attribute, `<s a="1" n="7"><b>2</b></s>`},
		{"b", element, `<s a="1"><b>2</b><b>7</b></s>`},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := uitest.New(t)
			path := u.Open("slot.xml", `<s a="1"><b>2</b></s>`)
			u.GoTo("s")
			u.Press("Add…")
			u.Types("no name")
			uitest.All[*look.Choice](u)[0].OnSelect(c.choice)
			u.Fills(1, "7")
			u.Press("Add")
			u.Sees("no name") // it is refused here, and not only when saving
			u.Fills(0, c.name)
			u.Press("Add")
			u.Saves()
			u.Holds(path, c.want)
		})
	}
}

func TestAnEditThatTheFormatCannotHoldIsReportedAtOnce(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.xml", `<s><b>2</b></s>`)
	u.GoTo("s.b")
	u.Keys(fyne.KeyF2)
	u.Enters("no name")
	u.Sees("These edits cannot be saved")
	u.Press("Undo")
	u.SeesNo("cannot be saved")
}

func TestADuplicatedElementKeepsItsName(t *testing.T) {
	u := uitest.New(t)
	path := u.Open("slot.xml", `<s><b>2</b><c>3</c></s>`)
	u.GoTo("s.b")
	u.Menu("Duplicate", "Duplicate")
	u.Saves()
	u.Holds(path, `<s><b>2</b><b>2</b><b>2</b><c>3</c></s>`)
}

func TestAStoredLongGetsNoCautionAboutFloats(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.dat", "\x0a\x00\x00\x04\x00\x04seed\x00\x00\x00\x00\x00\x00\x00\x01\x00")
	u.Sets("seed", "9007199254740993")
	u.Sees("seed 9007199254740993 edited")
	u.SeesNo("float64")
}

func TestARefusedValueKeepsTheKeyboard(t *testing.T) {
	u := uitest.New(t)
	u.Open("slot.dat", nbtSave)
	u.Press("Add…")
	u.Types("x")
	u.Fills(1, "3000000000")
	u.Press("64-bit integer")
	u.Choose("16-bit integer")
	u.Press("Add")
	if entry, ok := u.App.Canvas().Focused().(*look.Entry); !ok || entry.Text != "3000000000" {
		t.Errorf("the keyboard is not in Value:\n%s", u.Screen())
	}
}

func TestWhatIsCutAndPastedStaysStoredAsItWas(t *testing.T) {
	const element, block, table = `<a id="1"><x>1</x><!-- c --><y>2</y><x>3</x></a>`,
		`a={ tag=FRA c=rgb { 1 2 3 } k=1 j=2 k=3 }`, `a={[1]="axe",[5]="rod"}`
	for _, c := range []struct{ name, save, root, kept string }{
		{"save.xml", `<s>` + element + `<b><z>1</z></b></s>`, "s.", element},
		{"save.eu4", "EU4txt\n" + block + "\nb={ z=1 }\n", "", block},
		{"save.lua", `return {` + table + `,b={z=1}}`, "", table},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := uitest.New(t)
			path := u.Open(c.name, c.save)
			u.GoTo(c.root + "a")
			u.Menu("Cut")
			u.GoTo(c.root + "b.z")
			u.Menu("Paste as new…")
			u.Enters("a")
			u.Saves()
			written := u.Read(path)
			if strings.Index(written, c.kept) < strings.Index(written, "z") {
				t.Errorf("got %s", written)
			}
		})
	}
}
