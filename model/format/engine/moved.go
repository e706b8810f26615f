package engine

import (
	"hash/maphash"
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// findOrigin gives a container with an arrangement the old entry that it came from, wherever in the file that is.
// Written from it, the container keeps its comments, and each entry that is left keeps its place.
func (e *Entry) findOrigin() {
	arrangement, _ := e.Value.Arrangement()
	if arrangement == "" || e.isArrangedAs(e.Old) && !e.paired().losesAnItem() {
		return
	}
	alike := e.write.arranged()[arrangement]
	if alike == nil {
		return
	}
	origin := alike.closestTo(e.Value)
	if e.isArrangedAs(e.Old) && countShared(e.Old.Value, e.Value) >= countShared(origin.Value, e.Value) {
		return
	}
	if origin.Value.Kind() == e.Value.Kind() {
		e.Old = origin
		e.plan = nil
	}
}

func (e *Entry) isArrangedAs(s Stored) bool { return doc.SameArrangement(e.Value, s.Value) }

// losesAnItem reports whether a key that repeated has fewer values now. Which of its places is then left empty depends
// on the old values.
func (p *plan) losesAnItem() bool {
	counts := map[string]int{}
	for _, g := range p.groups {
		counts[g.key] = g.count()
	}
	return slices.ContainsFunc(p.oldGroups, func(old group) bool {
		return 0 < counts[old.key] && counts[old.key] < old.count()
	})
}

// arranged returns the file's containers by their arrangements.
func (w *write) arranged() map[string]*lookalikes {
	if w.byArrangement == nil {
		w.byArrangement = map[string]*lookalikes{}
		w.gatherArranged(w.root(w.Doc.Root, w))
	}
	return w.byArrangement
}

func (w *write) gatherArranged(parent *Entry) {
	for e := range parent.Entries {
		if !e.Value.IsContainer() || !e.Old.Exists() {
			continue
		}
		if arrangement, _ := e.Value.Arrangement(); arrangement != "" {
			if w.byArrangement[arrangement] == nil {
				w.byArrangement[arrangement] = new(lookalikes)
			}
			alike := w.byArrangement[arrangement]
			alike.stored = append(alike.stored, e.Old)
		}
		w.gatherArranged(e)
	}
}

// lookalikes are the containers of a file that have one arrangement, and so differ only in their values.
type lookalikes struct {
	stored  []Stored
	holders map[uint64][]int // for the hash of an entry, the first few that have it
}

// mostHolders keeps a search from growing with the number of lookalikes. A commoner entry tells little anyway.
const mostHolders = 8

// closestTo returns the one that has most of a container's entries.
func (l *lookalikes) closestTo(container doc.Value) Stored {
	if l.holders == nil {
		l.index()
	}
	votes := map[int]int{}
	best := 0
	for hash := range entryHashes(container) {
		if len(l.holders[hash]) > mostHolders {
			continue
		}
		for _, i := range l.holders[hash] {
			votes[i]++
			if votes[i] > votes[best] || votes[i] == votes[best] && i < best {
				best = i
			}
		}
	}
	return l.stored[best]
}

func (l *lookalikes) index() {
	l.holders = map[uint64][]int{}
	for i, s := range l.stored {
		for hash := range entryHashes(s.Value) {
			if len(l.holders[hash]) <= mostHolders {
				l.holders[hash] = append(l.holders[hash], i)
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
