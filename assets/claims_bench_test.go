package assets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
)

// BenchmarkRecognise shows what more profiles add to opening another game's save.
func BenchmarkRecognise(b *testing.B) {
	profile := builtIn(b, "cataclysm-dda")
	for _, keys := range []int{50, 1_000_000} {
		var text strings.Builder
		for i := range keys {
			fmt.Fprintf(&text, `,"key%d":{"n":%d}`, i, i)
		}
		for _, profiles := range []int{1, 16, 64, 256} {
			b.Run(fmt.Sprintf("keys=%d/profiles=%d", keys, profiles), func(b *testing.B) {
				o := store.Opener{Profiles: slices.Repeat([]*migrate.Profile{profile}, profiles)}
				for b.Loop() {
					b.StopTimer()
					d := parse("{" + text.String()[1:] + "}") // anew, since a document remembers its searches
					b.StartTimer()
					o.Recognise(b.Context(), "slot.json", d)
				}
			})
		}
	}
}
