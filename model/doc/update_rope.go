package doc

import (
	"runtime"
	"strings"

	"github.com/savewright/savewright/model/parallel"
)

// pieceResult is what an update made of one piece.
type pieceResult struct {
	replacement
	changed  bool
	comments string // left by removed entries, with no entry after them in this piece
	gone     removals
	tallies  Tallies
	err      error
}

func (w *walker) rope(r *rope, path Path) Value {
	var results []pieceResult
	if !path[0].IsWildcard() {
		at := r.locate(path[0])
		if at.matches == 0 {
			return w.appendToRope(r, path)
		}
		results = []pieceResult{{replacement: replacement{at: at.place}}}
		w.ropeEntry(r, &results[0], &at, path)
	} else if wildcardFits(path[0], r.object) {
		results = w.ropeEntries(r, path)
	} else {
		w.blocked(kindOf(r.object), path, 0)
	}
	if w.err != nil {
		return Value{rope: r}
	}
	return r.rebuild(results)
}

func (w *walker) appendToRope(r *rope, path Path) Value {
	whole := Value{rope: r}
	if !canAdd(path[0], r.object, r.count) {
		w.blocked(kindOf(r.object), path, r.count)
		return whole
	}
	last := whole.At(r.count - 1)
	v := w.createEntry(whole, path, marginOf(last.Gap))
	if !v.Exists() {
		return whole
	}
	at := r.placeOf(r.count - 1)
	lead := string(w.Style.appendLead(nil, path[0], last))
	pieces := []piece{*at.piece, entryPiece(lead, v)}
	if !at.large.Exists() && at.size()+v.Size() < shortRunSize {
		pieces = []piece{{text: at.text + lead + v.TypedText(), count: at.count + 1}}
	}
	return Value{rope: r.replace(replacement{at: at, pieces: pieces})}
}

// ropeEntry applies the path to one entry.
func (w *walker) ropeEntry(r *rope, result *pieceResult, at *located, path Path) {
	hasConflict := false
	renames := w.renames
	if len(path) == 1 && w.ConflictKey != nil && r.object {
		other := r.locate(Segment{Key: *w.ConflictKey, Index: -1})
		hasConflict = other.matches > 0 && other.position != at.position
	}
	w.enter(path[0], r.object, at.position)
	if at.large.Exists() {
		w.largeEntry(r, result, path[1:], at.matches > 1, hasConflict)
	} else {
		t := w.newSplicer(at.text)
		w.entry(&t, &at.found, at.position, path[1:], at.matches > 1, hasConflict, &result.gone)
		w.finishRun(&t, r, result)
		edited := result.pieces
		if len(edited) == 1 && len(edited[0].text) > 2*shortRunSize && !edited[0].large.Exists() {
			result.pieces = edited[0].shortRuns(r.object)
		}
	}
	result.noNewKey = len(path) > 1 || w.renames == renames
	w.at = w.at[:len(w.at)-1]
}

func (w *walker) finishRun(t *splicer, r *rope, result *pieceResult) {
	text, changed := w.finish(t)
	result.changed = changed
	if !changed {
		return
	}
	count := result.at.count - result.gone.count
	if result.gone.count > 0 && strings.Contains(text, "/") {
		var e span
		for range count {
			e.next(text, e.end, r.object)
		}
		result.comments = text[e.end:]
		text = text[:e.end]
	}
	var err error
	result.pieces, err = cutRun(text, count, r.object)
	if err != nil {
		w.fail(err)
	}
}

func (w *walker) largeEntry(r *rope, result *pieceResult, rest Path, duplicated, hasConflict bool) {
	var e span
	lead := result.at.text
	changes := w.changes
	v, _ := result.at.readEntry(&e, 0, r.object)
	gap := lead[:e.key]
	if len(rest) > 0 {
		v = w.value(v, rest, marginOf(gap))
	} else {
		action := w.visit(v, marginOf(gap), hasConflict)
		switch action.kind {
		case keep:
		case remove:
			result.gone.add(result.at.first, gap)
			result.comments = comments(gap)
			v = Value{}
		case rename:
			key := w.appendRenamed(nil, action.value.text, lead[e.key:e.keyEnd])
			lead = gap + string(key) + lead[e.keyEnd:]
		default:
			v = w.render(action, v, marginOf(gap))
		}
	}
	result.changed = w.changes > changes
	if result.changed && duplicated {
		w.fail(ErrAmbiguous)
	} else if result.changed && v.Exists() {
		result.pieces = []piece{entryPiece(lead, v)}
	}
}

