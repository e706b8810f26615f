package editor

import (
	"fmt"
	"strings"
	"testing"
)

func TestRowsRemarkOnQuirksAndLikeness(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff{\"a\":1}":           "byte order mark",
		`{"a":1,"a":2}`:             "(at a)",
		`{"version":1,"coins":250}`: "resembles a save of Coin Quest",
	} {
		b := newBench(t)
		b.file("slot.save", content)
		folder, err := b.RunBatch(t.Context(), []string{b.folder}, Batch{Depth: Check})
		b.must(err)
		if row := folder.Rows[0]; !strings.Contains(row.Remark, want) || row.Failure != nil {
			t.Errorf("%s: the remark is %q, and the failure %v", content, row.Remark, row.Failure)
		}
	}
}

// Listing a folder allocates for each entry, so a listing for each damaged save shows in the count.
func TestCheckingDamagedSavesGrowsWithTheirNumber(t *testing.T) {
	perSave := func(saves int) float64 {
		b := newBench(t)
		for i := range saves {
			b.file(fmt.Sprint(i, ".save"), `{"day":1,"name":"A`)
		}
		return testing.AllocsPerRun(1, func() {
			folder, err := b.RunBatch(t.Context(), []string{b.folder}, Batch{Depth: Check})
			if err != nil || len(folder.Rows) != saves || folder.Rows[0].Status != StatusDamaged {
				t.Fatalf("%s, %v", folder.Summary(), err)
			}
		}) / float64(saves)
	}
	if few, many := perSave(50), perSave(500); many > 1.5*few {
		t.Errorf("%.0f allocations for each of 50 saves, and %.0f for each of 500", few, many)
	}
}
