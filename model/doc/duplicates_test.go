package doc

import "testing"

func TestDuplicatesLeadToEachEntry(t *testing.T) {
	object := mustParse(t, `{"a":1,"b":2,"\u0061":3}`).Root
	duplicates := object.DuplicateKeys()
	for e := range object.Entries {
		if got := object.Get(Path{duplicates.Segment(e)}); got != e.Value {
			t.Errorf("the segment of entry %d leads to %s", e.Position, got.Raw())
		}
		if duplicates.Has(e) != (e.Position != 1) || duplicates.Hides(e) != (e.Position == 0) {
			t.Errorf("entry %d: Has is %v and Hides is %v", e.Position, duplicates.Has(e), duplicates.Hides(e))
		}
	}
}
