package doc

import (
	"hash/maphash"
	"math/bits"
	"sync/atomic"
)

var keySeed = maphash.MakeSeed()

func hashKey(key string) uint64 { return maphash.String(keySeed, key) }

// bloom is a Bloom filter of keys' hashes, at two to four bytes a key.
type bloom []uint64

func newBloom(keys int) bloom { return make(bloom, 1<<bits.Len(uint(keys/4))) }

// slot picks a word by the high half of a hash, and five of its bits by the low half.
func (b bloom) slot(hash uint64) (word *uint64, mask uint64) {
	word = &b[(hash>>32)&uint64(len(b)-1)]
	for range 5 {
		mask |= 1 << (hash & 63)
		hash >>= 6
	}
	return word, mask
}

func (b bloom) add(hash uint64) {
	word, mask := b.slot(hash)
	*word |= mask
}

func (b bloom) mayHold(hash uint64) bool {
	word, mask := b.slot(hash)
	return *word&mask == mask
}

// keyFilter lets a lookup skip the parts of a large object that lack the key. Filling it reads every key, so that
// waits until there have been enough lookups to pay for it. See BenchmarkLargeObject/lookup.
type keyFilter struct {
	filled atomic.Pointer[bloom]
	asked  atomic.Int32
}

func (f *keyFilter) inherit(from *keyFilter) {
	f.filled.Store(from.filled.Load())
	f.asked.Store(from.asked.Load())
}

// mayHold answers true to the first unfiltered lookups. After them it has fill add all the keys, and asks the filter.
func (f *keyFilter) mayHold(hash uint64, keys, unfiltered int, fill func(bloom)) bool {
	filter := f.filled.Load()
	if filter == nil {
		if int(f.asked.Add(1)) <= unfiltered {
			return true
		}
		filter = new(newBloom(keys))
		fill(*filter)
		f.filled.Store(filter)
	}
	return filter.mayHold(hash)
}

func (p *piece) mayHold(hash uint64) bool { return p.keys.mayHold(hash, p.count, 2, p.addKeysTo) }

func (n *ropeNode) mayHold(hash uint64) bool {
	return n.keys.mayHold(hash, n.count, 2+n.count/8, n.addKeysTo)
}

func (n *ropeNode) addKeysTo(filter bloom) {
	for at := range n.placesFrom(0) {
		at.addKeysTo(filter)
	}
}

func (p *piece) addKeysTo(filter bloom) {
	var e span
	for range p.count {
		p.readEntry(&e, e.end, true)
		filter.add(hashKey(decodeKey(p.text[e.key:e.keyEnd])))
	}
}
