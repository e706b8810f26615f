package diff

import (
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
			if e.Position == keysLookedAt {
				return
			}
			mayBeID := e.Value.Kind() == doc.String && e.Value.Size() > 2 || e.Value.Kind() == doc.Number
			if !mayBeID || !IsIDKey(e.Key()) {
				continue
			}
			if !yield(e.Key(), e.Value) {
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
