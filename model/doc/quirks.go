package doc

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"
)

// QuirkKind is one way in which a document departs from strict JSON in UTF-8.
type QuirkKind uint8

// The kinds.
const (
	NonFinite    QuirkKind = iota // NaN or Infinity
	BareKey                       // a key without quotes
	DuplicateKey                  // a key that its object already has
	OddEscape                     // an escape that JSON lacks, or a raw control character
	NotUTF8                       // a key or string whose bytes are in some other encoding
	quirkKinds
)

// quirkPlaces is how many places are kept for each kind of quirk.
const quirkPlaces = 10

// Quirk is every occurrence of one kind.
type Quirk struct {
	Count int
	Paths []Path // of the first few
}

// Quirks has an element for each QuirkKind.
type Quirks [quirkKinds]Quirk

// Quirks reads the whole value, though not the JSON in its strings. The error is the context's.
func (v Value) Quirks(ctx context.Context) (Quirks, error) {
	f := quirkFinder{ctx: ctx}
	f.value(v)
	return f.found, ctx.Err()
}

type quirkFinder struct {
	ctx   context.Context
	found Quirks
	at    []quirkStep
	keys  []string // of the small objects that are being read, outermost first
}

// quirkStep is a segment whose key is decoded only if a quirk is found below it.
type quirkStep struct {
	rawKey   string
	position int
}

func (f *quirkFinder) record(kind QuirkKind) {
	quirk := &f.found[kind]
	quirk.Count++
	if len(quirk.Paths) == quirkPlaces {
		return
	}
	path := make(Path, len(f.at))
	for i, step := range f.at {
		path[i] = Entry{RawKey: step.rawKey, Position: step.position}.Segment()
	}
	quirk.Paths = append(quirk.Paths, path)
}

func (f *quirkFinder) value(v Value) {
	if v.rope == nil {
		f.text(v.text, 0)
		return
	}
	duplicates := v.DuplicateKeys()
	for at := range v.rope.placesFrom(0) {
		if f.ctx.Err() != nil {
			return
		}
		if len(duplicates) > 0 || !at.ordinary {
			f.piece(at, v.rope.object, duplicates)
		}
	}
}

func (f *quirkFinder) piece(at place, object bool, duplicates Duplicates) {
	var s span
	for n := range at.count {
		value, _ := at.readEntry(&s, s.end, object)
		e := s.entry(at.text, at.first+n, value)
		f.enter(e.RawKey, e.Position)
		if duplicates.Hides(e) {
			f.record(DuplicateKey)
		}
		f.value(e.Value)
		f.leave()
	}
}

// text reads the value that starts at an offset, and returns its end.
func (f *quirkFinder) text(text string, start int) int {
	if text[start] == '{' || text[start] == '[' {
		return skipType(text, f.container(text, start))
	}
	end := skipValue(text, start)
	token := Value{text: text[start:end]}
	if token.Kind() == String {
		f.quoted(token.token())
	} else if token.Kind() == Number && !token.IsFinite() {
		f.record(NonFinite)
	}
	return end
}

func (f *quirkFinder) container(text string, open int) int {
	object := text[open] == '{'
	firstKey := len(f.keys)
	e := span{end: open + 1}
	for position := 0; e.open(text, e.end, object); position++ {
		rawKey := text[e.key:e.keyEnd]
		f.enter(rawKey, position)
		if object {
			key := decodeKey(rawKey)
			if slices.Contains(f.keys[firstKey:], key) {
				f.record(DuplicateKey)
			}
			f.keys = append(f.keys, key)
		}
		e.end = f.text(text, e.value)
		f.leave()
	}
	f.keys = f.keys[:firstKey]
	return e.key + 1
}

func (f *quirkFinder) enter(rawKey string, position int) {
	f.at = append(f.at, quirkStep{rawKey: rawKey, position: position})
	if strings.HasPrefix(rawKey, `"`) {
		f.quoted(rawKey)
	} else if rawKey != "" {
		f.record(BareKey)
	}
}

func (f *quirkFinder) leave() { f.at = f.at[:len(f.at)-1] }

func (f *quirkFinder) quoted(raw string) {
	if !utf8.ValidString(raw) {
		f.record(NotUTF8)
	}
	if hasOddEscape(raw) {
		f.record(OddEscape)
	}
}

// jsonEscapes marks what may follow a backslash in strict JSON, apart from u and its digits.
var jsonEscapes = byteSet(`"\/bfnrt`)

// hasOddEscape reports whether a string token has an escape that JSON lacks, or a raw control character.
func hasOddEscape(raw string) bool {
	for i := 1; i < len(raw); i++ {
		if raw[i] < ' ' {
			return true
		}
		if raw[i] != '\\' {
			continue
		}
		isUnit := startsWithUnit(raw[i:])
		i++
		if !isUnit && !jsonEscapes[raw[i]] {
			return true
		}
	}
	return false
}

// seenKeys lets the scanner tell cheaply that an object repeats no key. For each hash of a key and its depth, it has
// the offset of the last object in which there was one. See BenchmarkQuirks.
type seenKeys [1 << 12]uint32

// newSeenKeys returns nil for a small text, which is as quick to read again, and for a plain value.
func newSeenKeys(text string) *seenKeys {
	if len(text) < 8*runSize || text[0] != '{' && text[0] != '[' {
		return nil
	}
	return new(seenKeys)
}

// addNew records a key, as spelled with its quotes, and reports whether it is certain to be new in its object.
func (k *seenKeys) addNew(key string, depth, object int) bool {
	size := uint(len(key))
	sketch := (size+uint(depth)<<4)<<24 | uint(key[1])<<16 | uint(key[size/2])<<8 | uint(key[size-2])
	last := &k[uint32(sketch)*0x9E3779B1>>20]
	isNew := *last < uint32(object)
	*last = uint32(object)
	return isNew
}
