package cursor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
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

	quoted, quotedInside bool // held in a string
}

func (m *thing) text(padding string) string {
	var inside []string
	for _, child := range m.inside {
		inside = append(inside, child.text(padding))
	}
	list := quotedIf(m.quotedInside, "["+strings.Join(inside, ",")+"]")
	return quotedIf(m.quoted, fmt.Sprintf(`{"n":%d,"pad":"%s","in":%s}`, m.n, padding, list))
}

func quotedIf(quoted bool, text string) string {
	if quoted {
		return strconv.Quote(text)
	}
	return text
}

func (m *thing) isGone() bool { return m.gone || m.parent != nil && m.parent.isGone() }

func (m *thing) remove() {
	m.parent.inside = slices.DeleteFunc(m.parent.inside, func(other *thing) bool { return other == m })
	m.gone = true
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
	now := rapid.SampledFrom([]bool{false, false, false, true})
	m := &thing{parent: parent, quoted: now.Draw(t, "quoted"), quotedInside: now.Draw(t, "quoted inside")}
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

// drawDescendant returns the thing itself or one below it, and the start of a path that leads there by index.
func (m *thing) drawDescendant(t *rapid.T) (prefix string, _ *thing) {
	for !m.isGone() && len(m.inside) > 0 && rapid.Bool().Draw(t, "by index") {
		i := rapid.IntRange(0, len(m.inside)-1).Draw(t, "index")
		prefix = fmt.Sprintf("%sin.%d.", prefix, i)
		m = m.inside[i]
	}
	return prefix, m
}

func (h held) count(t *rapid.T, path string, want int) error {
	list, err := h.GetOpened(doc.MustPath(path))
	if err == nil && list.Len() != want {
		t.Fatalf("counted %d, want %d", list.Len(), want)
	}
	return err
}

func (h held) appendTo(list string, last *thing, padding string) error {
	added, _ := doc.ParseJSON(last.text(padding))
	_, err := h.GrowOpened(doc.Update{Path: doc.MustPath(list), Visit: func(m *doc.Match) (doc.Action, error) {
		grown, err := doc.Document{Root: m.Value}.Set(doc.Path{doc.Index(m.Value.Opened().Len())}, added)
		return doc.Verbatim(grown.Root), err
	}})
	if err == nil {
		last.parent.inside = append(last.parent.inside, last)
	}
	return err
}

// act does one random thing through a cursor and to its model, and returns any new cursors.
func (h held) act(t *rapid.T, serial int, padding string) (more []held, err error) {
	levels := rapid.IntRange(0, 2).Draw(t, "levels")
	prefix, start := h.model.drawDescendant(t)
	pattern, reached := prefix+strings.Repeat("in.#.", levels), start.below(levels)
	switch rapid.SampledFrom([]string{
		"each", "each", "get", "set", "set", "count", "append", "remove", "remove first",
	}).Draw(t, "verb") {
	case "each":
		set, err := h.Each(doc.MustPath(strings.TrimSuffix(pattern, ".")))
		if err != nil {
			return nil, err
		}
		for i, m := range reached {
			more = append(more, held{set.At(i), m})
		}
	case "get":
		var got, want []string
		err = h.Read(doc.MustPath(pattern+"n"), func(m *doc.Match) { got = append(got, m.Value.Raw()) })
		for _, m := range reached {
			want = append(want, fmt.Sprint(m.n))
		}
		if err == nil && !slices.Equal(got, want) {
			t.Fatalf("read %v, want %v", got, want)
		}
	case "count":
		err = h.count(t, prefix+"in", len(start.inside))
	case "append":
		err = h.appendTo(prefix+"in", &thing{n: serial, parent: start}, padding)
	case "set":
		_, err = h.Rewrite(always(pattern+"n", doc.Write(doc.Int(int64(serial)))))
		for _, m := range reached {
			if err == nil {
				m.n = serial
			}
		}
	case "remove":
		if h.model.parent == nil {
			_, err = h.Get(nil)
		} else {
			err = h.Remove()
			if err == nil {
				h.model.remove()
			}
		}
	default:
		_, err = h.Rewrite(always(pattern+"in.0", doc.Remove()))
		for _, m := range reached {
			if err == nil && len(m.inside) > 0 {
				m.inside[0].remove()
			}
		}
	}
	return more, err
}

func TestCursorsInAnyOrderActLikePointers(t *testing.T) {
	defer func(size int) { keepOpenFrom = size }(keepOpenFrom)
	rapid.Check(t, func(t *rapid.T) {
		keepOpenFrom = rapid.SampledFrom([]int{1, 200, 1 << 30}).Draw(t, "keep open from")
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
			more, err := h.act(t, serial+1, padding)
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

func TestEditsInALargeStringKeepTheSpellingBetweenThem(t *testing.T) {
	for _, middle := range []string{`a/b`, `a\/b`, `a\/b/c`, `é\u00e9`, `\u0041`} {
		text := func(n int) string {
			return fmt.Sprintf(
				`{"slot":"{\"a\":%d,\"text\":\"%s\",\"z\":%[1]d}"}`, n, strings.Repeat(middle, keepOpenFrom),
			)
		}
		d, err := doc.Parse(text(1))
		if err != nil {
			t.Fatal(err)
		}
		root := Root(t.Context(), d)
		for _, path := range []string{"slot.a", "slot.z"} {
			outcome, err := root.Rewrite(always(path, doc.Write(doc.Int(2))))
			if first := outcome.Tallies[0].First; err != nil || first.String() != path {
				t.Fatalf("%s was written at %s: %v", path, first, err)
			}
		}
		if got, err := root.Finish(); err != nil || got.Raw() != text(2) {
			t.Errorf("%s became %.80s: %v", middle, got.Raw(), err)
		}
	}
}