// ropeEntries applies a wildcard to every piece, on every core if the update allows it.
func (w *walker) ropeEntries(r *rope, path Path) []pieceResult {
	var results []pieceResult
	if w.wanted == nil {
		results = make([]pieceResult, 0, r.pieceCount())
	}
	for at := range r.placesFrom(0) {
		if w.wanted == nil || len(w.at) > 0 || w.wanted(at.first, at.count) {
			results = append(results, pieceResult{replacement: replacement{at: at}})
		}
	}
	duplicates := Value{rope: r}.DuplicateKeys()
	workers := min(runtime.GOMAXPROCS(0), len(results)/16)
	if !w.Parallel || workers < 2 {
		for i := 0; i < len(results) && w.err == nil; i++ {
			w.piece(r, &results[i], path, duplicates)
		}
		return results
	}
	// A piece that was started is always finished, so the first error in file order is among the results.
	parallel.Each(workers, len(results), func(worker, i int) bool {
		own := newWalker(&w.Update, w.at)
		defer own.release()
		own.Parallel = false
		own.match.Worker = worker
		own.match.Part = w.match.Part + 1 + i
		own.piece(r, &results[i], path, duplicates)
		results[i].tallies = own.tallies
		results[i].err = own.err
		return own.err == nil
	})
	w.match.Part += len(results) + 1
	for i := 0; i < len(results) && w.err == nil; i++ {
		w.addTallies(&results[i].tallies)
		w.err = results[i].err
	}
	return results
}

func (w *walker) piece(r *rope, result *pieceResult, path Path, duplicates Duplicates) {
	if w.Context != nil && w.Context.Err() != nil {
		w.err = w.Context.Err()
		return
	}
	at := result.at
	if !at.large.Exists() {
		t := w.newSplicer(at.text)
		w.every(&t, 0, at.first, path, duplicates, &result.gone)
		w.finishRun(&t, r, result)
		return
	}
	e := Value{rope: r}.At(at.first)
	if duplicates.Hides(e) {
		return
	}
	w.at = append(w.at, e.Segment())
	w.largeEntry(r, result, path[1:], duplicates.Has(e), false)
	w.at = w.at[:len(w.at)-1]
}

// rebuild returns the container with its changed pieces replaced, and mends the gaps that removals left.
func (r *rope) rebuild(results []pieceResult) Value {
	changes := make([]replacement, 0, len(results))
	var first removals
	stranded := map[int][]string{} // comments of removed entries, by the position of the entry after them
	removed := 0
	for i := range results {
		result := &results[i]
		if !result.changed {
			continue
		}
		changes = append(changes, result.replacement)
		if result.gone.first {
			first = result.gone
		}
		removed += result.gone.count
		if result.comments != "" {
			next := result.at.first + result.at.count - removed
			stranded[next] = append(stranded[next], result.comments)
		}
	}
	if len(changes) == 0 {
		return Value{rope: r}
	}
	edited := r.replace(changes...)
	for next, comments := range stranded {
		edited = edited.withLead(next, func(text string) string { return strings.Join(comments, "") + text })
	}
	if first.first {
		edited = edited.withLead(0, func(text string) string { return withoutLeadingComma(text, first.firstGap) })
	}
	if edited.count == 0 {
		return Value{text: Value{rope: edited}.TypedText()}
	}
	return Value{rope: edited}
}

// withLead rewrites the text of the piece that starts with the entry at position, or else the closing.
func (r *rope) withLead(position int, rewrite func(string) string) *rope {
	if position >= r.count {
		return &rope{ropeNode: r.ropeNode, object: r.object, closing: rewrite(r.closing)}
	}
	at := r.placeOf(position)
	edited := *at.piece
	edited.text = rewrite(edited.text)
	return r.replace(replacement{at: at, pieces: []piece{edited}, noNewKey: true})
}
