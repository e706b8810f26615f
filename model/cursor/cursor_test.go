package cursor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
)

// thing is the plain model of an element: a counter, and things of its own.
type thing struct {
	n      int
	inside []*thing
	parent *thing
	gone   bool
}

func (m *thing) text(padding string) string {
	var inside []string
	for _, child := range m.inside {
		inside = append(inside, child.text(padding))
	}
	return fmt.Sprintf(`{"n":%d,"pad":"%s","in":[%s]}`, m.n, padding, strings.Join(inside, ","))
}

func (m *thing) isGone() bool { return m.gone || m.parent != nil && m.parent.isGone() }

func (m *thing) remove() {
	m.gone, m.parent.inside = true, slices.DeleteFunc(m.parent.inside, func(other *thing) bool { return other == m })
}

func (m *thing) below(levels int) (found []*thing) {
	if levels == 0 {
		return []*thing{m}
	}
	for _, child := range m.inside {
		found = append(found, child.below(levels-1)...)
	}
	return found
}

func grow(t *rapid.T, parent *thing, depth int) *thing {
	m := &thing{parent: parent}
	for range rapid.IntRange(0, depth*2).Draw(t, "children") {
		m.inside = append(m.inside, grow(t, m, depth-1))
	}
	return m
}

func always(path string, action doc.Action) doc.Update {
	return doc.Update{Path: doc.MustPath(path), Visit: func(*doc.Match) (doc.Action, error) { return action, nil }}
}

type held struct {
	*Cursor
	model *thing
}

// act does one random thing through a cursor and to its model, and returns any new cursors.
func (h held) act(t *rapid.T, serial int) (more []held, err error) {
	levels := rapid.IntRange(0, 2).Draw(t, "levels")
	pattern := strings.Repeat("in.#.", levels)
	switch rapid.SampledFrom([]string{"each", "each", "get", "set", "set", "remove", "remove first"}).Draw(t, "verb") {
	case "each":
		set, err := h.Each(doc.MustPath(strings.TrimSuffix(pattern, ".")))
		if err != nil {
			return nil, err
		}
		for i, m := range h.model.below(levels) {
			more = append(more, held{set.At(i), m})
		}
	case "get":
		var got, want []string
		err = h.Read(doc.MustPath(pattern+"n"), func(m *doc.Match) { got = append(got, m.Value.Raw()) })
		for _, m := range h.model.below(levels) {
			want = append(want, fmt.Sprint(m.n))
		}
		if err == nil && !slices.Equal(got, want) {
			t.Fatalf("read %v, want %v", got, want)
		}
	case "set":
		_, err = h.Rewrite(always(pattern+"n", doc.Write(doc.Int(int64(serial)))))
		for _, m := range h.model.below(levels) {
			if err == nil {
				m.n = serial
			}
		}
	case "remove":
		if h.model.parent == nil {
			_, err = h.Get(nil)
		} else if err = h.Remove(); err == nil {
			h.model.remove()
		}
	default:
		_, err = h.Rewrite(always(pattern+"in.0", doc.Remove()))
		for _, m := range h.model.below(levels) {
			if err == nil && len(m.inside) > 0 {
				m.inside[0].remove()
			}
		}
	}
	return more, err
}

func TestCursorsInAnyOrderActLikePointers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		model := grow(t, nil, 3)
		padding := strings.Repeat("x", rapid.SampledFrom([]int{0, 1500}).Draw(t, "padding"))
		d, err := doc.Parse(model.text(padding))
		if err != nil {
			t.Fatal(err)
		}
		root := Root(t.Context(), d)
		cursors := []held{{root, model}}
		for serial := range rapid.IntRange(10, 80).Draw(t, "steps") {
			h := cursors[rapid.IntRange(0, len(cursors)-1).Draw(t, "cursor")]
			gone := h.model.isGone()
			more, err := h.act(t, serial+1)
			if gone != errors.Is(err, ErrGone) || !gone && err != nil {
				t.Fatalf("gone: %v, error: %v", gone, err)
			}
			cursors = append(cursors, more...)
		}
		if got, err := root.Finish(); err != nil || got.Raw() != model.text(padding) {
			t.Fatalf("got %s (%v)\nwant %s", got.Raw(), err, model.text(padding))
		}
	})
}
