package doc

import (
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/savewright/savewright/model/parallel"
)

// lookaheadAfter is how much of a container the scanner reads alone before other cores join in.
const lookaheadAfter = 512 << 10

// lookahead lets other cores scan later parts of a large text. A helper cannot know what it starts inside, so it
// guesses at a comma and scans entries from there. What entries follow an offset does not depend on what came
// before, so the main scanner adopts a helper's runs if it arrives at that very offset, and ignores them otherwise.
type lookahead struct {
	started bool
	regions []*region
	halt    *atomic.Bool
}

type region struct {
	start, end int
	found      *parallel.Task[map[int]stretch] // by the offset at which each starts
}

// stretch is consecutive pieces of one container.
type stretch struct {
	pieces []piece
	object bool
	depth  int
	end    int
}

func (l *lookahead) start(text string, from int) {
	halt := new(atomic.Bool)
	l.started = true
	l.halt = halt
	parts := min(runtime.GOMAXPROCS(0), (len(text)-from)/lookaheadAfter)
	for part := 1; part < parts; part++ {
		size := (len(text) - from) / parts
		r := &region{start: from + part*size, end: from + (part+1)*size}
		l.regions = append(l.regions, r)
		r.found = parallel.Start(func() map[int]stretch { return r.scan(text, halt) })
	}
}

func (l *lookahead) stop() {
	if l.halt != nil {
		l.halt.Store(true)
	}
}

// adopt takes over whatever helpers have scanned from offset on, and returns where that ends.
func (s *scanner) adopt(c *cutter, object bool, offset int) int {
	l := &s.ahead
	if !l.started && len(c.pieces) >= lookaheadAfter/runSize {
		l.start(s.text, offset)
	}
	for _, r := range l.regions {
		if offset < r.start {
			break
		}
		if found, ok := r.found.Wait()[offset]; ok && found.object == object && s.depth+found.depth <= MaxDepth {
			c.pieces = append(c.pieces, found.pieces...)
			offset = found.end
		}
	}
	return offset
}

func (r *region) scan(text string, halt *atomic.Bool) map[int]stretch {
	found := map[int]stretch{}
	for i := r.start; i < r.end && !halt.Load(); {
		comma := strings.IndexByte(text[i:r.end], ',')
		if comma < 0 {
			break
		}
		i += comma
		s := scanner{text: text, ahead: lookahead{started: true}}
		object := s.keyAndColon(space(text, i+1)) >= 0
		probed := s.failedAt
		s = scanner{text: text, ahead: lookahead{started: true}}
		c := cutter{start: i, limit: i + runSize, until: r.end + 3*runSize}
		_, end := s.entries(i, object, false, &c)
		for n, p := range c.pieces {
			found[i] = stretch{pieces: c.pieces[n:], object: object, depth: s.deepest, end: c.start}
			i += p.size()
		}
		i = max(i+1, end, s.failedAt, probed)
	}
	return found
}
