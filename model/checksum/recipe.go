package checksum

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// recipe is one way to compute a checksum.
type recipe struct {
	algorithm algorithm
	encode    func(sum []byte) string
	span      span
}

type algorithm struct {
	name string
	size int // of a sum, in bytes
	new  func() hash.Hash
}

var crc = algorithm{name: "CRC-32", size: crc32.Size, new: func() hash.Hash { return crc32.NewIEEE() }}

var algorithms = []algorithm{
	crc,
	{name: "MD5", size: md5.Size, new: md5.New},
	{name: "SHA-1", size: sha1.Size, new: sha1.New},
	{name: "SHA-256", size: sha256.Size, new: sha256.New},
}

func upperHex(sum []byte) string { return strings.ToUpper(hex.EncodeToString(sum)) }

func unsigned(sum []byte) string { return strconv.FormatUint(uint64(binary.BigEndian.Uint32(sum)), 10) }

func signed(sum []byte) string { return strconv.Itoa(int(int32(binary.BigEndian.Uint32(sum)))) }

// recipesFor returns each algorithm and encoding that could give a stored sum, without a span.
func recipesFor(stored string, isNumber bool) (recipes []recipe) {
	fromHex, hexErr := hex.DecodeString(stored)
	fromBase64, base64Err := base64.StdEncoding.DecodeString(stored)
	for _, a := range algorithms {
		if hexErr == nil && len(fromHex) == a.size && !isNumber {
			recipes = append(recipes, recipe{algorithm: a, encode: hex.EncodeToString})
			recipes = append(recipes, recipe{algorithm: a, encode: upperHex})
		}
		if base64Err == nil && len(fromBase64) == a.size {
			recipes = append(recipes, recipe{algorithm: a, encode: base64.StdEncoding.EncodeToString})
		}
	}
	if _, err := strconv.ParseInt(stored, 10, 33); err == nil && (isNumber || len(stored) >= 8) {
		recipes = append(recipes, recipe{algorithm: crc, encode: unsigned}, recipe{algorithm: crc, encode: signed})
	}
	return recipes
}

func (a algorithm) sum(text doc.Document) []byte {
	h := a.new()
	_, _ = text.WriteTo(h) // a hash takes every write
	return h.Sum(nil)
}

// compute returns the sum that belongs at a place. It is false if the span is not in the document.
func (r *recipe) compute(d doc.Document, at place) (string, bool) {
	text, ok := r.span.text(d, at)
	if !ok {
		return "", false
	}
	return r.encode(r.algorithm.sum(text)), true
}

// prove returns the recipe that gives every stored value of a checksum, or nil.
func prove(d doc.Document, c Checksum) *recipe {
	places := c.place.instances(d)
	if len(places) == 0 {
		return nil
	}
	first := places[0]
	stored := first.read(d)
	recipes := recipesFor(stored, first.part == member && d.Get(first.path).IsInteger())
	if len(recipes) == 0 {
		return nil
	}
	for _, s := range usualSpans(d, first, c.named) {
		text, ok := s.text(d, first)
		if !ok {
			continue
		}
		sums := map[string][]byte{}
		for _, r := range recipes {
			if sums[r.algorithm.name] == nil {
				sums[r.algorithm.name] = r.algorithm.sum(text)
			}
			r.span = s
			if r.encode(sums[r.algorithm.name]) == stored && r.givesAll(d, places[1:]) {
				return &r
			}
		}
	}
	return nil
}

func (r *recipe) givesAll(d doc.Document, places []place) bool {
	for _, at := range places {
		if sum, ok := r.compute(d, at); !ok || sum != at.read(d) {
			return false
		}
	}
	return true
}
