package batch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
)

func TestRowsRemarkOnQuirksAndLikeness(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff{\"a\":1}":           "byte order mark",
		`{"a":1,"a":2}`:             "(at a)",
		`{"version":1,"coins":250}`: "resembles a save of Coin Quest",
	} {
		b := editortest.NewDesk(t)
		b.File("slot.save", content)
		folder, err := Run(t.Context(), b.Workspace, []string{b.Folder}, Job{Depth: Check})
		b.Must(err)
		if row := folder.Rows[0]; !strings.Contains(row.Remark, want) || row.Failure != nil {
			t.Errorf("%s: the remark is %q, and the failure %v", content, row.Remark, row.Failure)
		}
	}
}

// Listing a folder allocates for each entry, so a listing for each damaged save shows in the count.
func TestCheckingDamagedSavesGrowsWithTheirNumber(t *testing.T) {
	perSave := func(saves int) float64 {
		b := editortest.NewDesk(t)
		for i := range saves {
			b.File(fmt.Sprint(i, ".save"), `{"day":1,"name":"A`)
		}
		return testing.AllocsPerRun(1, func() {
			folder, err := Run(t.Context(), b.Workspace, []string{b.Folder}, Job{Depth: Check})
			if err != nil || len(folder.Rows) != saves || folder.Rows[0].Status != StatusDamaged {
				t.Fatalf("%s, %v", folder.Summary(), err)
			}
		}) / float64(saves)
	}
	few, many := perSave(50), perSave(500)
	if many > 1.5*few {
		t.Errorf("%.0f allocations for each of 50 saves, and %.0f for each of 500", few, many)
	}
}

func TestTheGamesBackupsAreOfferedAndLeftAlone(t *testing.T) {
	for _, name := range []string{"slot.es3.bac", "slot.es3.tmp.bak", "slot.es3_", "SLOT.ES3.OLD", "slot.es3.bak2"} {
		t.Run(name, func(t *testing.T) {
			b := editortest.NewDesk(t)
			save := b.File("slot.es3", "")
			b.File(name, `{"day":4}`)
			folder, err := Run(t.Context(), b.Workspace, []string{b.Folder}, Job{Depth: Check})
			b.Must(err)
			if !slices.Equal(folder.Skipped, []Skipped{{Name: name, Reason: skippedScratch}}) {
				t.Errorf("left alone: %v", folder.Skipped)
			}
			found, err := backup.Find(t.Context(), b.Workspace, save, "", store.Options{})
			b.Must(err)
			_, err = backup.Restore(t.Context(), b.Workspace, found, store.Options{})
			b.Must(err)
			b.WantContent(save, `{"day":4}`)
		})
	}
}
