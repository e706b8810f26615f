package lzstring

import (
	"math/rand/v2"
	"slices"
)

// CompressForBothAlphabets is Compress for a stream that reads the same in the alphabets for Base64 and for URIs.
// They differ only in the digit 63 and in padding, so it ends phrases early until the stream needs neither. Where that
// fails, as it does for a long text, the stream is Compress's.
func CompressForBothAlphabets(text []byte) []byte {
	const (
		longest = 16 << 10
		tries   = 2000
		reach   = 24 // how many units before a bad digit may be changed
	)
	if len(text) > longest {
		return Compress(text)
	}
	random := rand.New(rand.NewPCG(1, 1)) // seeded, so that one text has one stream
	var ends []bool                       // for each unit up to the bad digit, whether a phrase ends before it
	for try := range tries {
		var written []int
		stream := compress(text, func(bits int) bool {
			written = append(written, bits)
			return len(written) <= len(ends) && ends[len(written)-1]
		})
		bad, found := firstDigit63(stream)
		if !found {
			const whole = 6 // bytes: whole 16-bit words, and whole groups of Base64
			return append(stream, make([]byte, (whole-len(stream)%whole)%whole)...)
		}
		unit, _ := slices.BinarySearch(written, bad+1)
		ends = append(ends, make([]bool, unit)...)[:unit]
		changed := unit - 1 - random.IntN(min(unit, reach+try/8))
		ends[changed] = !ends[changed]
	}
	return Compress(text)
}

// firstDigit63 returns the bit at which the first Base64 digit of six ones starts.
func firstDigit63(stream []byte) (at int, found bool) {
	for in := (bitReader{stream: stream}); in.at < 8*len(stream); {
		if in.read(6) == 63 {
			return in.at - 6, true
		}
	}
	return 0, false
}
