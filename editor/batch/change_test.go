package batch

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
)

func setTo(path string, n int64, create bool) *Change {
	at := doc.MustPath(path)
	return ChangeAt(at, create, func(doc.Value) (editor.Edit, error) {
		return editor.SetWith(at, doc.Int(n), editor.SetOptions{Create: create}), nil
	})
}

func where(b editortest.Desk, text string) []Condition {
	if text == "" {
		return nil
	}
	c, err := ParseCondition(text)
	b.Must(err)
	return []Condition{c}
}

func addOtherGame(b editortest.Desk) {
	const source = `profile(name = "other", recognise = lambda file: file.has("other"))`
	b.Must(os.MkdirAll(b.Home.ProfilesDir(), 0o755))
	b.Must(os.WriteFile(filepath.Join(b.Home.ProfilesDir(), "other.star"), []byte(source), 0o644))
}

func TestASweepWritesOnlyOneGamesSaves(t *testing.T) {
	quest := editortest.OldQuest(1)
	const other = `{"other": true, "coins": 900}`
	const unknown = `{"coins": 2, "level": 1, "name": "a"}`
	const shop = `{"coins": 900, "currency": "EUR", "tax": 0}`
	for name, c := range map[string]struct {
		files          []string
		path           string
		create         bool
		where, profile string
		written        []int // nil if it is refused
	}{
		"a file without the path":     {files: []string{quest, `{"volume": 1}`}, written: []int{0}},
		"a stray file with the path":  {files: []string{quest, shop}, written: []int{0}},
		"two games":                   {files: []string{quest, quest, other}},
		"two games, one chosen":       {files: []string{quest, other}, profile: "other", written: []int{1}},
		"two games and a condition":   {files: []string{quest, other}, where: "coins>400"},
		"only a stray meets it":       {files: []string{quest, shop}, where: "coins>400", written: []int{}},
		"only a stray holds it":       {files: []string{quest, shop}, path: "tax"},
		"more unknown than known":     {files: []string{quest, unknown, unknown}},
		"no profile, by their keys":   {files: []string{shop, unknown, unknown}, written: []int{1, 2}},
		"no profile, stray meets it":  {files: []string{shop, unknown, unknown}, where: "coins>9", written: []int{}},
		"no profile, no majority":     {files: []string{shop, unknown}},
		"no majority, but condition":  {files: []string{shop, unknown}, where: "level", written: []int{1}},
		"a new key, with a profile":   {files: []string{quest, shop}, path: "new", create: true, written: []int{0}},
		"a new key, in any JSON file": {files: []string{shop, shop}, path: "new", create: true},
		"a new key, with a condition": {
			files: []string{shop, unknown}, path: "new", create: true, where: "level", written: []int{1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := editortest.NewDesk(t)
			addOtherGame(b)
			var paths []string
			for i, content := range c.files {
				paths = append(paths, b.File(fmt.Sprint(i, ".json"), content))
			}
			if c.path == "" {
				c.path = "coins"
			}
			job := Job{Depth: Write, Change: setTo(c.path, 7, c.create), Where: where(b, c.where)}
			job.Profile = c.profile
			_, err := Run(t.Context(), b.Workspace, []string{b.Folder}, job)
			if (err != nil) != (c.written == nil) {
				t.Errorf("the error is %v", err)
			}
			for i, path := range paths {
				if changed := b.Content(path) != c.files[i]; changed != slices.Contains(c.written, i) {
					t.Errorf("file %d holds %s", i, b.Content(path))
				}
			}
		})
	}
}

func TestASaveThatChangedSinceThePreviewIsNotSwept(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("a.save", editortest.OldQuest(1))
	b.File("b.save", editortest.OldQuest(2))
	job := Job{Depth: DryRun, Change: setTo("coins", 7, false), Columns: []Column{PathColumn(doc.MustPath("coins"))}}
	previewed, err := RunRows(t.Context(), b.Workspace, runJob(b, Job{}).Rows, job)
	b.Must(err)
	played := b.File("b.save", editortest.OldQuest(3))
	job.Depth = Write
	rows, err := RunRows(t.Context(), b.Workspace, previewed, job)
	b.Must(err)
	if rows[0].Result != ResultChanged || rows[0].Value(0).Text != "7" || rows[1].Failure == nil {
		t.Errorf("%+v\n%+v", rows[0], rows[1])
	}
	b.WantContent(played, editortest.OldQuest(3))
}

func TestConditionsAreExactAndReachIntoStrings(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("a.json", `{"id": 9007199254740993, "in": "{\"x\": [1, 5]}", "name": "a)b"}`)
	b.File("b.json", `{"id": 9007199254740992, "in": "{\"x\": [1]}", "name": "c", "flag": true}`)
	b.File("c.json", `[{"hp": 3}]`)
	got := map[string]string{}
	want := map[string]string{
		"id>9007199254740992": "a.json",
		"in.x.#>1":            "a.json",
		"in.x.#(==5)":         "a.json",
		`name=="a)b"`:         "a.json",
		"flag":                "b.json",
		"0.hp<4":              "c.json",
		"name==c":             "b.json",
	}
	for text := range want {
		for _, r := range runJob(b, Job{Where: where(b, text)}).Rows {
			got[text] += r.Name
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	for _, text := range []string{"a>", "a>1 && b>2", "a)", "(a"} {
		if _, err := ParseCondition(text); failure.Classify(err) != failure.Usage {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestTheValuesOfATableAreBounded(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("a.json", `{"pad": "`+strings.Repeat("x", 1<<20)+`"}`)
	columns := slices.Repeat([]Column{PathColumn(doc.MustPath("pad"))}, maxValues>>20)
	_, err := Run(t.Context(), b.Workspace, []string{b.Folder}, Job{Columns: columns})
	if !errors.Is(err, errTooManyValues) {
		t.Errorf("the error is %v", err)
	}
}
