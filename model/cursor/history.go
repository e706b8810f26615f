package cursor

import (
	"slices"
	"sort"

	"github.com/savewright/savewright/model/doc"
)

// history is a tree of the places where values were removed or replaced. It counts elements by their original
// index: the one they would have if none had been removed, which never changes.
type history struct {
	below                 map[doc.Segment]*history
	removed               []int // original indexes, sorted
	replacedAt, droppedAt int
}

type event struct {
	path    doc.Path
	removal bool
}

func (h *history) isEmpty() bool { return h.below == nil }

// remember records the events of one write, whose paths are all from before it.
func (s *session) remember(events []event) {
	if len(events) == 0 {
		return
	}
	s.clock++
	for i := range events {
		events[i].path = s.history.originalPath(events[i].path)
	}
	for _, e := range events {
		parent, h := &s.history, &s.history
		for _, segment := range e.path {
			parent = h
			if h.below == nil {
				h.below = map[doc.Segment]*history{}
			}
			h = parent.below[segment]
			if h == nil {
				h = new(history)
				parent.below[segment] = h
			}
		}
		h.replacedAt = s.clock
		if !e.removal {
			continue
		}
		h.droppedAt = s.clock
		if last := e.path[len(e.path)-1]; last.IsIndex() {
			at, _ := slices.BinarySearch(parent.removed, last.Index)
			parent.removed = slices.Insert(parent.removed, at, last.Index)
		}
	}
}

func (h *history) originalPath(path doc.Path) doc.Path {
	path = slices.Clone(path)
	for i := 0; i < len(path) && h != nil; i++ {
		index := path[i].Index
		if path[i].IsIndex() {
			path[i] = doc.Index(index + sort.Search(len(h.removed), func(n int) bool { return h.removed[n]-n > index }))
		}
		h = h.below[path[i]]
	}
	return path
}

// current returns where the value with an original path is now, or false if it went after the given time.
func (h *history) current(originalPath doc.Path, since int) (doc.Path, bool) {
	path := slices.Clone(originalPath)
	for i := 0; i < len(path) && h != nil; i++ {
		if h.replacedAt > since {
			return path, false
		}
		if path[i].IsIndex() {
			before, _ := slices.BinarySearch(h.removed, path[i].Index)
			path[i] = doc.Index(path[i].Index - before)
		}
		h = h.below[originalPath[i]]
	}
	return path, h == nil || h.droppedAt <= since
}
