package report

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview/overviewtest"
	"github.com/savewright/savewright/model/doc"
)

func TestANoteUsesTheOverviewsLabels(t *testing.T) {
	d := editortest.NewDesk(t)
	s := d.MustOpen(overviewtest.Game(d, "mz"))
	d.Set(s, "party._gold", "2000")
	_, err := d.Write(s, editor.WriteOptions{})
	d.Must(err)
	d.Set(s, "party._gold", "7440")
	d.Set(s, "party._weapons.2", "1")
	_, err = d.Write(s, editor.WriteOptions{})
	d.Must(err)
	d.Set(s, "system._custom", "true")
	r, err := New(t.Context(), s.View(), Options{})
	d.Must(err)
	r.Ticket = Ticket{Number: "4821", Text: "Sorry!\r\n\r\nIt is fixed.\x1b"}
	const want = ", ticket 4821\n\nSorry!\nIt is fixed.\\u001b\n\nChanged: Gold 1,250 → 7,440; added Iron Sword.\n" +
		"Not saved yet: added system._custom = true.\n"
	if !strings.HasSuffix(r.Note(), want) {
		t.Errorf("got\n%s", r.Note())
	}
	if label := r.Written.Listed[0].Label; label != "Gold" {
		t.Errorf("the first change has the label %q", label)
	}
}

func TestANoteIsShortAndQuotesNothingPrivate(t *testing.T) {
	d := editortest.NewDesk(t)
	s := d.MustOpen(d.Sample("oldest"))
	d.Set(s, "hero.name", `"Robin"`)
	_, err := d.Write(s, editor.WriteOptions{Migrate: true})
	d.Must(err)
	for i := range 20 {
		d.Set(s, fmt.Sprint("extra", i), `"from Robin"`)
	}
	r, err := New(t.Context(), s.View(), Options{Redact: []doc.Path{doc.MustPath("hero.name")}})
	d.Must(err)
	text := r.Note()
	if !strings.Contains(text, "changed Name; migrated to build 1.4 (") || !strings.Contains(text, "; and 8 more.") ||
		strings.Contains(text, "Robin") || strings.Contains(text, "Wren") {
		t.Errorf("got\n%s", text)
	}
}

func TestAReportOfTwoRunsMasksEverySnapshot(t *testing.T) {
	d := editortest.NewDesk(t)
	const save = `{"game": "Coin Quest", "version": 1, "account": {"id": %d, "name": "Margarethe"}, "coins": %d,
		"pets": {"Margarethe": %[2]d}}`
	d.File("a/1 Margarethe.json", fmt.Sprintf(save, 55667788, 55667788)) // a secret of this snapshot alone
	d.File("b/1 Margarethe.json", fmt.Sprintf(save, 55667788, 55667788))
	d.File("a/2.json", fmt.Sprintf(save, 48291375, 5))
	d.File("b/2.json", fmt.Sprintf(save, 48291376, 6))
	a, b := filepath.Join(d.Folder, "a"), filepath.Join(d.Folder, "b")
	timeline, err := batch.NewTimeline(t.Context(), d.Workspace, a, b, batch.TimelineOptions{})
	d.Must(err)
	for chart, want := range map[string]string{"": "6", "account.id": ""} {
		r, err := NewRuns(t.Context(), timeline, RunsOptions{Chart: doc.MustPath(chart)})
		d.Must(err)
		if r.First != "2.json" || r.Changes.Counts.Changed != 3 || r.History[1].Points[1].Text != want {
			t.Errorf("got %s", r.JSON())
		}
		for _, form := range []Form{AsNote, AsMarkdown, AsHTML, AsJSON} {
			for _, secret := range []string{"Margarethe", "4829137", "55667788", d.Folder} {
				if strings.Contains(form.Text(r), secret) {
					t.Errorf("the %s form quotes %s", form, secret)
				}
			}
		}
	}
}
