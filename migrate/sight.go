package migrate

import (
	"math"

	"github.com/savewright/savewright/model/doc"
)

// never is the time of what has not happened. Time is the number of problems that a check has reported.
const never = math.MaxInt

// sight is when a check first looked at a place in a document, and at each place below it.
type sight struct {
	glanced int // at anything here or below
	read    int // the whole value
	below   map[string]*sight

	lastIndex  int
	outOfOrder bool // it did not look at the items from first to last
}

// wildcardName stands for a wildcard in sight.below.
const wildcardName = "\x00"

func newSight(now int) *sight { return &sight{glanced: now, read: never} }

// glance records that the check asked whether there is a value at a path, and returns that place.
func (s *sight) glance(path doc.Path, now int) *sight {
	for _, segment := range path {
		name := segment.Name()
		if segment.IsWildcard() {
			name = wildcardName
		}
		if s.below[name] == nil {
			s.add(name, segment.Index, now)
		}
		s = s.below[name]
	}
	return s
}

func (s *sight) add(name string, index, now int) {
	if s.below == nil {
		s.below = map[string]*sight{}
	}
	s.below[name] = newSight(now)
	if index >= 0 {
		s.outOfOrder = s.outOfOrder || index < s.lastIndex
		s.lastIndex = index
	}
}

// firstAffected returns when the check first looked at anything that a write at a path may change.
func (s *sight) firstAffected(path doc.Path) int {
	if s == nil {
		return never
	}
	if len(path) == 0 || path[0].IsWildcard() {
		return s.glanced
	}
	named := s.below[path[0].Name()]
	mayShiftItems := len(path) == 1 && path[0].Index >= 0
	if mayShiftItems && (named == nil || s.outOfOrder) {
		return s.glanced
	}
	return min(s.read, named.firstAffected(path[1:]), s.below[wildcardName].firstAffected(path[1:]))
}

// watch follows one check as it runs. It leaves out count, keys and paths_to, with which a check finds what to loop
// over: ApplyAlike learns that its fixes mattered to those when later problems go missing.
type watch struct {
	*sight
	reported int
}

// glanceAt tells the script's watch, if it has one, of the call's path. It returns that place, or else nil.
func (c *call) glanceAt() *sight {
	w := c.script.watch
	if w == nil {
		return nil
	}
	return w.glance(c.place(c.to.path), w.reported)
}

// readAt is glanceAt for a call that gives the script the whole value.
func (c *call) readAt() {
	if place := c.glanceAt(); place != nil {
		place.read = min(place.read, c.script.watch.reported)
	}
}
