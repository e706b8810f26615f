package engine

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// group is the entries of a container that go together: a list's items, a repeated key's values, or one member.
type group struct {
	key   string
	value doc.Value
	items *doc.Reader // nil for one member
	first int         // how many entries the groups before it hold
}

func (g *group) count() int {
	if g.items == nil {
		return 1
	}
	return g.items.Len()
}

func (g *group) item(i int) doc.Value {
	if g.items == nil {
		return g.value
	}
	return g.items.At(i).Value
}

func (g *group) list(start, end int) doc.Value {
	items := make([]doc.Value, end-start)
	for i := range items {
		items[i] = g.item(start + i)
	}
	return doc.List(items...)
}

// groupsOf divides a container. If untypedRepeat is set, a list without a type is the values of a repeated key.
func groupsOf(v doc.Value, untypedRepeat bool) []group {
	if v.Kind() == doc.Array {
		return []group{{value: v, items: v.Reader()}}
	}
	var groups []group
	first := 0
	for e := range v.Entries {
		g := group{key: e.Key(), value: e.Value, first: first}
		if name := e.Value.Type(); e.Value.Kind() == doc.Array && (name == doc.Repeats || name == "" && untypedRepeat) {
			g.items = e.Value.Reader()
		}
		groups = append(groups, g)
		first += g.count()
	}
	return groups
}

// none is the number of an entry or group that is not there.
const none = -1

// step is one entry to write. Old entries are numbered through all their groups.
type step struct {
	group, item int32
	origin      int32 // the old entry that it is, or none
	neighbour   int32 // an old entry near it, or none
	isSame      bool  // it is known to be as it was
	slot        int32 // its place in a file whose order is not the document's
}

// plan pairs a container's entries with those that it had.
type plan struct {
	file      *File
	groups    []group
	oldGroups []group
	oldSpans  []int32
	isModel   bool // the old entries are another container's, and only show how to lay these out
	steps     []step

	isRearranged bool // the order of the old entries is not this container's

	comments map[int32]string // of removed entries, by the old entry that they now come before
	orphans  string
}

func (e *Entry) paired() *plan {
	if e.plan != nil {
		return e.plan
	}
	p := &plan{file: e.write.File}
	before := e.Old
	if !before.Exists() && e.Like.Key == e.Key {
		before = e.Like
	}
	p.isModel = !e.Old.Exists() || before.Value.Type() != e.Value.Type()
	if before.Value.Kind() == e.Value.Kind() && p.file.spans[before.span].size > 1 {
		p.oldSpans = slices.Collect(p.file.children(before.span))
		p.oldGroups = groupsOf(before.Value, false)
	}
	p.groups = groupsOf(e.Value, p.file.info.ListsRepeat)
	p.isRearranged = !e.isArrangedAs(before)
	p.pair()
	if p.isRearranged {
		p.followArrangement(e.Value)
	} else {
		p.keepFileOrder()
	}
	if !p.isModel {
		p.keepComments()
	}
	e.plan = p
	return p
}

func (p *plan) pair() {
	neighbour := min(0, len(p.oldSpans)-1)
	p.steps = make([]step, 0, len(p.oldSpans)+1)
	isInterleaved := p.isInterleaved()
	for n, old := range pairGroups(p.oldGroups, p.groups, isInterleaved) {
		g := &p.groups[n]
		var items pairing
		if old != none {
			items = pairItems(&p.oldGroups[old], g, isInterleaved)
			neighbour = p.oldGroups[old].first
		}
		for item := range g.count() {
			s := step{group: int32(n), item: int32(item), origin: none}
			if old != none && items.origins[item] != none {
				neighbour = p.oldGroups[old].first + int(items.origins[item])
				s.origin = int32(neighbour)
				s.isSame = item < items.start || item >= items.end
			}
			s.neighbour = int32(neighbour)
			p.steps = append(p.steps, s)
		}
	}
}

func (p *plan) start(old int32) int32 { return p.file.spans[p.oldSpans[old]].start }

