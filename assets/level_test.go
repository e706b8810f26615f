package assets_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
)

func scratchWorkspace(t *testing.T) *editor.Workspace {
	t.Setenv("SAVEWRIGHT_HOME", t.TempDir())
	return must(editor.NewWorkspace())
}

func copyLevel(t *testing.T, name string) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(bulletHero+name)); err != nil {
		t.Fatal(err)
	}
	return folder
}

// A level is the same save whether its folder is opened or its level file.
var waysIntoALevel = []string{"", "level.json"}

func TestTheGateRefusesALevelUnread(t *testing.T) {
	w := scratchWorkspace(t)
	for name, needs := range map[string]string{"level-needs-2": "2", "level-needs-4": "4"} {
		folder := copyLevel(t, name)
		if err := os.WriteFile(filepath.Join(folder, "level.json"), []byte("{unreadable"), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, way := range waysIntoALevel {
			_, err := w.Open(t.Context(), filepath.Join(folder, way), store.Options{})
			mustBeTooNew(t, err, "metadata.json's min_generation", "", needs, "1")
		}
	}
}

func TestALevelWithATooNewPartIsNeverWritten(t *testing.T) {
	w := scratchWorkspace(t)
	for _, way := range waysIntoALevel {
		view := must(w.Open(
			t.Context(), filepath.Join(copyLevel(t, "level-nested-too-new"), way), store.Options{},
		)).View()
		_, err := view.Prepare(t.Context(), editor.WriteOptions{Migrate: true})
		if failure.Classify(err) != failure.TooNew {
			t.Errorf("through %q: got %v", way, err)
		}
	}
}

func TestSavingALevelRaisesItsGate(t *testing.T) {
	w := scratchWorkspace(t)
	for _, way := range waysIntoALevel {
		folder := copyLevel(t, "level-g0-mixed")
		migrateInPlace := func() store.Written {
			save := must(w.Open(t.Context(), filepath.Join(folder, way), store.Options{}))
			return must(save.Commit(
				t.Context(), must(save.View().Prepare(t.Context(), editor.WriteOptions{Migrate: true})), false,
			))
		}
		if written := migrateInPlace(); len(written.Backups) != 2 {
			t.Errorf("through %q: %d backups", way, len(written.Backups))
		}
		for file, expected := range map[string]string{
			"level.json":    "level.expected.json",
			"metadata.json": "metadata.after-save.json",
		} {
			got := read(t, filepath.Join(folder, file))
			if !doc.Equal(got.Root, read(t, filepath.Join(folder, expected)).Root) {
				t.Errorf("through %q: %s is %s", way, file, got.Text())
			}
		}
		if !migrateInPlace().Unchanged {
			t.Errorf("through %q: a second run wrote again", way)
		}
	}
}
