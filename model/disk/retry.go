package disk

import (
	"fmt"
	"time"
)

// busyWait is how long a virus scanner, an indexer or the game may hold a file.
var busyWait = 2 * time.Second

// retry calls try until it gives anything but a temporary error, or busyWait is over.
func retry(temporary func(error) bool, try func() error) error {
	deadline := time.Now().Add(busyWait)
	for {
		err := try()
		if !temporary(err) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%w (%s)", ErrLocked, err.Error())
		}
		time.Sleep(20 * time.Millisecond)
	}
}
