package store

import (
	"hash/crc32"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// KeySample is a sorted sample of the hashes of a save's top-level keys. It tells, with no profile, whether two files
// are of one kind.
type KeySample []uint32

// A sample is small, so that a table can keep one for each of its saves.
const (
	keysRead = 4096
	keysKept = 256
)

// SampleKeys samples the keys of an object, or those of a list's first item.
func SampleKeys(root doc.Value) KeySample {
	if root.Kind() == doc.Array {
		root = root.At(0).Value
	}
	var keys KeySample
	root.Entries(func(e doc.Entry) bool {
		keys = append(keys, crc32.ChecksumIEEE([]byte(e.Key())))
		return len(keys) < keysRead
	})
	slices.Sort(keys)
	return slices.Clone(keys[:min(len(keys), keysKept)])
}

// Alike reports whether two files have most of their keys in common.
func (s KeySample) Alike(other KeySample) bool {
	shared := 0
	for _, key := range s {
		if _, found := slices.BinarySearch(other, key); found {
			shared++
		}
	}
	all := len(s) + len(other)
	return all == 0 || 4*shared > all
}
