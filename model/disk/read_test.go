package disk

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestEverySizeRoundTrips(t *testing.T) {
	w := newWorld(t)
	for _, size := range []int{0, 1, chunkSize, chunkSize + 1, readPiece, 2*readPiece + 1} {
		data := noise(size)
		written := w.write(File{Path: filepath.Join(w.dir, "slot.save"), Content: Bytes(data)}).Snapshot
		opened, err := Read(t.Context(), written.Path)
		w.must(err)
		if !bytes.Equal(opened.Data, data) || opened.Changed() || written.Changed() {
			t.Fatalf("%d bytes did not round-trip", size)
		}
		if size > 0 {
			data[size-1]++
			w.put("slot.save", string(data))
			if !opened.Changed() || !written.Changed() {
				t.Fatalf("a change to the last of %d bytes went unseen", size)
			}
		}
	}
}

func TestReadRefusals(t *testing.T) {
	w := newWorld(t)
	huge := w.put("huge", "").Path
	w.must(os.Truncate(huge, MaxSize+1))
	for path, want := range map[string]error{w.dir: ErrNotAFile, huge: ErrTooLarge, huge + "r": fs.ErrNotExist} {
		if _, err := Read(t.Context(), path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}
