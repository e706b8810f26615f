package batch

import (
	"slices"
	"testing"

	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

func TestAFilterPicksRowsByTextAndByCondition(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("a.json", `{"id": 9007199254740993, "name": "Mira", "gear": [{"wear": 9}]}`)
	b.File("b!.json", `{"id": 9007199254740992, "name": "Bo", "gear": []}`)
	b.File("c.json", `{"name": NaN}`)
	var columns []Column
	for _, text := range []string{"id", "name", "gear.#(wear>5)#|#"} {
		column, err := Choices{}.Column(text)
		b.Must(err)
		columns = append(columns, column)
	}
	rows := runJob(b, Job{Columns: columns}).Rows
	for text, want := range map[string]string{
		"":                      "a.jsonb!.jsonc.json",
		"B!":                    "b!.json",
		"mira":                  "a.json",
		"id > 9007199254740992": "a.json",
		"id>0 && name!=Mira":    "b!.json",
		`name%"M*"`:             "a.json",
		"gear.#(wear>5)#|#>0":   "a.json",
		"gold>1":                "",
	} {
		shown, err := ParseFilter(text).Apply(rows, columns)
		got := ""
		for _, r := range shown {
			got += r.Name
		}
		if got != want || err != nil {
			t.Errorf("%s shows %s (%v), want %s", text, got, err, want)
		}
	}
	if got := ParseFilter("id>1 && ID>1").Missing(columns); !slices.Equal(got, []string{"ID"}) {
		t.Errorf("%q are missing", got)
	}
	for _, text := range []string{"id>", "id>1)#.row|#(>0"} {
		if _, err := ParseFilter(text).Apply(rows, columns); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestANoteThatStandsForManyPathsHasOneTotal(t *testing.T) {
	dropped := func(paths ...string) *Row {
		n := note.Note{Why: "They left the game.", Shared: true, Path: doc.MustPath(paths[0]), Count: len(paths)}
		for _, path := range paths[1:] {
			n.Also = append(n.Also, doc.MustPath(path))
		}
		return &Row{Notes: []note.Note{n}}
	}
	totals := TotalNotes([]*Row{dropped("b"), dropped("a", "b")})
	if len(totals) != 1 || totals[0].Saves != 2 || totals[0].Count != 3 || totals[0].Path.String() != "a" {
		t.Errorf("%+v", totals)
	}
}
