package disk

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestHiddenIsKept(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	name, err := systemPath(opened.Path)
	w.must(err)
	w.must(windows.SetFileAttributes(name, windows.FILE_ATTRIBUTE_HIDDEN))
	w.write(edit(opened, "new"))
	attributes, err := windows.GetFileAttributes(name)
	w.must(err)
	if attributes&windows.FILE_ATTRIBUTE_HIDDEN == 0 {
		t.Errorf("the attributes are %#x", attributes)
	}
}

func TestTheGameCanRenameWhatWeAreReading(t *testing.T) {
	w := newWorld(t)
	path := w.put("slot.save", "old").Path
	file, err := openForReading(path)
	w.must(err)
	defer file.Close()
	w.must(os.Rename(path, path+".bak"))
}

func TestAGameThatHoldsAndWritesItsSaveKeepsIt(t *testing.T) {
	w := newWorld(t)
	opened := w.put("slot.save", "old")
	game, err := os.OpenFile(opened.Path, os.O_RDWR, 0)
	w.must(err)
	keepSystem(t)
	system.rename = func(from, to string) error {
		err := rename(from, to)
		if to == opened.Path {
			_, _ = game.WriteString("won")
			_ = game.Close()
		}
		return err
	}
	if err := w.try(edit(opened, "new")); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
	w.wantText(opened.Path, "won")
}

func TestKnownFolders(t *testing.T) {
	for _, name := range []string{"Documents", "SavedGames", "LocalLow"} {
		if KnownFolder(name) == "" {
			t.Errorf("%s is not known", name)
		}
	}
}
