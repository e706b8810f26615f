// Package pasted finds a save's code in text that has been through a chat, a ticket or a mail.
//
// It only proposes readings. Where a code starts and ends among words is settled by the caller's full parse.
package pasted

import (
	"iter"
	"strings"

	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

// A text past any of these is taken for a file of another kind.
const (
	MaxSize   = 32 << 20
	maxWords  = 2000
	maxAround = 64 << 10
	maxCodes  = 16
)

const (
	minCodeSize = 16
	// surelyCode is the length from which a piece of text is no word, whatever its letters.
	surelyCode = 24
	// maxTrimmed is how many short pieces at either end of a code may turn out to be words.
	maxTrimmed = 4
)

// Reading is one way to take a code from a text.
type Reading struct {
	Code string
	// WithPluses is the code if its spaces were plus signs, as a URL makes them. It is empty if it has none.
	WithPluses string
	Surroundings
}

// Find returns, for each stretch of text that may be a code, its readings, the likeliest first.
func Find(text string) []iter.Seq[Reading] {
	const preview = 128 << 10 // so that a long log is not searched to its end
	if len(text) > MaxSize || len(text) > preview && Find(text[:preview]) == nil {
		return nil
	}
	text, around := clean(text)
	pieces := split(text)
	var codes []iter.Seq[Reading]
	for first := 0; first < len(pieces); first++ {
		if !pieces[first].isCode {
			continue
		}
		last := lastOfCode(pieces, first)
		if pieces[last].end-pieces[first].start >= minCodeSize {
			codes = append(
				codes, stretch{text: text, pieces: pieces, first: first, last: last, around: around}.readings,
			)
		}
		first = last
	}
	if len(codes) > maxCodes {
		return nil
	}
	return codes
}

// piece is a word, or a part of a code.
type piece struct {
	start, end int
	isCode     bool
	follows    bool // only blank space parts it from the piece before, which may go on in it
}

func (p piece) size() int { return p.end - p.start }

// inPiece is false for blank space, and for the marks that people and programs put around a code.
func inPiece(c byte) bool { return c > ' ' && c < '~' && strings.IndexByte("\"'`<>()[]{}*", c) < 0 }

// unlikeAWord is a change of case or a digit within letters, or a sign of Base64.
var unlikeAWord = lazy.Regexp(`[a-z0-9][A-Z]|[A-Z][A-Z][a-z]|[A-Za-z][0-9]|[0-9][A-Za-z]|[+/%]|=$`)

// split returns nil for a text of too many words.
func split(text string) (pieces []piece) {
	words := 0
	var previous piece
	for at := 0; at < len(text); at++ {
		if !inPiece(text[at]) {
			continue
		}
		p := piece{start: at}
		for at < len(text) && inPiece(text[at]) {
			at++
		}
		p.end = at
		p.follows = pieces != nil && goesOn(text, previous, p)
		isGroup := p.follows && previous.isCode && p.size() == previous.size()
		p.isCode = p.size() >= surelyCode || isGroup || unlikeAWord().MatchString(text[p.start:p.end])
		if !p.isCode {
			words++
		}
		if words > maxWords {
			return nil
		}
		pieces = append(pieces, p)
		previous = p
	}
	return pieces
}

func goesOn(text string, previous, next piece) bool {
	last := text[previous.end-1]
	isPadded := last == '=' && next.size() >= surelyCode // so it is another code
	return strings.Trim(text[previous.end:next.start], blob.Spaces) == "" && last != ':' && !isPadded
}

// lastOfCode returns the last piece of the code that starts at first. Pieces inside it may look like words by chance.
func lastOfCode(pieces []piece, first int) int {
	const wordsInside = 2
	last := first
	for i := first + 1; i < len(pieces) && pieces[i].follows && i-last <= wordsInside+1; i++ {
		if pieces[i].isCode {
			last = i
		}
	}
	return last
}

// stretch is the pieces from first to last, which look like one code.
type stretch struct {
	text        string
	pieces      []piece
	first, last int
	around      Surroundings
}

func (s stretch) readings(yield func(Reading) bool) {
	for _, start := range s.starts() {
		for _, end := range s.ends() {
			if end-start < minCodeSize {
				continue
			}
			around, ok := s.around.with(s.text[:start], s.text[end:])
			if ok && !yield(read(s.text[start:end], around)) {
				return
			}
		}
	}
}

// starts returns the offsets at which the code may start.
func (s stretch) starts() (starts []int) {
	for i := s.first; i <= min(s.last, s.first+maxTrimmed); i++ {
		p := s.pieces[i]
		starts = append(starts, p.start)
		if label := labelled().FindString(s.text[p.start:min(p.end, p.start+blob.HeadSize)]); label != "" {
			starts = append(starts, p.start+len(label)-1)
		}
		if p.size() >= surelyCode {
			break
		}
	}
	if s.pieces[s.first].follows {
		starts = append(starts, s.pieces[s.first-1].start)
	}
	return starts
}

// labelled is "save:" or a URL's "?code=", and the first character after it.
var labelled = lazy.Regexp(`^.*[:=#][[:alnum:]]`)

// ends returns the offsets at which the code may end. A longer reading comes first, since a code can be whole before
// its last few characters.
func (s stretch) ends() (ends []int) {
	last := s.last
	for last+1 < len(s.pieces) && s.pieces[last+1].follows && last < s.last+2 {
		last++
	}
	for i := last; i >= max(s.first, s.last-maxTrimmed); i-- {
		p := s.pieces[i]
		if bare := strings.TrimRight(s.text[:p.end], ".,;:!?"); len(bare) < p.end {
			ends = append(ends, len(bare))
		}
		ends = append(ends, p.end)
		if p.size() >= surelyCode {
			break
		}
	}
	return ends
}

func read(spaced string, around Surroundings) Reading {
	r := Reading{Code: strings.Join(strings.Fields(spaced), ""), Surroundings: around}
	if strings.Contains(spaced, " ") && !strings.Contains(spaced, "+") {
		r.WithPluses = strings.Join(strings.Fields(strings.ReplaceAll(spaced, " ", "+")), "")
	}
	return r
}
