// Package note holds what Savewright tells a user about a save: a Note says what a change did to a value, and a
// Problem says what is wrong with one. It also follows paths through the moves that notes record.
package note

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// Kind says how far a changed value can be trusted.
type Kind string

// The kinds. The last four are lossy.
const (
	Exact         Kind = "exact"
	Derived       Kind = "derived"
	Defaulted     Kind = "defaulted"
	Reconstructed Kind = "reconstructed"
	Replaced      Kind = "replaced"
	Lost          Kind = "lost"
	Undeclared    Kind = "undeclared"
)

// Lossy reports whether something was invented or discarded.
func (k Kind) Lossy() bool { return k != Exact && k != Derived && k != Defaulted }

// Note is what one change did, over all the values that it matched. The change is a call of a verb, or a repair.
type Note struct {
	Kind    Kind     `json:"kind"`
	Path    doc.Path `json:"path"`           // from the document's root, with wildcards; empty if it has no place
	From    doc.Path `json:"from,omitempty"` // of a move or copy
	Moved   bool     `json:"moved,omitempty"`
	First   doc.Path `json:"first"` // the first value that it applies to
	Count   int      `json:"count"`
	Why     string   `json:"why,omitempty"`
	Confirm bool     `json:"confirm,omitempty"` // it must be accepted before the write
	Step    string   `json:"step,omitempty"`
	Where   string   `json:"where,omitempty"` // file and line of the call

	// Lossy folds the Shared notes of a step that have the same kind and reason into one. Also has the others' paths.
	Shared bool       `json:"-"`
	Also   []doc.Path `json:"also,omitempty"`
}

// Lossy returns the notes about something invented or discarded, which are those that a user must see.
func Lossy(notes []Note) []Note {
	var lossy []Note
	for _, n := range notes {
		if !n.Kind.Lossy() {
			continue
		}
		i := -1
		if n.Shared {
			i = slices.IndexFunc(lossy, n.sharesReason)
		}
		if i < 0 {
			lossy = append(lossy, n)
			continue
		}
		first := &lossy[i]
		first.Also = slices.Concat(first.Also, []doc.Path{n.Path}, n.Also)
		first.Count += n.Count
		first.Confirm = first.Confirm || n.Confirm
	}
	return lossy
}

func (n Note) sharesReason(other Note) bool {
	return other.Shared && other.Step == n.Step && other.Kind == n.Kind && other.Why == n.Why
}