// inFileOrder returns the numbers of the old entries in the order that the file has them.
func (p *plan) inFileOrder() []int32 {
	order := make([]int32, len(p.oldSpans))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(p.start(a), p.start(b)) })
	return order
}

// isInterleaved reports whether the file has the old entries in another order than the document.
func (p *plan) isInterleaved() bool {
	byStart := func(a, b int32) int { return cmp.Compare(p.file.spans[a].start, p.file.spans[b].start) }
	return !slices.IsSortedFunc(p.oldSpans, byStart)
}

// keepFileOrder has each group's entries fill the places that they had.
// A new one goes beside its neighbour, and a new group last.
func (p *plan) keepFileOrder() {
	if !p.isInterleaved() {
		return
	}
	rest := p.steps
	for i := range p.groups {
		steps := rest[:p.groups[i].count()]
		rest = rest[len(steps):]
		var places []int32
		for _, s := range steps {
			if s.origin != none {
				places = append(places, s.origin)
			}
		}
		slices.Sort(places)
		slot := int32(math.MaxInt32)
		if len(places) > 0 {
			slot = p.start(places[0])
		}
		for n := range steps {
			if steps[n].origin != none {
				slot = p.start(places[0])
				places = places[1:]
			}
			steps[n].slot = slot
		}
	}
	p.sortBySlot()
}

// keepComments hands the comments before each removed entry on to the next entry that stays.
func (p *plan) keepComments() {
	stays := make([]bool, len(p.oldSpans))
	for _, s := range p.steps {
		if s.origin != none {
			stays[s.origin] = true
		}
	}
	if !slices.Contains(stays, false) {
		return
	}
	p.comments = map[int32]string{}
	var pending strings.Builder
	var emptyGap string // of the entry before, if that was removed
	for _, old := range p.inFileOrder() {
		gap := Stored{file: p.file, span: p.oldSpans[old]}.Gap()
		if startsWithComment(gap) { // it was on the removed entry's line, and must not join an earlier one
			pending.WriteString(emptyGap)
		}
		emptyGap = ""
		switch {
		case stays[old] && pending.Len() > 0:
			p.comments[old] = pending.String()
			pending.Reset()
		case stays[old]:
		case strings.TrimSpace(gap) == "":
			emptyGap = gap
		default:
			pending.WriteString(gap)
		}
	}
	p.orphans = pending.String()
}

func startsWithComment(gap string) bool {
	firstLine, _, _ := strings.Cut(gap, "\n")
	return strings.TrimSpace(firstLine) != ""
}

func (p *plan) stored(old int32) Stored {
	if old == none {
		return Stored{}
	}
	after := sort.Search(len(p.oldGroups), func(i int) bool { return p.oldGroups[i].first > int(old) })
	g := &p.oldGroups[after-1]
	position := int(old) - g.first
	return Stored{Key: g.key, Value: g.item(position), Position: position, file: p.file, span: p.oldSpans[old]}
}

func (p *plan) entry(s step) Entry {
	g := &p.groups[s.group]
	e := Entry{Key: g.key, Value: g.item(int(s.item)), Position: int(s.item), listed: g.items != nil}
	if s.origin == none || p.isModel {
		e.Like = p.stored(s.neighbour)
		e.Gap = Margin(e.Like.Gap())
		if e.Like.Key == e.Key {
			e.Value = e.Value.TypedLike(e.Like.Value).ArrangedLike(e.Value)
		}
		return e
	}
	e.Old = p.stored(s.origin)
	e.Value = e.Value.TypedLike(e.Old.Value)
	e.Gap = JoinGaps(p.comments[s.origin], e.Old.Gap())
	return e
}

// JoinGaps puts comments before a gap, with no empty line between them.
func JoinGaps(comments, gap string) string {
	if comments != "" && strings.HasPrefix(strings.TrimLeft(gap, "\r"), "\n") {
		return strings.TrimSuffix(comments, Margin(comments)) + gap
	}
	return comments + gap
}
