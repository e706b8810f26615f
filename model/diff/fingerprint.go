package diff

import (
	"hash/maphash"
	"math"

	"github.com/savewright/savewright/model/doc"
)

// fingerprintDepth keeps deep nesting from being read once for each level. Items that differ only below it are
// paired as if equal, and then compared in full like any pair.
const fingerprintDepth = 8

// fingerprint is the same for values that read the same, and 0 only for the missing value.
func fingerprint(v doc.Value, ignore patterns, depth int) uint64 {
	v = v.Opened()
	sum := uint64(v.Kind())
	switch {
	case !v.Exists():
		return 0
	case v.Kind() == doc.Number:
		return numberFingerprint(v)
	case !v.IsContainer():
		return mix(sum, hashText(v.Text()))
	case depth == 0:
		return sum
	}
	for e := range v.Entries {
		below := ignore.below(e, e)
		if below.ignored() {
			continue
		}
		child := fingerprint(e.Value, below, depth-1)
		if e.RawKey == "" {
			sum = mix(sum, child)
		} else {
			sum += mix(hashText(e.Key()), child)
		}
	}
	return mix(sum, 0)
}

func numberFingerprint(v doc.Value) uint64 {
	if n, ok := v.Int(); ok {
		return mix(0, uint64(n))
	}
	f, _ := v.Float()
	switch {
	case f == math.Trunc(f) && math.Abs(f) < math.MaxInt64:
		return mix(0, uint64(int64(f)))
	case v.IsInteger():
		return hashText(v.Raw())
	default:
		return mix(1, math.Float64bits(f))
	}
}

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) | 1 }

var seed = maphash.MakeSeed()

// hashText is never 0, which stands for no hash.
func hashText(text string) uint64 { return maphash.String(seed, text) | 1 }
