package disk

import (
	"io/fs"
	"os"
	"testing"
)

func TestOtherLinks(t *testing.T) {
	w := newWorld(t)
	path := w.put("slot.save", "old").Path
	if got := OtherLinks(path) + OtherLinks(w.dir) + OtherLinks(path+"-gone"); got != 0 {
		t.Errorf("%d links where there are none", got)
	}
	w.must(os.Link(path, path+"2"))
	if got := OtherLinks(path); got != 1 {
		t.Errorf("%d other links, want 1", got)
	}
}

func TestAPlaceholderIsPlain(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{0o644: true, fs.ModeIrregular: true, fs.ModeNamedPipe: false} {
		if IsPlain(mode) != want {
			t.Errorf("IsPlain(%v) is %v", mode, !want)
		}
	}
}
