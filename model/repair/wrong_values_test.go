package repair

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/note"
)

func TestNoWrongValueIsKept(t *testing.T) {
	junk := strings.Repeat("\xff", 13)
	for _, c := range []struct{ name, data, want string }{
		{"cut number, line break", "{\"name\":\"Wren\",\"gold\":125\n", `{"name":"Wren"}`},
		{"spaced number", `{"gold": 1 000 000, "day": 3}`, `{"day":3}`},
		{"spaced number in a list", `{"l":[7, 1 000 000, 8]}`, `{"l":[7,8]}`},
		{"thousands in a list", `{"l":[7, 1,000,000, 8]}`, `{"l":[7,8]}`},
		{"junk before a key", `{"level":14,` + junk + `ms":3,"day":87}`, `{"level":14,"day":87}`},
		{"junk after a text", `{"level":14,"name":"Wr` + junk + `3,"day":87}`, `{"level":14,"day":87}`},
		{"junk over brackets", `{"a":{"x":1,` + junk + `":2,"y":3},"day":87}`, `{"a":{"x":1},"day":87}`},
		{"list with no bracket", `{"day":3,"scores":10,20,30],"gold":5}`, `{"day":3,"scores":[10,20,30],"gold":5}`},
		{"texts with no bracket", `{"day":3,"bag":"a","b"],"gold":5}`, `{"day":3,"bag":["a","b"],"gold":5}`},
		{"one element, no bracket", `{"day":3,"scores":10],"gold":5}`, `{"day":3}`},
		{"stray word", "{ oops\n \"version\": 5,\n \"day\": 3\n}", `{"version":5,"day":3}`},
		{
			"hole over two lists of one shape",
			`{"deck":[{"id":"card"},{"id":"ca` + zeros(40) + `lic"},{"id":"relic"}],"day":2}`,
			`{"deck":[{"id":"card"}],"day":2}`,
		},
	} {
		repairs, err := Options(t.Context(), []byte(c.data), format.Options{})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := repairs[0].Doc.Root.Compact(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestASaveInsideASave(t *testing.T) {
	const (
		outer = `{"a":1,"b":2,"fuel":3,"name":"outer"}`
		inner = `{"a":10,"b":20,"fuel":30,"name":"inner"}`
	)
	for at := len(`{"a":`); at < len(outer); at++ {
		for _, data := range []string{outer[:at] + inner + outer[at:], outer[:at] + inner} {
			repairs, err := Options(t.Context(), []byte(data), format.Options{})
			if err != nil || repairs[0].Doc.Text() != inner {
				t.Errorf("%s: got %v, %v", data, ids(repairs), err)
			} else if !strings.HasSuffix(data, inner) && repairs[1].Doc.Text() != outer {
				t.Errorf("%s: the outer save is %s", data, repairs[1].Doc.Text())
			}
		}
	}
	repairs, err := Options(t.Context(), []byte(`{"a":1,"l":[{"a":2} {"a":3}]}`), format.Options{})
	if err != nil || repairs[0].ID != Mend {
		t.Errorf("an element with the same first key: got %v, %v", ids(repairs), err)
	}
}

// saveMaker generates a save in which no two values are the same, so that one in a wrong place shows.
type saveMaker struct {
	*rapid.T
	serial int
}

func (m *saveMaker) value(depth int) string {
	m.serial++
	switch rapid.IntRange(0, 1+3*min(depth, 1)).Draw(m.T, "kind") {
	case 0:
		return fmt.Sprint(10000 + m.serial)
	case 1:
		return fmt.Sprintf(`"text %d"`, m.serial)
	case 2:
		return m.object(depth - 1)
	}
	elements := make([]string, rapid.IntRange(1, 4).Draw(m.T, "length"))
	for i := range elements {
		elements[i] = m.value(depth - 1)
	}
	return "[" + strings.Join(elements, ",") + "]"
}

func (m *saveMaker) object(depth int) string {
	members := make([]string, rapid.IntRange(2, 4).Draw(m.T, "size"))
	for i := range members {
		members[i] = fmt.Sprintf(`"key%d_%d":%s`, depth, i, m.value(depth))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func drawDamage(t *rapid.T, text string) string {
	at := int(rapid.Uint32().Draw(t, "place")*2654435761>>8)%(len(text)-1) + 1 // spread evenly, as rapid does not
	end := min(len(text), at+rapid.IntRange(4, 60).Draw(t, "size"))
	switch rapid.SampledFrom([]string{"cut", "cut line", "zeros", "junk", "delete", "old end"}).Draw(t, "damage") {
	case "cut":
		return text[:at]
	case "cut line":
		return text[:at] + "\n"
	case "zeros":
		return text[:at] + zeros(end-at) + text[end:]
	case "junk":
		return text[:at] + strings.Repeat("\xff", end-at) + text[end:]
	case "delete":
		at += strings.IndexAny(text[at:], `,:"[]{}`)
		return text[:at] + text[at+1:]
	}
	return text + text[at:]
}

// unnamedStranger returns a value of v that the original lacks in that place, and that no note names. A list's
// entries may move up, which its note says.
func unnamedStranger(v doc.Value, path doc.Path, keys string, had map[string]bool, notes []note.Note) string {
	named := slices.ContainsFunc(notes, func(n note.Note) bool {
		return n.Kind == note.Reconstructed && n.Confirm && n.Path.Contains(path)
	})
	if value := keys + "=" + v.Compact(); !named && !v.IsContainer() && !had[value] {
		return value
	}
	for entry := range v.Entries {
		stranger := unnamedStranger(entry.Value, path.Join(entry.Segment()), keys+"."+entry.RawKey, had, notes)
		if stranger != "" {
			return stranger
		}
	}
	return ""
}

func TestNoRepairHoldsAValueThatTheOriginalLacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original, err := doc.Parse((&saveMaker{T: t}).object(3))
		if err != nil {
			t.Fatal(err)
		}
		text := original.Text()
		if rapid.Bool().Draw(t, "indented") {
			text = original.Root.Pretty()
		}
		had := values(original.Root, "", map[string]bool{})
		for range 20 {
			data := drawDamage(t, text)
			repairs, _ := Options(t.Context(), []byte(data), format.Options{}) // with none, no value is held
			for _, r := range repairs {
				if stranger := unnamedStranger(r.Doc.Root, nil, "", had, r.Notes); stranger != "" {
					t.Fatalf("%s of %q holds %q; its notes are %v", r.ID, data, stranger, r.Notes)
				}
			}
		}
	})
}
