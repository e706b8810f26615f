package engine

import (
	"cmp"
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
	alike := e.write.origins().byArrangement[arrangement]
	if alike == nil {
		return
	}
	entries := entryHashes(e.Value)
	origin, shared := alike.closestTo(entries)
	if e.isArrangedAs(e.Old) && countShared(entryHashes(e.Old.Value), entries) >= shared {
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

// storeLikeItsSource is for a new object that has been filled from an old one, entry by entry. It takes that one's type
// and arrangement, where those matter: for keys that repeat, and for keys of digits.
func (e *Entry) storeLikeItsSource() {
	if e.wasEmptyObject() {
		e.Value = e.Value.WithType("")
	}
	if e.Value.Kind() != doc.Object || e.Value.HasSuffix() || e.write.Doc.Style.Types == nil {
		return
	}
	groups := groupsOf(e.Value, false)
	matters := func(g group) bool { return g.count() > 1 && len(groups) > 1 || doc.Key(g.key).Index >= 0 }
	if !slices.ContainsFunc(groups, matters) || e.keepsMostEntries() || len(e.write.origins().sources.stored) == 0 {
		return
	}
	entries := entryHashes(e.Value)
	if source, shared := e.write.origins().sources.closestTo(entries); 2*shared >= len(entries) {
		e.Value = e.Value.TypedLike(source.Value)
		e.plan = nil
	}
}

// wasEmptyObject reports whether an object is getting its first members, and has no type that says what their keys are.
func (e *Entry) wasEmptyObject() bool {
	wasEmpty := e.Value.Type() == doc.Either || e.Old.Exists() && !e.Old.Value.At(0).Value.Exists()
	return wasEmpty && doc.IsVague(e.Value.Type()) && e.Value.Kind() == doc.Object && e.Value.Len() > 0
}

// keepsMostEntries tells an edited object from a new one. A root has no suffix to do that, and the search for a source
// reads the whole file.
func (e *Entry) keepsMostEntries() bool {
	p := e.paired()
	kept := 0
	for _, s := range p.steps {
		if s.origin != none {
			kept++
		}
	}
	return !p.isModel && 2*kept > len(p.steps)
}

// origins are the old containers that a moved or new one may have come from.
type origins struct {
	byArrangement map[string]*candidates
	sources       candidates // the objects that have an arrangement, or a type that says what their keys are
}

func (w *write) origins() *origins {
	if w.found == nil {
		w.found = &origins{byArrangement: map[string]*candidates{}}
		w.found.gather(w.root(w.Doc.Root, w))
	}
	return w.found
}

func (o *origins) gather(parent *Entry) {
	for e := range parent.Entries {
		if !e.Value.IsContainer() || !e.Old.Exists() {
			continue
		}
		arrangement, _ := e.Value.Arrangement()
		if arrangement != "" {
			alike := cmp.Or(o.byArrangement[arrangement], new(candidates))
			alike.stored = append(alike.stored, e.Old)
			o.byArrangement[arrangement] = alike
		}
		if e.Value.Kind() == doc.Object && (arrangement != "" || e.write.codec.Type(e.Value.Type()).DigitKeys != "") {
			o.sources.stored = append(o.sources.stored, e.Old)
		}
		o.gather(e)
	}
}
