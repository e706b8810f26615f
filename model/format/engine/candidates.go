package engine

import (
	"hash/maphash"

	"github.com/savewright/savewright/model/doc"
)

// candidates are some containers of a file, to be told apart by their entries.
type candidates struct {
	stored  []Stored
	holders map[uint64][]int // for the hash of an entry, the first few that have it
}

// mostHolders keeps a search from growing with the number of candidates. A commoner entry tells little anyway.
const mostHolders = 8

// closestTo returns the one that has most of a container's entries.
func (c *candidates) closestTo(container doc.Value) Stored {
	if c.holders == nil {
		c.index()
	}
	votes := map[int]int{}
	best := 0
	for hash := range entryHashes(container) {
		if len(c.holders[hash]) > mostHolders {
			continue
		}
		for _, i := range c.holders[hash] {
			votes[i]++
			if votes[i] > votes[best] || votes[i] == votes[best] && i < best {
				best = i
			}
		}
	}
	return c.stored[best]
}

func (c *candidates) index() {
	c.holders = map[uint64][]int{}
	for i, s := range c.stored {
		for hash := range entryHashes(s.Value) {
			if len(c.holders[hash]) <= mostHolders {
				c.holders[hash] = append(c.holders[hash], i)
			}
		}
	}
}

func entryHashes(container doc.Value) map[uint64]bool {
	hashes := map[uint64]bool{}
	for _, g := range groupsOf(container, false) {
		for i := range g.count() {
			hashes[maphash.String(keySeed, g.key)^g.item(i).Hash(keySeed)] = true
		}
	}
	return hashes
}

func countShared(a, b doc.Value) (count int) {
	inA := entryHashes(a)
	for hash := range entryHashes(b) {
		if inA[hash] {
			count++
		}
	}
	return count
}
