package overview

import (
	"maps"
	"slices"
)

// releaser is a view that can let go of its part of the save, since Fyne's caches keep widgets for a while.
type releaser interface{ release() }

// keyed keeps views from one drawing to the next. A drawing takes those that it needs, and then sweeps.
type keyed[T releaser] struct {
	kept, taken map[viewKey]T
	counts      map[string]int
}

type viewKey struct {
	name       string
	occurrence int // two rows may have one name
}

func (k *keyed[T]) take(name string, create func() T) T {
	if k.taken == nil {
		k.taken = map[viewKey]T{}
		k.counts = map[string]int{}
	}
	key := viewKey{name: name, occurrence: k.counts[name]}
	k.counts[name]++
	view, found := k.kept[key]
	if !found {
		view = create()
	}
	delete(k.kept, key)
	k.taken[key] = view
	return view
}

// sweep releases the views that this drawing did not take.
func (k *keyed[T]) sweep() {
	for _, view := range k.kept {
		view.release()
	}
	k.kept = k.taken
	k.taken = nil
}

func (k *keyed[T]) all() []T { return slices.Collect(maps.Values(k.kept)) }
