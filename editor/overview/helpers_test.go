package overview_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/editor/store"
)

// opened is a save that a test works on by its labels.
type opened struct {
	editortest.Desk
	save *editor.Save
}

func open(desk editortest.Desk, path string) opened {
	desk.Helper()
	return opened{Desk: desk, save: desk.MustOpen(path)}
}

// openWith opens a save under a profile that has only the given declarations.
func openWith(t *testing.T, declarations, save string) opened {
	t.Helper()
	desk := editortest.NewDesk(t)
	profile := desk.File("p.star", "profile(name = \"p\")\n"+declarations)
	s, err := desk.Open(t.Context(), desk.File("save.json", save), store.Options{Profile: profile})
	desk.Must(err)
	return opened{Desk: desk, save: s}
}

func (o opened) overview() *overview.Overview { return overview.Of(o.save.View()) }

func (o opened) cell(label string) overview.Cell {
	o.Helper()
	for _, card := range o.overview().Cards() {
		cells := slices.Clone(card.Cells)
		for _, list := range card.Lists {
			for _, row := range list.Rows {
				cells = append(cells, row.Cells...)
			}
		}
		for _, c := range cells {
			if c.FullLabel() == label {
				return c
			}
		}
	}
	o.Fatalf("there is no %s in\n%s", label, o.text())
	return overview.Cell{}
}

func (o opened) list(title string) overview.List {
	o.Helper()
	for _, card := range o.overview().Cards() {
		if card.Title == title && len(card.Lists) > 0 {
			return card.Lists[0]
		}
	}
	o.Fatalf("there is no list %s in\n%s", title, o.text())
	return overview.List{}
}

func (o opened) apply(edit editor.Edit, err error) {
	o.Helper()
	o.Must(err)
	o.Must(o.save.Apply(o.Context(), edit))
}

func (o opened) enter(label, text string) error {
	o.Helper()
	c := o.cell(label)
	v, err := c.Parse(text)
	if err != nil {
		return err
	}
	edit, err := c.Set(v)
	if err != nil {
		return err
	}
	return o.save.Apply(o.Context(), edit)
}

func (o opened) add(title, name string) {
	o.Helper()
	list := o.list(title)
	found := overview.Search(list.Choices(), name)
	if len(found) == 0 {
		o.Fatalf("%s offers no %s", title, name)
	}
	o.apply(list.Add(found[0].ID))
}

func (o opened) text() string {
	var lines []string
	for _, line := range o.overview().Lines() {
		lines = append(lines, strings.Join(line, "|"))
	}
	return strings.Join(lines, "\n")
}

func (o opened) wantChanges(want string) {
	o.Helper()
	var texts []string
	for _, change := range o.overview().ChangesSince(o.save.View().OnDisk) {
		texts = append(texts, change.Text)
	}
	if got := strings.Join(texts, "; "); got != want {
		o.Errorf("the changes are %q, want %q", got, want)
	}
}

func (o opened) wantUntouched() {
	o.Helper()
	if v := o.save.View(); v.Dirty {
		o.Errorf("the save is\n%s\nwant\n%s", v.Document.Text(), v.OnDisk.Text())
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}
