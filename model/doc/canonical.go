package doc

import (
	"maps"
	"slices"
	"strconv"
)

// Canonical returns one text for every spelling, spacing and key order of a value, for use as a map key.
func (v Value) Canonical() string { return string(v.appendCanonical(nil)) }

func (v Value) appendCanonical(out []byte) []byte {
	switch v.Kind() {
	case Number:
		return append(out, v.Decimal()...)
	case String:
		return strconv.AppendQuote(out, v.Text())
	case Array:
		out = append(out, '[')
		for e := range v.Entries {
			out = e.Value.appendCanonical(out)
			out = append(out, ',')
		}
		return append(out, ']')
	case Object:
		out = append(out, '{')
		members := v.Members()
		for _, key := range slices.Sorted(maps.Keys(members)) {
			out = strconv.AppendQuote(out, key)
			out = members[key].appendCanonical(out)
			out = append(out, ',')
		}
		return append(out, '}')
	}
	return append(out, v.token()...)
}
