package engine

import (
	"hash/maphash"

	"github.com/savewright/savewright/model/doc"
)

// candidates are some containers of a file, to be told apart by their entries.
type candidates struct {
	stored  []Stored
	holders map[uint64][]int        // for the hash of an entry, the first few that have it
	hashes  map[int]map[uint64]bool // of the entries of each that has been the closest
}

// mostHolders keeps a search from growing with the number of candidates. A commoner entry tells little anyway.
const mostHolders = 8

// closestTo returns the one that has most of some entries, and how many of them it has.
func (c *candidates) closestTo(entries map[uint64]bool) (closest Stored, shared int) {
	if c.holders == nil {
		c.index()
	}
	votes := map[int]int{}
	best := 0
	for hash := range entries {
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
	if c.hashes[best] == nil {
		c.hashes[best] = entryHashes(c.stored[best].Value)
	}
	return c.stored[best], countShared(c.hashes[best], entries)
}

func (c *candidates) index() {
	c.holders = map[uint64][]int{}
	c.hashes = map[int]map[uint64]bool{}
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

func countShared(old, entries map[uint64]bool) (count int) {
	for hash := range entries {
		if old[hash] {
			count++
		}
	}
	return count
}
