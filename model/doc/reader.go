package doc

import "sort"

// Reader reads a container's entries in any order, each in constant time once its run has been read.
// It is for one goroutine.
type Reader struct {
	object  bool
	count   int
	runs    []readerRun
	current int // the run that was read last

	// These spare a small container any further allocation. See BenchmarkCounts/entities/renamed in package diff.
	onlyRun   [1]readerRun
	onlyPiece piece
	fewStarts [12]int32
}

type readerRun struct {
	*piece
	first  int
	starts []int32 // of each entry's gap, then the end of the last entry
}

// Reader returns a reader of the value's entries. A value that is no container has none.
func (v Value) Reader() *Reader {
	r := &Reader{object: v.Kind() == Object}
	if v.rope != nil {
		r.count = v.rope.count
		for at := range v.rope.placesFrom(0) {
			r.runs = append(r.runs, readerRun{piece: at.piece, first: at.first})
		}
	} else if v.IsContainer() {
		starts := entryStarts(r.fewStarts[:0], v.text, 1, r.object)
		r.count = len(starts) - 1
		r.onlyPiece = piece{text: v.text[:starts[r.count]], count: r.count}
		r.onlyRun[0] = readerRun{piece: &r.onlyPiece, starts: starts}
		r.runs = r.onlyRun[:]
	}
	return r
}

func entryStarts(starts []int32, text string, i int, object bool) []int32 {
	var e span
	for ; e.next(text, i, object); i = e.end {
		starts = append(starts, int32(i))
	}
	return append(starts, int32(i))
}

// Len returns the number of entries.
func (r *Reader) Len() int { return r.count }

func (r *Reader) seek(position int) *readerRun {
	if run := &r.runs[r.current]; position < run.first || position >= run.first+run.count {
		r.current = sort.Search(len(r.runs), func(i int) bool { return r.runs[i].first > position }) - 1
	}
	run := &r.runs[r.current]
	if run.starts == nil && !run.large.Exists() {
		run.starts = entryStarts(make([]int32, 0, run.count+1), run.text, 0, r.object)
	}
	return run
}

// At returns the entry at a position; its Value is missing if there is none.
func (r *Reader) At(position int) Entry {
	if position < 0 || position >= r.count {
		return Entry{}
	}
	run := r.seek(position)
	var e span
	if run.starts == nil {
		e.open(run.text, 0, r.object)
		return e.entry(run.text, position, run.large)
	}
	e.open(run.text, int(run.starts[position-run.first]), r.object)
	end := run.starts[position-run.first+1]
	return e.entry(run.text, position, Value{text: run.text[e.value:end]})
}

// Common counts the consecutive entries, from position i here and j in other and at most limit, whose keys and values
// have the same text. Runs are compared whole, and shared ones are not read. So that nothing is read once for each
// level above it, an entry that is a large container counts only if it is shared.
func (r *Reader) Common(i int, other *Reader, j, limit int) (n int) {
	limit = min(limit, r.count-i, other.count-j)
	for n < limit {
		a, b := r.At(i+n), other.At(j+n)
		if a.RawKey != b.RawKey || a.Value != b.Value {
			return n
		}
		n++
		x, y := r.mark(i+n), other.mark(j+n)
		if x.left == 0 || y.left == 0 {
			n += skipCommonRuns(x, y, limit-n)
		}
	}
	return max(limit, 0)
}

// mark is a place between two entries: the rest of one run, and the runs after it.
type mark struct {
	text  string
	left  int // entries in text
	later []readerRun
}

// mark returns the place before position, whose predecessor has just been read.
func (r *Reader) mark(position int) mark {
	run := &r.runs[r.current]
	m := mark{left: run.first + run.count - position, later: r.runs[r.current+1:]}
	if m.left > 0 {
		m.text = run.text[run.starts[position-run.first]:]
	}
	return m
}

// fill moves on to the next run once this one is used up, and reports whether there is text to compare.
func (m *mark) fill() bool {
	if m.left == 0 && len(m.later) > 0 && !m.later[0].large.Exists() {
		*m = mark{text: m.later[0].text, left: m.later[0].count, later: m.later[1:]}
	}
	return m.left > 0
}

// skipCommonRuns counts equal entries by comparing the text of whole runs. It need not scan them: where one side's run
// ends, equal text ends an entry on the other side too. See BenchmarkCounts/entities/few in package diff.
func skipCommonRuns(x, y mark, limit int) (n int) {
	for n < limit && x.fill() && y.fill() {
		if len(x.text) > len(y.text) {
			x, y = y, x
		}
		size := len(x.text)
		tokenGoesOn := bare[byteAt(y.text, size)] || byteAt(y.text, size) == '<' // as when 12 meets 123
		if tokenGoesOn || x.text != y.text[:size] {
			break
		}
		n += x.left
		y.text = y.text[size:]
		y.left -= x.left
		x.left = 0
	}
	return n
}
