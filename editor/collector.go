package editor

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector lets the heap grow by about 32 MB between collections, or by 30% once it is large.
// A small save is then done before the first collection. A large one is mostly text, which costs nothing to
// trace, so collecting early is faster than touching fresh memory.
func PaceCollector() {
	const headroom = 32 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var again func(struct{})
	pace := func(percent uint64) {
		debug.SetGCPercent(int(min(max(percent, 30), 400)))
		runtime.AddCleanup(new([64]byte), again, struct{}{}) // runs after the next collection
	}
	again = func(struct{}) {
		metrics.Read(live)
		pace(100 * headroom / max(live[0].Value.Uint64(), 1))
	}
	pace(400)
}
