package disk

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
)

func BenchmarkRead100MB(b *testing.B) {
	path := newWorld(b).put("slot.save", string(noise(100e6))).Path
	for b.Loop() {
		b.StopTimer()
		debug.FreeOSMemory() // a new process has no pages yet either
		b.StartTimer()
		if _, err := Read(b.Context(), path); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for name, size := range map[string]int{"50KB": 50e3, "100MB": 100e6} {
		data := noise(size)
		b.Run(name+"/new", func(b *testing.B) {
			w := newWorld(b)
			for path := filepath.Join(w.dir, "slot.save"); b.Loop(); {
				w.write(File{Path: path, Content: Bytes(data)})
				b.StopTimer()
				w.must(os.Remove(path))
				b.StartTimer()
			}
		})
		b.Run(name+"/replace", func(b *testing.B) {
			w := newWorld(b)
			for opened := w.put("slot.save", string(data)); b.Loop(); {
				data[0]++
				opened = w.write(File{Path: opened.Path, Expected: opened, Content: Bytes(data)}).Snapshot
			}
		})
	}
}
