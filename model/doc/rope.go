package doc

import (
	"iter"
	"slices"
	"sync"
)

// fanOut is the number of pieces or children that a node starts with. It splits at twice as many.
const fanOut = 16

// rope is a large container: pieces of its text in order, in a tree. An edit copies one path down that tree.
type rope struct {
	*ropeNode
	object  bool
	closing string // from the end of the last entry through the bracket

	findingDuplicates sync.Once
	duplicates        Duplicates
}

// ropeNode holds either pieces or children.
type ropeNode struct {
	pieces       []piece
	children     []*ropeNode
	count, bytes int
	keys         keyFilter
}

func newRope(object bool, pieces []piece, closing string) *rope {
	return ropeOf(object, appendLeaves(nil, object, pieces), closing)
}

func ropeOf(object bool, level []*ropeNode, closing string) *rope {
	for len(level) > 1 {
		level = appendBranches(nil, level)
	}
	if len(level) == 0 {
		level = []*ropeNode{{}}
	}
	return &rope{ropeNode: level[0], object: object, closing: closing}
}

func (r *rope) size() int { return 1 + r.bytes + len(r.closing) }

// nodeGroups splits the items of one level into a group for each node.
func nodeGroups[T piece | *ropeNode](items []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		if 0 < len(items) && len(items) < 2*fanOut {
			yield(items)
			return
		}
		for group := range slices.Chunk(items, fanOut) {
			if !yield(slices.Clone(group)) { // or one live node would keep the text of all the others
				return
			}
		}
	}
}

func appendLeaves(level []*ropeNode, object bool, pieces []piece) []*ropeNode {
	for group := range nodeGroups(pieces) {
		n := &ropeNode{pieces: group}
		for i := range group {
			p := &group[i]
			n.count += p.count
			n.bytes += p.size()
			if object && p.keys == nil {
				p.keys = new(keyFilter)
			}
		}
		level = append(level, n)
	}
	return level
}

func appendBranches(level, children []*ropeNode) []*ropeNode {
	for group := range nodeGroups(children) {
		n := &ropeNode{children: group}
		for _, child := range group {
			n.count += child.count
			n.bytes += child.bytes
		}
		level = append(level, n)
	}
	return level
}

func (n *ropeNode) pieceCount() int {
	count := len(n.pieces)
	for _, child := range n.children {
		count += child.pieceCount()
	}
	return count
}

// place is a piece and the position of its first entry in the container.
type place struct {
	*piece
	first int
}

// placesFrom yields the pieces from the one that holds the entry at position on.
func (n *ropeNode) placesFrom(position int) func(yield func(place) bool) {
	return func(yield func(place) bool) { n.places(0, position, yield) }
}

func (n *ropeNode) places(first, position int, yield func(place) bool) bool {
	for _, child := range n.children {
		if first+child.count > position && !child.places(first, position, yield) {
			return false
		}
		first += child.count
	}
	for i := range n.pieces {
		p := &n.pieces[i]
		if first+p.count > position && !yield(place{piece: p, first: first}) {
			return false
		}
		first += p.count
	}
	return true
}

func (n *ropeNode) placeOf(position int) place {
	for at := range n.placesFrom(position) {
		return at
	}
	return place{}
}

// replacement stands in for one piece.
type replacement struct {
	at       place
	pieces   []piece
	noNewKey bool // so the key filters above it stay good
}

// replace returns the rope with some pieces replaced. The replacements are in order.
func (r *rope) replace(changes ...replacement) *rope {
	return ropeOf(r.object, r.appendReplaced(nil, r.object, 0, changes), r.closing)
}

// appendReplaced appends what becomes of a node, which holds all of changes: none, one or several of its height.
func (n *ropeNode) appendReplaced(level []*ropeNode, object bool, first int, changes []replacement) []*ropeNode {
	start := len(level)
	noNewKey := len(changes) == 1 && changes[0].noNewKey
	if n.children == nil {
		pieces := make([]piece, 0, len(n.pieces)+1)
		for i := range n.pieces {
			if len(changes) > 0 && changes[0].at.first == first {
				pieces = append(pieces, changes[0].pieces...)
				changes = changes[1:]
			} else {
				pieces = append(pieces, n.pieces[i])
			}
			first += n.pieces[i].count
		}
		level = appendLeaves(level, object, pieces)
	} else {
		children := make([]*ropeNode, 0, len(n.children)+1)
		for _, child := range n.children {
			inside := 0
			for inside < len(changes) && changes[inside].at.first < first+child.count {
				inside++
			}
			if inside == 0 {
				children = append(children, child)
			} else {
				children = child.appendReplaced(children, object, first, changes[:inside])
			}
			changes = changes[inside:]
			first += child.count
		}
		level = appendBranches(level, children)
	}
	if noNewKey && len(level) == start+1 {
		level[start].keys.inherit(&n.keys)
	}
	return level
}
