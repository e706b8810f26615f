package repair

import (
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
)

const xmlSave = `<?xml version="1.0"?>
<Save v="2"><name>Ida</name>
<bag><item id="1"><n>10</n></item><item id="2"><n>20</n></item></bag><gold>400</gold></Save>`

const plistSave = `<?xml version="1.0"?>
<plist><dict><key>a</key><array><real>10</real><dict><key>b</key><true/></dict></array><key>c</key><string>x</string>
</dict></plist>`

// isPartOf reports whether whole has each value of part in the same place.
func isPartOf(part, whole doc.Value) bool {
	if part.IsLoneItem() && whole.Kind() == doc.Array {
		part = part.AsList()
	}
	for e := range part.Entries {
		if !isPartOf(e.Value, whole.Get(doc.Path{e.Segment()})) {
			return false
		}
	}
	return part.Len() > 0 || doc.Equal(part, whole)
}

func TestEveryCutOfXMLKeepsOnlyRightValuesAndIsCompletedByADonor(t *testing.T) {
	for _, text := range []string{xmlSave, plistSave} {
		whole, err := format.Open(t.Context(), []byte(text), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for n := 70; n < len(text); n++ {
			for _, cut := range []string{text[:n], text[:n] + "\x00\x00\x00"} {
				repairs, err := Options(t.Context(), []byte(cut), format.Options{}, Donor{Name: "old", Doc: whole.Doc})
				if err != nil {
					t.Fatalf("%q: %v", cut, err)
				}
				if r := repairs[0]; r.Reach != Partial || len(r.Notes) == 0 || !isPartOf(r.Doc.Root, whole.Doc.Root) {
					t.Fatalf("%q gave %s", cut, r.Doc.Text())
				}
				if best := repairs[len(repairs)-1]; !doc.Equal(best.Doc.Root, whole.Doc.Root) {
					t.Fatalf("%q was completed as %s", cut, best.Doc.Text())
				}
			}
		}
	}
}

func TestTheItemsThatAListTakesFromADonorShareOneNote(t *testing.T) {
	for _, text := range []string{
		"<s><bag>" + strings.Repeat("<item>1</item>", 40) + "</bag></s>",
		"return {s={bag={item={" + strings.Repeat("1000000000000,", 40) + "}}}}",
		`{"s":{"bag":{"item":[` + strings.Repeat("1000000000000,", 39) + "1]}}}",
	} {
		whole, err := format.Open(t.Context(), []byte(text), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		repairs, err := Options(t.Context(), []byte(text[:70]), format.Options{}, Donor{Name: "old", Doc: whole.Doc})
		if err != nil {
			t.Fatal(err)
		}
		var borrowed []string
		for _, n := range repairs[len(repairs)-1].Notes {
			if strings.Contains(n.Why, "taken from old") {
				borrowed = append(borrowed, n.Path.String())
			}
		}
		if !slices.Equal(borrowed, []string{"s.bag.item"}) {
			t.Errorf("%.30s has notes on %q", text, borrowed)
		}
	}
}

func TestOtherDamageToXML(t *testing.T) {
	for text, want := range map[string]Reach{
		xmlSave + "old></Save>":                    Whole,
		strings.Replace(xmlSave, "</item>", "", 1): Doubtful,
	} {
		repairs, err := Options(t.Context(), []byte(text), format.Options{})
		if err != nil || !slices.EqualFunc(repairs, []Reach{want}, func(r Repair, reach Reach) bool {
			return r.Reach == reach
		}) {
			t.Errorf("%s: %d repairs, %v", text, len(repairs), err)
		}
	}
}
