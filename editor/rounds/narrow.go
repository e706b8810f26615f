package rounds

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/doc"
)

// mostListed bounds the candidates that are given with their paths.
const mostListed = 200

// Narrowing is the numbers that fit every answer so far. It never changes.
type Narrowing struct {
	Answers []string    `json:"answers"`
	Round   int         `json:"round"` // of the last answer, which the next is compared with
	Count   int         `json:"count"`
	Listed  []Candidate `json:"candidates"` // the first, in file order

	document doc.Document
	places   placeSet
}

// Candidate is a number that fits.
type Candidate struct {
	Path  doc.Path `json:"path"`
	Value string   `json:"value"`
}

// Narrow applies an answer to the latest round. It is about the time since the answer before it, or with no earlier
// narrowing, since the round before.
func (r *Recorder) Narrow(ctx context.Context, earlier *Narrowing, answer Answer) (*Narrowing, error) {
	r.mu.Lock()
	kept := r.rounds
	before, latest := r.before, r.latest
	r.mu.Unlock()
	if len(kept) == 0 {
		return nil, failure.Inputf("there is no round yet")
	}
	number := kept[len(kept)-1].Number
	since, isNew := sinceRound(number, earlier)
	if answer.relative && !isNew {
		return nil, failure.Inputf("the game has not saved since round %d; save in the game, then answer", number)
	}
	if earlier == nil && answer.relative {
		earlier = &Narrowing{Round: since, document: before}
	} else if earlier == nil {
		earlier = &Narrowing{Round: number, document: latest}
	}
	s := sieve{
		ctx:     ctx,
		answer:  answer,
		earlier: earlier.places,
		result: &Narrowing{
			Answers:  append(slices.Clone(earlier.Answers), answer.label),
			Round:    number,
			Listed:   []Candidate{},
			document: latest,
			places:   newPlaceSet(latest.Root.Size()),
		},
	}
	s.visit(placed{value: earlier.document.Root}, placed{value: latest.Root})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return s.result, nil
}

// Since returns the round that the next answer is compared with. It is false if the game has not saved since.
func (r *Recorder) Since(earlier *Narrowing) (int, bool) {
	kept := r.Rounds()
	if len(kept) == 0 {
		return 0, false
	}
	return sinceRound(kept[len(kept)-1].Number, earlier)
}

func sinceRound(latest int, earlier *Narrowing) (int, bool) {
	if earlier == nil {
		return latest - 1, latest > 1
	}
	return earlier.Round, earlier.Round < latest
}

// PlaceIn returns the path that a candidate has in another document of the save.
func (n *Narrowing) PlaceIn(ctx context.Context, d doc.Document, candidate doc.Path) (doc.Path, error) {
	path, exists := series.PlaceIn(ctx, d.Root, n.document.Root, candidate)
	if !exists {
		return nil, cmp.Or(ctx.Err(), failure.Inputf("%s is not in the save as this tab has it", candidate))
	}
	return path, nil
}

// placed is a value with its place: its container's, plus the sizes of the values before it there. So all that is in
// a value has a place between its own and that plus its size, and no path is needed to name a number.
type placed struct {
	value doc.Value
	place int
}

// placeSet has a bit for each place, so it takes an eighth of the save's size however many numbers fit.
// The nil set holds every place.
type placeSet []uint64

func newPlaceSet(size int) placeSet { return make(placeSet, size/64+1) }

func (s placeSet) add(place int) { s[place/64] |= 1 << (place % 64) }

// holdsAnyIn reports whether a value is, or has in it, a number of the set.
func (s placeSet) holdsAnyIn(v placed) bool {
	if s == nil {
		return true
	}
	end := v.place + v.value.Size()
	for place := v.place; place < end; place += 64 - place%64 {
		if rest := s[place/64] >> (place % 64); rest != 0 {
			return place+bits.TrailingZeros64(rest) < end
		}
	}
	return false
}

// sieve walks two rounds side by side, and skips whatever holds no candidate.
type sieve struct {
	ctx     context.Context
	answer  Answer
	earlier placeSet
	result  *Narrowing
	route   []routeStep // to the value being visited
}

type routeStep struct {
	container doc.Value
	position  int
}

func (s *sieve) visit(before, after placed) {
	if !s.earlier.holdsAnyIn(before) {
		return
	}
	if now, ok := series.Number(after.value); ok {
		if was, ok := series.Number(before.value); ok && s.answer.holds(was, now) {
			s.keep(after)
		}
		return
	}
	size := after.value.Size()
	before.value = before.value.Opened()
	after.value = after.value.Opened()
	// JSON in a string is smaller than the string, unless its bytes are not UTF-8.
	if after.value.IsContainer() && before.value.Kind() == after.value.Kind() && after.value.Size() <= size {
		s.visitEntries(before, after)
	}
}

func (s *sieve) visitEntries(before, after placed) {
	earlier := newPlacer(before)
	var partner func(int) int
	depth := len(s.route)
	s.route = append(s.route, routeStep{container: after.value})
	place := after.place
	for entry := range after.value.Entries {
		const checkEvery = 4096
		if entry.Position%checkEvery == checkEvery-1 && s.ctx.Err() != nil {
			break
		}
		// Most objects keep their keys in order, and so are never matched. See BenchmarkNarrow100MB.
		position := entry.Position
		if partner == nil && (entry.RawKey == "" || entry.RawKey != earlier.reader.At(position).RawKey) {
			partner = series.Partners(s.ctx, before.value, after.value)
		}
		if partner != nil {
			position = partner(position)
		}
		if position >= 0 {
			s.route[depth].position = entry.Position
			s.visit(earlier.at(position), placed{value: entry.Value, place: place})
		}
		place += entry.Value.Size()
	}
	s.route = s.route[:depth]
}

func (s *sieve) keep(number placed) {
	s.result.places.add(number.place)
	s.result.Count++
	if len(s.result.Listed) == mostListed {
		return
	}
	var path doc.Path
	for _, step := range s.route {
		path = append(path, step.container.DuplicateKeys().Segment(step.container.At(step.position)))
	}
	s.result.Listed = append(s.result.Listed, Candidate{Path: path, Value: display.BriefJSON(number.value)})
}

// placer gives the entries of a container with their places. It is quick in order, and builds an index only if an
// entry has moved.
type placer struct {
	reader      *doc.Reader
	start       int
	next, place int      // the position after the last that was asked for, and its place
	offsets     []uint32 // of each entry from start
}

func newPlacer(container placed) placer {
	return placer{reader: container.value.Reader(), start: container.place, place: container.place}
}

func (p *placer) at(position int) placed {
	if position < p.next && p.offsets == nil {
		p.index()
	}
	value := p.reader.At(position).Value
	if p.offsets != nil {
		return placed{value: value, place: p.start + int(p.offsets[position])}
	}
	for ; p.next < position; p.next++ {
		p.place += p.reader.At(p.next).Value.Size()
	}
	found := placed{value: value, place: p.place}
	p.place += value.Size()
	p.next++
	return found
}

func (p *placer) index() {
	p.offsets = make([]uint32, p.reader.Len())
	for i := 1; i < len(p.offsets); i++ {
		p.offsets[i] = p.offsets[i-1] + uint32(p.reader.At(i-1).Value.Size())
	}
}
