package doc

import (
	"fmt"
	"slices"
	"strings"
)

// Path leads from a value to one inside it, or with wildcards to many. The empty path is the value itself.
type Path []Segment

// ParsePath reads dotted segments: a key or index, # for every element, * for every member.
// A backslash makes the next character part of a key.
func ParsePath(text string) (Path, error) {
	if text == "" {
		return nil, nil
	}
	path := make(Path, 0, strings.Count(text, ".")+1)
	start := 0
	for i := 0; i <= len(text); i++ {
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

// FillWildcards returns p with its wildcards filled, in order, by what those of pattern stand for in match.
func (p Path) FillWildcards(pattern, match Path) Path {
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

// WithWildcards returns the path with every index replaced by #.
func (p Path) WithWildcards() Path {
	general := slices.Clone(p)
	for i, s := range general {
		if s.form == indexForm {
			general[i] = EveryElement
		}
	}
	return general
}

// Below returns what is left of each pattern that passes through a path. One that ends at or above it is left empty.
func Below(patterns []Path, path Path) (rests []Path) {
	for _, pattern := range patterns {
		shared := min(len(pattern), len(path))
		if pattern[:shared].Contains(path) {
			rests = append(rests, pattern[shared:])
		}
	}
	return rests
}
