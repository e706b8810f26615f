package disk

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const scratchPrefix = "savewright-scratch-"

// Scratch is a private folder in the system's temporary folder. A lock beside it shows that its process is alive,
// so that the next process to need one can remove what a killed one left.
type Scratch struct {
	Dir  string
	lock *flock.Flock
}

// The temporary folder can be large, so a process lists it only once.
var clearScratchesOnce = sync.OnceFunc(clearAbandonedScratches)

// NewScratch makes an empty folder. The caller must Remove it.
func NewScratch() (*Scratch, error) {
	clearScratchesOnce()
	// A try fails only if another process takes the new lock for an abandoned one in the instant before we hold it.
	for range 10 {
		dir := filepath.Join(os.TempDir(), scratchPrefix+rand.Text())
		lock, err := tryLock(dir + lockSuffix)
		if err != nil {
			return nil, err
		}
		if lock == nil {
			continue
		}
		scratch := &Scratch{Dir: dir, lock: lock}
		if err := os.Mkdir(dir, 0o700); err != nil {
			scratch.Remove()
			return nil, err
		}
		return scratch, nil
	}
	return nil, errors.New("no file can be locked in the temporary folder")
}

// Remove deletes the folder and all in it. If that fails, the lock's file stays so that a later process tries again.
func (s *Scratch) Remove() {
	if err := os.RemoveAll(s.Dir); err != nil {
		_ = s.lock.Unlock()
		return
	}
	removeLock(s.lock)
}

func clearAbandonedScratches() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		name, isLock := strings.CutSuffix(entry.Name(), lockSuffix)
		if !isLock || !strings.HasPrefix(name, scratchPrefix) || !entry.Type().IsRegular() {
			continue
		}
		dir := filepath.Join(os.TempDir(), name)
		if lock, _ := tryLock(dir + lockSuffix); lock != nil {
			abandoned := Scratch{Dir: dir, lock: lock}
			abandoned.Remove()
		}
	}
}
