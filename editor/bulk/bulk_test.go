package bulk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/bulk"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func openMatchesFixture(t testing.TB, content string) *editor.Save {
	t.Helper()
	path := filepath.Join(t.TempDir(), "save.json")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	workspace := editor.WorkspaceAt(disk.Home(t.TempDir()))
	save, err := workspace.Open(t.Context(), path, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func setMatches(search editor.Search, n int64) editor.Edit {
	return bulk.Apply(bulk.Matches(search), bulk.Set(doc.Int(n)))
}

func TestSetMatches(t *testing.T) {
	for name, c := range map[string]struct {
		search        editor.Search
		before, after string
	}{
		"a hit inside another": {editor.Search{Mode: editor.ByText, Text: "x"}, `{"x":{"x":1},"y":2}`, `{"x":0,"y":2}`},
		"repeated keys": {
			editor.Search{Mode: editor.ByNumber, Text: "7"}, `{"a":7,"a":1,"b":7}`, `{"a":0,"a":1,"b":0}`,
		},
		"hits out of order": {
			editor.Search{Mode: editor.ByQuery, Text: "[c,a]"}, `{"a":1,"b":2,"c":3}`, `{"a":0,"b":2,"c":0}`,
		},
		"keys that are digits": {
			editor.Search{Mode: editor.ByNumber, Text: "7"}, `{"1":7,"0":8,"2":7}`, `{"1":0,"0":8,"2":0}`,
		},
		"a path creates none": {
			editor.Search{Mode: editor.ByPath, Text: "*.#.n"}, `{"a":[{"n":1},{}],"b":5}`, `{"a":[{"n":0},{}],"b":5}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			save := openMatchesFixture(t, c.before)
			if err := save.Apply(t.Context(), setMatches(c.search, 0)); err != nil {
				t.Fatal(err)
			}
			if got := save.View().Document.Text(); got != c.after {
				t.Errorf("got %s, want %s", got, c.after)
			}
		})
	}
}

func TestSetMatchesSearchesAgainWhenReplayed(t *testing.T) {
	save := openMatchesFixture(t, `{"bag":[{"n":1},{"n":50}]}`)
	if err := save.Apply(
		t.Context(), setMatches(editor.Search{Mode: editor.ByQuery, Text: "bag.#(n>9)#.n"}, 9),
	); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(save.View().Path, []byte(`{"bag":[{"n":50},{"n":1},{"n":2}]}`), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := save.Reload(t.Context(), true); err != nil {
		t.Fatal(err)
	}
	if got := save.View().Document.Text(); got != `{"bag":[{"n":9},{"n":1},{"n":2}]}` {
		t.Errorf("got %s", got)
	}
}

func BenchmarkSetMatchesOn100000Hits(b *testing.B) {
	var items []string
	for i := range 200_000 {
		items = append(items, fmt.Sprintf(`{"id":%d,"amount":%d}`, i, i%2*2000))
	}
	view := openMatchesFixture(b, `{"bag":[`+strings.Join(items, ",")+`]}`).View()
	edit := setMatches(editor.Search{Mode: editor.ByQuery, Text: "bag.#(amount>1000)#.amount"}, 5)
	for b.Loop() {
		if _, _, err := view.Try(b.Context(), edit); err != nil {
			b.Fatal(err)
		}
	}
}
