package display

import (
	"iter"
	"strings"
)

// Nearest returns the name that a mistyped one most likely stands for. It is false if none is close.
func Nearest(typed string, names iter.Seq[string]) (nearest string, found bool) {
	const longest = 64
	if len(typed) > longest {
		return "", false
	}
	allowed := min((len(typed)+1)/3+len(typed)/4, 2)
	for name := range names {
		if max(len(name)-len(typed), len(typed)-len(name)) > allowed {
			continue
		}
		distance := editDistance(strings.ToLower(typed), strings.ToLower(name))
		if distance <= allowed {
			nearest = name
			found = true
			allowed = distance - 1
		}
	}
	return nearest, found
}

// editDistance counts the bytes to insert, delete or replace to make one text the other.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replaced := diagonal
			if a[i] != b[j] {
				replaced++
			}
			diagonal = row[j+1]
			row[j+1] = min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
