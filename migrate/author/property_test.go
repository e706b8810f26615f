package author

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "3")
	_ = flag.Set("rapid.checks", "300")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func drawMembers(t *rapid.T, depth int) string {
	keys := rapid.SliceOfNDistinct(
		rapid.SampledFrom([]string{"id", "hp", "max_hp", "type", "#", `a.\"b\n`, "", "7"}), 1, 4, rapid.ID,
	).Draw(t, "keys")
	return strings.Join(each(keys, func(key string) string { return `"` + key + `":` + drawValue(t, depth) }), ",")
}

func drawValue(t *rapid.T, depth int) string {
	kind := rapid.IntRange(0, 3).Draw(t, "kind")
	switch {
	case depth == 0 || kind < 2:
		return rapid.SampledFrom([]string{
			"0", "1", "125", "0.75", "null", "true", `"x\"\\"`, "[]", "{}", "9007199254740993",
		}).Draw(t, "plain")
	case kind == 2:
		return "{" + drawMembers(t, depth-1) + "}"
	}
	return "[" + drawValue(t, depth-1) + "," + drawValue(t, depth-1) + "]"
}

func TestEveryDraftRunsAndDeclaresItsLosses(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before, after := versioned("1", drawMembers(r, 3)), versioned("2", drawMembers(r, 3))
		draft := must(DraftStep(t.Context(), Request{Before: before, After: after}))
		if draft.Fixture.Save == "" || strings.Contains(strings.Join(draft.Fixture.Notes, " "), "undeclared") {
			r.Fatalf(
				"%s to %s by %s: %v %v",
				before.Text(),
				after.Text(),
				brief(draft.Rules),
				draft.Remarks,
				draft.Fixture.Notes,
			)
		}
	})
}

func TestFixRepeatsAnyEdits(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before := versioned("1", drawMembers(r, 3))
		after := versioned("1", `"edited":1,`+drawMembers(r, 3))
		draft, err := FixFromEdits(t.Context(), Request{Before: before, After: after})
		if err != nil || !doc.Equal(draft.Result.Root, after.Root) {
			r.Fatalf("%s to %s: %v, %+v", before.Text(), after.Text(), err, draft)
		}
	})
}
