package batch

import (
	"slices"

	"github.com/savewright/savewright/model/note"
)

// NoteTotal is one lossy note over many saves.
type NoteTotal struct {
	note.Note
	Saves int `json:"saves"`
}

// add counts the same note of another save. Of one that stands for many paths, it keeps the longest list.
func (t *NoteTotal) add(n note.Note) {
	t.Count += n.Count
	if len(n.Also) > len(t.Also) {
		t.Path = n.Path
		t.Also = n.Also
	}
}

// noteKey is what makes a note the same one in another save.
type noteKey struct {
	kind      note.Kind
	path, why string
	confirm   bool
}

func keyOf(n note.Note) noteKey {
	key := noteKey{kind: n.Kind, why: n.Why, confirm: n.Confirm}
	if !n.Shared { // one that stands for many paths starts with another in each save
		key.path = n.Path.String()
	}
	return key
}

func sameNotes(a, b []note.Note) bool {
	return slices.EqualFunc(a, b, func(x, y note.Note) bool { return keyOf(x) == keyOf(y) && x.Count == y.Count })
}

// TotalNotes gathers the rows' notes, those that must be accepted first.
func TotalNotes(rows []*Row) []NoteTotal {
	var order []noteKey
	totals := map[noteKey]*NoteTotal{}
	for _, row := range rows {
		counted := map[noteKey]bool{}
		for _, n := range row.Notes {
			key := keyOf(n)
			if totals[key] == nil {
				order = append(order, key)
				totals[key] = &NoteTotal{Note: n}
			} else {
				totals[key].add(n)
			}
			if !counted[key] {
				counted[key] = true
				totals[key].Saves++
			}
		}
	}
	urgent := []NoteTotal{}
	var others []NoteTotal
	for _, key := range order {
		if key.confirm {
			urgent = append(urgent, *totals[key])
		} else {
			others = append(others, *totals[key])
		}
	}
	return append(urgent, others...)
}

// TotalAdvice gathers the rows' advice, each sentence once.
func TotalAdvice(rows []*Row) (advice []string) {
	seen := map[string]bool{}
	for _, row := range rows {
		for _, sentence := range row.Advice {
			if !seen[sentence] {
				seen[sentence] = true
				advice = append(advice, sentence)
			}
		}
	}
	return advice
}
