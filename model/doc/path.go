package doc

import (
	"fmt"
	"slices"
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

// Path leads from a value to one inside it, or with wildcards to many. The empty path is the value itself.
type Path []Segment

// ParsePath reads dotted segments: a key or index, # for every element, * for every member.
// A backslash makes the next character part of a key.
func ParsePath(text string) (Path, error) {
	if text == "" {
		return nil, nil
	}
	path := make(Path, 0, strings.Count(text, ".")+1)
	for start, i := 0, 0; i <= len(text); i++ {
		if i < len(text) && text[i] == '\\' {
			i++
			if i == len(text) {
				return nil, fmt.Errorf("path %q ends in a backslash", text)
			}
		} else if i == len(text) || text[i] == '.' {
			if i == start {
				return nil, fmt.Errorf(`path %q has an empty part; write \. for a dot inside a key`, text)
			}
			path = append(path, parseSegment(text[start:i]))
			start = i + 1
		}
	}
	return path, nil
}

func parseSegment(text string) Segment {
	switch text {
	case "#":
		return EveryElement
	case "*":
		return EveryMember
	case `""`:
		return Key("")
	}
	if !strings.Contains(text, `\`) {
		return Key(text)
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		}
		b.WriteByte(text[i])
	}
	return Key(b.String())
}

// MustPath is ParsePath for a path written in the program.
func MustPath(text string) Path {
	path, err := ParsePath(text)
	if err != nil {
		panic(err)
	}
	return path
}

func (p Path) String() string {
	parts := make([]string, len(p))
	for i, s := range p {
		parts[i] = s.String()
	}
	return strings.Join(parts, ".")
}

// MarshalText makes a path a string in JSON output.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// Join returns a new path: p, then more.
func (p Path) Join(more ...Segment) Path { return slices.Concat(p, more) }

// HasWildcard reports whether the path can match more than one value.
func (p Path) HasWildcard() bool { return slices.ContainsFunc(p, Segment.IsWildcard) }

// Contains reports whether other is at or below something that p matches.
func (p Path) Contains(other Path) bool {
	return len(p) <= len(other) && slices.EqualFunc(p, other[:len(p)], Segment.Covers)
}

// Matches reports whether p names other, through its wildcards or not.
func (p Path) Matches(other Path) bool { return len(p) == len(other) && p.Contains(other) }

// Pair returns p with its wildcards filled, in order, by what those of pattern stand for in match.
func (p Path) Pair(pattern, match Path) Path {
	filled := slices.Clone(p)
	from := 0
	for i, s := range filled {
		if !s.IsWildcard() {
			continue
		}
		for from < len(pattern) && !pattern[from].IsWildcard() {
			from++
		}
		if from < len(pattern) {
			filled[i] = match[from]
			from++
		}
	}
	return filled
}

// General returns the path with every index replaced by #.
func (p Path) General() Path {
	general := slices.Clone(p)
	for i, s := range general {
		if s.form == indexForm {
			general[i] = EveryElement
		}
	}
	return general
}
