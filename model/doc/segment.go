package doc

import (
	"strconv"
	"strings"
)

type form uint8

const (
	keyForm      form = iota // a key, or an index if it is a number and meets an array
	indexForm                // an index only
	nthForm                  // a position in either kind of container
	elementsForm             // #
	membersForm              // *
)

// Segment is one step of a path.
type Segment struct {
	Key   string
	Index int // -1 if the segment cannot name an element
	form  form
}

// The wildcards.
var (
	EveryElement = Segment{Index: -1, form: elementsForm}
	EveryMember  = Segment{Index: -1, form: membersForm}
)

// Key names a member, or an element if the key is a number and the path meets an array.
func Key(key string) Segment {
	s := Segment{Key: key, Index: -1}
	if key != "" && len(key) < 10 && skipDigits(key, 0) == len(key) && (key[0] != '0' || key == "0") {
		s.Index, _ = strconv.Atoi(key)
	}
	return s
}

// Index names an element.
func Index(i int) Segment { return Segment{Index: i, form: indexForm} }

// Nth names a member by its position, which is the only way to reach one of several with the same key.
// Duplicates.Segment decides when that is needed.
func Nth(position int, key string) Segment { return Segment{Key: key, Index: position, form: nthForm} }

// IsWildcard reports whether the segment is # or *.
func (s Segment) IsWildcard() bool { return s.form >= elementsForm }

// IsIndex reports whether the segment is known to name an element.
func (s Segment) IsIndex() bool { return s.form == indexForm }

// Name returns the key, or the index in digits.
func (s Segment) Name() string {
	if s.form == indexForm {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// position returns the position that the segment names in a container, or -1.
func (s Segment) position(object bool) int {
	if object && s.form != nthForm {
		return -1
	}
	return s.Index
}

// Covers reports whether s names other, or is a wildcard that does.
func (s Segment) Covers(other Segment) bool {
	switch {
	case s.form == elementsForm:
		return other.form == elementsForm || other.form != nthForm && other.Index >= 0
	case s.form == membersForm:
		return other.form != elementsForm && other.form != indexForm
	case other.IsWildcard():
		return false
	case s.form == indexForm || other.form == indexForm:
		return s.Index == other.Index && s.form != nthForm && other.form != nthForm
	}
	return s.Key == other.Key
}

func (s Segment) String() string {
	switch s.form {
	case elementsForm:
		return "#"
	case membersForm:
		return "*"
	}
	return EscapeKey(s.Name())
}

// EscapeKey spells a key as one segment of a path, as gjson does. The empty key is spelled "".
func EscapeKey(key string) string {
	const special = `\.#*?|@"`
	if key == "" {
		return `""`
	}
	if !strings.ContainsAny(key, special) {
		return key
	}
	var b strings.Builder
	for i := range len(key) {
		if strings.IndexByte(special, key[i]) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(key[i])
	}
	return b.String()
}
