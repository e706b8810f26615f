package main

import (
	"os"
	"runtime/debug"
)

// fitMemoryTo tunes the collector for one save. A large one is mostly text, which costs nothing to collect, so
// collecting early is faster than touching fresh memory. A small one is done before collecting would pay.
func fitMemoryTo(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() > 16<<20 {
		debug.SetGCPercent(25)
	}
}
