package assets_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
)

const ranchProfile = `
def tidy(save):
    save.move("coins", "gold")
    save.move("name", "owner.name")
    save.default("weather", "sun")
    save.drop("cheats", why = "Cheats left the game.")
    save.move("herd.cow.#.hp", "herd.cow.#.health")
    save.default("herd.cow.#.fed", True)
    save.drop("herd.cow.#.bell", why = "Bells left the game.")
    for cow in save.each("herd.cow.#"):
        cow.move("age", "life.age")
        cow.assume("breed", "plain", why = "Older saves had one breed.")
    save.set("cows", save.count("herd.cow.#"))

profile(name = "ranch")
domain("Save", generation = "ranch.v", payload = "ranch", steps = [step(1, 2, tidy)])
`

// ranches returns one save with some cows as JSON, XML and Lua.
func ranches(cows int) []string {
	var asJSON, asXML, asLua string
	for i := range cows {
		if i > 0 {
			asJSON += ","
		}
		asJSON += fmt.Sprintf(`{"hp":%d,"bell":true,"age":2}`, i)
		asXML += fmt.Sprintf(`<cow><hp>%d</hp><bell>true</bell><age>2</age></cow>`, i)
		asLua += fmt.Sprintf(`{hp=%d,bell=true,age=2},`, i)
	}
	return []string{
		`{"ranch":{"v":1,"coins":5,"name":"Ida","cheats":false,"herd":{"cow":[` + asJSON + `]}}}`,
		`<ranch><v>1</v><coins>5</coins><name>Ida</name><cheats>false</cheats><herd>` + asXML + `</herd></ranch>`,
		`return {ranch={v=1,coins=5,name="Ida",cheats=false,herd={cow={` + asLua + `}}}}`,
	}
}

// migrateRanch returns the values that the written file holds, and the notes.
func migrateRanch(t *testing.T, p *migrate.Profile, save string) (values string, notes []string) {
	f := must(format.Open(t.Context(), []byte(save), format.Options{}))
	m := run(t, p, "", f.Doc, "")
	if m.Err != nil {
		t.Fatalf("%s: %v", f.Format(), m.Err)
	}
	var written bytes.Buffer
	if err := f.Encode(t.Context(), &written, m.Document); err != nil {
		t.Fatalf("%s: %v", f.Format(), err)
	}
	d := must(format.Open(t.Context(), written.Bytes(), format.Options{})).Doc
	// Only JSON tells an empty list from an empty record, and XML shows one cow as no list.
	herd := doc.MustPath("ranch.herd")
	values = must(d.Delete(herd)).Root.Compact()
	for _, cow := range d.Get(herd.Join(doc.Key("cow"))).AsList().Values() {
		values += cow.Compact()
	}
	for _, effect := range m.Effects() {
		notes = append(notes, fmt.Sprint(effect.Kind, " ", effect.Path))
	}
	return values, notes
}

func TestTheSameStepsGiveTheSameSaveInJSONXMLAndLua(t *testing.T) {
	files := fstest.MapFS{"ranch.star": {Data: []byte(ranchProfile)}}
	p := must(migrate.Load(t.Context(), files, "ranch.star", "ranch"))
	for _, cows := range []int{0, 1, 3} {
		want := fmt.Sprintf(`{"ranch":{"v":2,"gold":5,"owner":{"name":"Ida"},"weather":"sun","cows":%d}}`, cows)
		for i := range cows {
			want += fmt.Sprintf(`{"health":%d,"fed":true,"life":{"age":2},"breed":"plain"}`, i)
		}
		saves := ranches(cows)
		_, wantNotes := migrateRanch(t, p, saves[0])
		for _, save := range saves {
			values, notes := migrateRanch(t, p, save)
			if values != want || len(notes) == 0 || !slices.Equal(notes, wantNotes) {
				t.Errorf("%s\ngot  %s %q\nwant %s %q", save, values, notes, want, wantNotes)
			}
		}
	}
}
