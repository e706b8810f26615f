package editor

import (
	"strings"
	"testing"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/repair"
)

func TestASalvageIsCalledIncompleteAndRanksBelowItsFilling(t *testing.T) {
	b := newBench(t)
	donor := b.sample("current")
	r, err := b.Rescue(t.Context(), b.file("cut.save", b.content(donor)[:700]), Options{}, donor)
	b.must(err)
	filled, salvage := r.Offers[0], r.Offers[1]
	if !filled.FromDonor || salvage.ID != repair.Salvage {
		t.Fatalf("%s, then %s", filled.ID, salvage.ID)
	}
	if p := salvage.Problems[0]; !strings.Contains(p.Message, "Gear is incomplete") || strings.Contains(p.Advice, "version") {
		t.Errorf("%+v", p)
	}
}

func TestARecoveredValueIsNeverExplainedAsLost(t *testing.T) {
	b := newBench(t)
	r, err := b.Rescue(t.Context(), "../testdata/beasty/truncated.save", Options{})
	b.must(err)
	added := 0
	for _, offer := range r.Offers {
		b.must(Diff(r.Readable, offer.Document, nil).Changes(t.Context(), func(row *diff.Node) bool {
			if row.Kind == diff.Added {
				added++
			}
			if e := Explain(row, offer.Notes); e != nil && e.Kind == migrate.Lost {
				t.Errorf("%s: %s is explained by %q", offer.ID, row.Path(), e.Why)
			}
			return true
		}))
	}
	if added == 0 {
		t.Error("no offer recovers a value")
	}
}
