// Package diff compares two documents by structure, and reads and writes JSON Patch.
//
// [Compare] returns the root of a tree of [Node], whose children are worked out only when they are asked for.
// Members are matched by key; the items of a list by id, else by content, else by position. JSON held in strings is
// compared as JSON. Spacing and comments are no difference. Nodes may be used from several goroutines.
package diff

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Kind says what happened to a value.
type Kind uint8

// The kinds.
const (
	Same      Kind = iota
	Added          // only After exists
	Removed        // only Before exists
	Changed        // replaced by another value
	Inside         // a container with differences below it
	Moved          // renamed, put elsewhere, or out of order in its list
	Respelled      // the same number or text in other characters
	Reordered      // an object that reads the same, with its keys in another order
)

func (k Kind) String() string {
	return [...]string{
		"same", "added", "removed", "changed", "changed inside", "moved", "respelled", "keys reordered",
	}[k]
}

// MarshalText makes a kind its name in JSON output.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// Options adjust a comparison.
type Options struct {
	Moves  note.Moves // in the order they happened, so they chain, also through renamed parents
	Ignore []doc.Path // patterns; what they match on either side counts as unchanged
}

// Node is one row of a diff: a value, or a span of unchanged entries. Its fields are read-only.
type Node struct {
	Kind      Kind
	Content   Kind // how Before and After compare; it differs from Kind only for a move
	Cosmetic  bool // it differs, but only in spelling or key order, here or below
	MovedAway bool // a Moved row that marks where a value was; the row where it arrived has After and the children

	Before, After doc.Value // missing on a side that lacks the value, and in a span of several entries

	Count                   int // 1, or more for a span of Same entries: see Unfold
	BeforeIndex, AfterIndex int // position in the parent on each side, or -1; of a span, its first entry's
	Row                     int // position among the parent's children
	Parent                  *Node

	comparison *comparison
	ignore     patterns
	at         cursor   // where the parent's pass stood at this row
	beforeKey  string   // as spelled
	afterKey   string   // as spelled
	elsewhere  doc.Path // the other end of a Move

	mutex      sync.Mutex
	pages      *pages
	duplicates [2]atomic.Pointer[doc.Duplicates] // by side
}

// comparison is what all nodes of one diff share.
type comparison struct {
	moves    *moves
	outcomes sync.Map
}

// Compare returns the root of the diff. It reads up to the first real difference.
func Compare(before, after doc.Value, options Options) *Node {
	root := &Node{
		Before:      before,
		After:       after,
		Count:       1,
		BeforeIndex: none,
		AfterIndex:  none,
		comparison:  &comparison{moves: newMoves(options.Moves)},
		ignore:      options.Ignore,
	}
	root.setOutcome(root.comparison.compare(before, after, root.ignore, 0))
	return root
}

func (n *Node) setOutcome(v outcome) {
	n.Kind = v.kind
	n.Content = v.kind
	n.Cosmetic = v.cosmetic
}

// Differs reports whether a game would read something else here or below.
func (n *Node) Differs() bool { return n.Kind != Same && !n.Cosmetic }

// IsSpan reports whether the node stands for several unchanged entries.
func (n *Node) IsSpan() bool { return n.Count > 1 }

// Value returns After, or Before if there is none.
func (n *Node) Value() doc.Value {
	if n.After.Exists() {
		return n.After
	}
	return n.Before
}

// Expandable reports whether the node has children.
func (n *Node) Expandable() bool {
	if n.Content == Inside || n.Content == Reordered {
		return true
	}
	if n.MovedAway || n.Content == Changed || n.Content == Respelled {
		return false
	}
	return n.Value().Opened().At(0).Value.Exists()
}

// Segment returns the key or index that the row has in its parent: the one after, if it has one. The root has none.
func (n *Node) Segment() doc.Segment {
	if n.AfterIndex >= 0 {
		return doc.Entry{Position: n.AfterIndex, RawKey: n.afterKey}.Segment()
	}
	return doc.Entry{Position: n.BeforeIndex, RawKey: n.beforeKey}.Segment()
}

// BeforePath returns where the value was, or nil if it was added.
func (n *Node) BeforePath() doc.Path { return n.path(beforeSide) }

// AfterPath returns where the value is, or nil if it was removed.
func (n *Node) AfterPath() doc.Path { return n.path(afterSide) }

// Path returns the row's own place: AfterPath, or BeforePath for a value that was removed or has left.
func (n *Node) Path() doc.Path {
	if n.AfterIndex < 0 {
		return n.BeforePath()
	}
	return n.AfterPath()
}

// Field is a hash of the row's path without its indexes, so it is shared by the same field of a list's items.
func (n *Node) Field() (hash uint64) {
	for ; n.Parent != nil; n = n.Parent {
		hash = mix(hash, hashText(cmp.Or(n.afterKey, n.beforeKey)))
	}
	return hash
}

// MovedFrom returns where a value that arrived here came from, or nil.
func (n *Node) MovedFrom() doc.Path {
	if n.Kind != Moved || n.MovedAway {
		return nil
	}
	return n.BeforePath()
}

// MovedTo returns where a value that left here went, or nil.
func (n *Node) MovedTo() doc.Path {
	if !n.MovedAway {
		return nil
	}
	return n.elsewhere
}

type side uint8

const (
	beforeSide side = iota
	afterSide
)

func (s side) other() side { return 1 - s }

// entry returns the node as an entry of its parent on one side.
func (n *Node) entry(s side) doc.Entry {
	if s == beforeSide {
		return doc.Entry{Position: n.BeforeIndex, RawKey: n.beforeKey, Value: n.Before}
	}
	return doc.Entry{Position: n.AfterIndex, RawKey: n.afterKey, Value: n.After}
}

func (n *Node) path(s side) doc.Path {
	e := n.entry(s)
	switch {
	case n.Parent == nil:
		return nil
	case e.Position < 0:
		return slices.Clone(n.elsewhere)
	}
	segment := doc.Index(e.Position)
	if e.RawKey != "" {
		segment = n.Parent.duplicateKeys(s).Segment(e)
	}
	return append(n.Parent.path(s), segment)
}

func (n *Node) duplicateKeys(s side) doc.Duplicates {
	known := n.duplicates[s].Load()
	if known == nil {
		known = new(n.entry(s).Value.Opened().DuplicateKeys())
		n.duplicates[s].Store(known)
	}
	return *known
}
