package align

import (
	"slices"
	"testing"
)

func TestGreedy(t *testing.T) {
	for _, c := range []struct {
		old, edited string
		want        []int
	}{
		{"abc", "axc", []int{0, 1, 2}},
		{"abc", "ac", []int{0, 2}},
		{"abc", "x", []int{2}},
		{"ac", "abc", []int{0, None, 1}},
		{"a", "ab", []int{0, None}},
		{"", "a", []int{None}},
		{"a", "", nil},
	} {
		differ := func(i, j int) bool { return c.old[i] != c.edited[j] }
		if got := Greedy(len(c.old), len(c.edited), differ, differ); !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: got %v, want %v", c.old, c.edited, got, c.want)
		}
	}
}

func TestByKeyPairsRepeatsInOrder(t *testing.T) {
	got := ByKey([]byte("abac"), []byte("caaax"))
	if want := []int{3, 0, 2, None, None}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUniqueSkipsRepeatsAndItemsWithoutAHash(t *testing.T) {
	var got [][2]int
	Unique(NewIndex([]uint64{1, 2, 2, 3, 0, 4}), NewIndex([]uint64{4, 0, 3, 3, 2, 1}), func(i, j int) {
		got = append(got, [2]int{i, j})
	})
	if want := [][2]int{{5, 0}, {0, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLongestRising(t *testing.T) {
	got := LongestRising([]int32{4, 0, None, 1, 3})
	if want := []int32{1, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
