package disk

import (
	"runtime"
	"sync"
)

var preparing sync.Once

// PrepareHeap makes the next size bytes of fresh heap cheap to touch, before work that will fill them.
// Go leaves its heap in small pages, and faulting those in is a fifth of a large migration. Advice given to an
// untouched buffer stays on its addresses once it is collected. Only the first large call does anything.
func PrepareHeap(size int) {
	if runtime.GOOS == "linux" && size >= 16*readPiece {
		preparing.Do(func() {
			adviseHugePages(make([]byte, size))
			runtime.GC()
		})
	}
}
