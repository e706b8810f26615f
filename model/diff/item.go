package diff

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// How surely a key names the item that holds it.
const (
	noID = iota
	foreignID
	nameID
	properID
)

// keysLookedAt keeps an item that is a huge table from being searched for a name.
const keysLookedAt = 200

func idRank(key string) int {
	plain := strings.TrimLeft(strings.TrimPrefix(key, "m_"), "_$@")
	is := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return len(word) == len(plain) && strings.EqualFold(word, plain)
		})
	}
	switch {
	case is("id", "guid", "uuid", "uid", "key", "instanceid", "uniqueid", "instance_id", "unique_id"):
		return properID
	case is("name", "title", "label", "slug", "displayname", "display_name"):
		return nameID
	}
	for _, suffix := range [...]string{
		"Id", "ID", "_id", "Guid", "_guid", "Uid", "_uid", "Key", "_key", "Name", "_name",
	} {
		if strings.HasSuffix(key, suffix) {
			return foreignID
		}
	}
	return noID
}

// IsIDKey reports whether a key looks like one that names an item: id, guid, name, itemId and the like.
func IsIDKey(key string) bool { return idRank(key) != noID }

// idMembers yields the members of an item that may name it.
func idMembers(item doc.Value) func(yield func(string, doc.Value) bool) {
	return func(yield func(string, doc.Value) bool) {
		item = item.Opened()
		if item.Kind() != doc.Object {
			return
		}
		for e := range item.Entries {
			named := e.Value.Kind() == doc.String && e.Value.Size() > 2 || e.Value.Kind() == doc.Number
			if e.Position == keysLookedAt || named && IsIDKey(e.Key()) && !yield(e.Key(), e.Value) {
				return
			}
		}
	}
}

// Label returns the name of a list's item, else its id, else "". It is the save's own text, decoded and not shortened.
func Label(item doc.Value) (label string) {
	best := noID
	for key, value := range idMembers(item) {
		rank := idRank(key)
		if rank == nameID {
			return value.Text()
		}
		if rank > best {
			label = value.Text()
			best = rank
		}
	}
	return label
}

// sharedIDKeys returns the keys that may name both items, the surest first.
func sharedIDKeys(a, b doc.Value) (keys []string) {
	for key := range idMembers(a) {
		if firstMember(b, key).Exists() {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys, func(x, y string) int { return idRank(y) - idRank(x) })
	return keys[:min(len(keys), 3)]
}

// firstMember does not read on for a duplicate of the key, since an id only guides the pairing.
func firstMember(item doc.Value, key string) doc.Value {
	item = item.Opened()
	if item.Kind() == doc.Object {
		for e := range item.Entries {
			if e.Key() == key {
				return e.Value
			}
		}
	}
	return doc.Value{}
}

// likeness counts the keys or positions that two containers share, apart from one key, and those with equal values.
func likeness(a, b doc.Value, except string) (equal, shared int) {
	a, b = a.Opened(), b.Opened()
	if !a.IsContainer() || a.Kind() != b.Kind() {
		return 0, 0
	}
	p := pairing{before: a.Reader(), after: b.Reader()}
	if a.Kind() == doc.Object {
		p.pairMembers()
	}
	for j := range min(p.after.Len(), keysLookedAt) {
		x := p.before.At(p.partner(j))
		y := p.after.At(j)
		if x.Value.Exists() && (except == "" || x.Key() != except) {
			shared++
			if x.Value == y.Value || fingerprint(x.Value, nil, 2) == fingerprint(y.Value, nil, 2) {
				equal++
			}
		}
	}
	return equal, shared
}

// fingerprintDepth keeps deep nesting from being read once for each level. Items that differ only below it are
// paired as if equal, and then compared in full like any pair.
const fingerprintDepth = 8

// fingerprint is the same for values that read the same, and 0 only for the missing value.
func fingerprint(v doc.Value, ignore patterns, depth int) uint64 {
	v = v.Opened()
	sum := uint64(v.Kind())
	switch {
	case !v.Exists():
		return 0
	case v.Kind() == doc.Number:
		return numberFingerprint(v)
	case !v.IsContainer():
		return mix(sum, hashText(v.Text()))
	case depth == 0:
		return sum
	}
	for e := range v.Entries {
		below := ignore.below(e, e)
		if below.ignored() {
			continue
		}
		child := fingerprint(e.Value, below, depth-1)
		if e.RawKey == "" {
			sum = mix(sum, child)
		} else {
			sum += mix(hashText(e.Key()), child)
		}
	}
	return mix(sum, 0)
}

func numberFingerprint(v doc.Value) uint64 {
	if n, ok := v.Int(); ok {
		return mix(0, uint64(n))
	}
	f, _ := v.Float()
	switch {
	case f == math.Trunc(f) && math.Abs(f) < math.MaxInt64:
		return mix(0, uint64(int64(f)))
	case v.IsInteger():
		return hashText(v.Raw())
	default:
		return mix(1, math.Float64bits(f))
	}
}

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) | 1 }
