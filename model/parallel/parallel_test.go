package parallel

import (
	"strings"
	"sync/atomic"
	"testing"
)

func TestEachVisitsEveryItemOnce(t *testing.T) {
	visits := make([]int, 1000)
	Each(4, len(visits), func(_, item int) bool {
		visits[item]++
		return true
	})
	for item, n := range visits {
		if n != 1 {
			t.Fatalf("item %d was visited %d times", item, n)
		}
	}
}

func TestEachFinishesTheItemsBeforeTheOneThatStopsIt(t *testing.T) {
	var before atomic.Int64
	Each(4, 1000, func(_, item int) bool {
		if item < 100 {
			before.Add(1)
		}
		return item < 100
	})
	if before.Load() != 100 {
		t.Errorf("%d of the first 100 items ran", before.Load())
	}
}

func explode(int, int) bool { panic("boom") }

func TestAPanicReachesTheCallerWithItsOwnStack(t *testing.T) {
	defer func() {
		value, stack := Cause(recover())
		if value != "boom" || !strings.Contains(string(stack), "explode") {
			t.Errorf("got %v\n%s", value, stack)
		}
	}()
	Start(func() bool {
		Each(2, 10, explode)
		return true
	}).Wait()
}
