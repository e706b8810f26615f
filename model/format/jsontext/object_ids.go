package jsontext

import (
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap/blob"
)

// idScheme is how an engine gives each object an id, and writes a reference where the same object occurs again.
type idScheme struct {
	idKey string
	hint  string // a text that every id and reference has
	// reference returns the id that an entry refers to.
	reference      func(doc.Entry) (id int64, ok bool)
	spellReference func(id int64) doc.Value
}

var rpgMakerIDs = idScheme{
	idKey: "@c",
	hint:  `"@`,
	reference: func(e doc.Entry) (int64, bool) {
		id, ok := e.Value.Int()
		return id, ok && e.Key() == "@r"
	},
	spellReference: doc.Int,
}

func hasObjectIDs(root doc.Value) bool {
	return mentionsEarly(root, `"`+rpgMakerIDs.idKey+`"`) && root.Member(rpgMakerIDs.idKey).IsInteger()
}

// marker is one id or reference.
type marker struct {
	path  doc.Path // of its member
	id    int64
	isRef bool
}

// markers returns the ids and references in a value, in file order.
func (s idScheme) markers(v doc.Value, at doc.Path, found []marker) []marker {
	for e := range v.Entries {
		if id, ok := e.Value.Int(); ok && e.Key() == s.idKey {
			found = append(found, marker{path: at.Join(e.Segment()), id: id})
		} else if id, ok := s.reference(e); ok {
			found = append(found, marker{path: at.Join(e.Segment()), id: id, isRef: true})
		} else if e.Value.IsContainer() && (e.Value.Size() > blob.HeadSize || strings.Contains(e.Value.Raw(), s.hint)) {
			found = s.markers(e.Value, append(at, e.Segment()), found)
		}
	}
	return found
}

// holders returns, for each id, the places that hold it.
func holders(all []marker) map[int64][]doc.Path {
	byID := map[int64][]doc.Path{}
	for _, m := range all {
		if !m.isRef {
			byID[m.id] = append(byID[m.id], m.path)
		}
	}
	return byID
}

// rules gives a copied object a fresh id, and refuses a reference whose object was deleted.
// What was already wrong in the original is the game's own doing, and is left.
func (s idScheme) rules(original doc.Value) func(doc.Document) (doc.Document, error) {
	return func(d doc.Document) (doc.Document, error) {
		before := holders(s.markers(original, nil, nil))
		all := s.markers(d.Root, nil, nil)
		after := holders(all)
		var highest int64
		for _, m := range all {
			highest = max(highest, m.id)
			if m.isRef && after[m.id] == nil && before[m.id] != nil {
				const why = "%s refers to object %d, which was at %s and is gone; change or delete that reference too"
				return d, codec.CannotHold(why, parentOf(m.path), m.id, parentOf(before[m.id][0]))
			}
		}
		fresh := map[string]int64{} // by the path of the copy's id
		keepers := map[int64]doc.Path{}
		for _, m := range all {
			if m.isRef || len(after[m.id]) <= max(len(before[m.id]), 1) {
				continue
			}
			if keepers[m.id] == nil {
				keepers[m.id] = keeper(d.Root, after[m.id], original, before[m.id])
			}
			if !slices.Equal(m.path, keepers[m.id]) {
				highest++
				fresh[m.path.String()] = highest
			}
		}
		var changes []doc.Change
		for _, m := range all {
			if keepers[m.id] == nil {
				continue
			}
			// A reference inside a copy goes to the copy's own object.
			if id, isCopy := fresh[nearest(after[m.id], m.path, keepers[m.id]).String()]; isCopy {
				value := doc.Int(id)
				if m.isRef {
					value = s.spellReference(id)
				}
				changes = append(changes, doc.Change{Path: m.path, Action: doc.Verbatim(value)})
			}
		}
		root, err := doc.Batch(d.Root, changes, &d.Style, d.Style.Margin())
		return d.With(root), err
	}
}

// keeper picks which of several objects with one id is the original: one that is unchanged, and then one in the
// original's place.
func keeper(root doc.Value, places []doc.Path, original doc.Value, was []doc.Path) doc.Path {
	if len(was) == 0 {
		return places[0]
	}
	object := original.Get(parentOf(was[0]))
	unchanged := slices.DeleteFunc(slices.Clone(places), func(p doc.Path) bool {
		return !doc.Equal(root.Get(parentOf(p)), object)
	})
	if len(unchanged) > 0 {
		places = unchanged
	}
	return nearest(places, was[0], places[0])
}

// nearest returns the path that starts most like another, and on a tie the preferred one.
func nearest(paths []doc.Path, to, preferred doc.Path) doc.Path {
	best := preferred
	for _, path := range paths {
		if sharedLength(path, to) > sharedLength(best, to) {
			best = path
		}
	}
	return best
}

func sharedLength(a, b doc.Path) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func parentOf(path doc.Path) doc.Path { return path[:len(path)-1] }
