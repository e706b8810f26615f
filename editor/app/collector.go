package app

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector lets the heap grow between collections by about 32 MB, or once it is large by a fifth, and by up to
// two fifths if there is much to trace. A small save is then done before the first collection. A large one is mostly
// text, which costs nothing to trace, so collecting early is faster than touching fresh memory.
func PaceCollector() {
	const leastHeadroom = 32 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	var again func(struct{})
	pace := func(percent uint64) {
		debug.SetGCPercent(int(min(percent, 400)))
		runtime.AddCleanup(new([64]byte), again, struct{}{}) // runs after the next collection
	}
	again = func(struct{}) {
		metrics.Read(samples)
		live := max(samples[0].Value.Uint64(), 1)
		traced := samples[1].Value.Uint64()
		pace(100 * max(leastHeadroom, live/5+min(traced, live/5)) / live)
	}
	pace(400)
}
