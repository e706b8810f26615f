package mask

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/savewright/savewright/model/doc"
)

// Search looks for secrets in a finished copy.
type Search struct {
	ctx    context.Context
	masker *Masker
	spared map[string]bool // secrets that are also a field's name or a generation, and so are in any copy
}

// Search starts a search of one copy. Give it the copy's document before its bytes.
func (m *Masker) Search(ctx context.Context) *Search {
	return &Search{ctx: ctx, masker: m, spared: map[string]bool{}}
}

// InDocument returns an error that says where a secret is, if one is in a value, a key or a comment.
// place is where the document is in the save, for a folder that is one save.
func (s *Search) InDocument(d doc.Document, place doc.Path) error {
	m := s.masker
	if m.Scrub(d.Lead, InContent) != d.Lead || m.Scrub(d.Tail, InContent) != d.Tail {
		return errLeak("in the text before or after its JSON")
	}
	w := walker{Masker: m, ctx: s.ctx, path: place.Join(), spared: s.spared}
	w.value(d.Root, 0, nil, &d.Style, nil)
	if w.changed != nil {
		return errLeak("at " + m.Path(*w.changed).String())
	}
	return s.ctx.Err()
}

// InBytes is InDocument for bytes of any kind, which the error calls by a name. Short secrets are not looked for.
func (s *Search) InBytes(data []byte, name string) error {
	isSpared := func(secret string) bool {
		for kept := range s.spared {
			if strings.Contains(strings.ToLower(kept), strings.ToLower(secret)) {
				return true
			}
		}
		return false
	}
	if _, found := s.masker.findInBytes(data, isSpared); found {
		return errLeak("in " + name + ", outside the values that can be masked")
	}
	return nil
}

func errLeak(where string) error { return fmt.Errorf("a private value is still %s", where) }

// byteIndex holds the secrets as a binary file may spell them, in lower case.
type byteIndex struct {
	starts  [1 << 16]bool // by their first two bytes
	lengths map[[shortestInBytes]byte]map[int]bool
	secrets map[string]string // by spelling
}

func (s *secrets) byteIndex() *byteIndex {
	if s.binary != nil {
		return s.binary
	}
	s.binary = &byteIndex{lengths: map[[shortestInBytes]byte]map[int]bool{}, secrets: map[string]string{}}
	for secret := range s.standIns {
		tooShort := len(secret) < shortestInBytes || len(secret) < shortestInWord && isPlainWord(secret)
		if tooShort || s.quotes[fold(secret).text].reach < InContent || s.inStandIns(secret) {
			continue
		}
		for _, spelling := range byteSpellings(secret) {
			s.binary.add(lowerASCII(spelling), secret)
		}
	}
	return s.binary
}

func (s *secrets) inStandIns(secret string) bool {
	return strings.Contains(s.Stem+standInDomain, strings.ToLower(secret))
}

func (x *byteIndex) add(spelling []byte, secret string) {
	opening := [shortestInBytes]byte(spelling)
	if x.lengths[opening] == nil {
		x.lengths[opening] = map[int]bool{}
	}
	x.lengths[opening][len(spelling)] = true
	x.starts[binary.LittleEndian.Uint16(spelling)] = true
	x.secrets[string(spelling)] = secret
}

// byteSpellings returns a secret in UTF-8 and UTF-16, and a long id as a 64-bit integer too.
func byteSpellings(secret string) [][]byte {
	all := [][]byte{[]byte(secret)}
	id, err := strconv.ParseUint(secret, 10, 64)
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		var wide []byte
		for _, unit := range utf16.Encode([]rune(secret)) {
			wide = order.AppendUint16(wide, unit)
		}
		if len(wide) >= shortestInBytes {
			all = append(all, wide)
		}
		if err == nil && id >= 1<<40 { // a smaller one is mostly zeros, and turns up by chance
			all = append(all, order.AppendUint64(nil, id))
		}
	}
	return all
}

// findInBytes returns the first secret that some bytes hold, but for any that skip accepts.
func (s *secrets) findInBytes(data []byte, skip func(secret string) bool) (string, bool) {
	x := s.byteIndex()
	if len(x.secrets) == 0 {
		return "", false
	}
	data = lowerASCII(data)
	for at := 0; at+shortestInBytes <= len(data); at++ {
		if !x.starts[binary.LittleEndian.Uint16(data[at:])] {
			continue
		}
		for length := range x.lengths[[shortestInBytes]byte(data[at:])] {
			end := min(at+length, len(data))
			secret, found := x.secrets[string(data[at:end])]
			if found && !continuesWord(data, at, end) && (skip == nil || !skip(secret)) {
				return secret, true
			}
		}
	}
	return "", false
}

// continuesWord reports whether some bytes are only a part of a longer number, or a short part of a longer word.
func continuesWord(data []byte, start, end int) bool {
	const digits = "0123456789"
	joined := func(inside, outside int) bool {
		if outside < 0 || outside >= len(data) {
			return false
		}
		if strings.IndexByte(digits, data[inside]) >= 0 {
			return strings.IndexByte(digits, data[outside]) >= 0
		}
		return end-start < shortestInWord && isASCIILetter(rune(data[inside])) && isASCIILetter(rune(data[outside]))
	}
	if joined(start, start-1) || joined(end-1, end) {
		return true
	}
	if !numeral().Match(data[start:end]) {
		return false
	}
	hasFraction := end+1 < len(data) && data[end] == '.' && strings.IndexByte(digits, data[end+1]) >= 0
	return hasFraction || start > 0 && strings.IndexByte("-.", data[start-1]) >= 0
}

// lowerASCII returns a copy in lower case. Unlike bytes.ToLower, it keeps the bytes that are no text.
func lowerASCII(data []byte) []byte {
	lower := bytes.Clone(data)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}
