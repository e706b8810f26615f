package doc

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7")
	_ = flag.Set("rapid.checks", "300")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// node is the reference model: a plain tree that remembers how each part was spelled.
type node struct {
	kind     Kind
	raw      string // empty once something inside has changed
	entries  []modelEntry
	closing  string
	embedded bool // held in a string
	thinned  bool // lost an entry, so gaps may have merged
	notes    []string
}

type modelEntry struct {
	gap, rawKey, colon, key string
	fresh                   bool // the layout is the document's to choose
	value                   *node
}

var (
	scalars = map[string]Kind{
		"null": Null, "true": Bool, "0": Number, "-1.50": Number, "1E+5": Number, "18446744073709551615": Number,
		"NaN": Number, "-Infinity": Number, "inf": Number, `""`: String, `"a,]}"`: String, `"\\"`: String,
		`"/*\"//"`: String, "\"raw\ttab\"": String, `"\u00e9\'é"`: String, `"[not json"`: String,
	}
	scalarTexts = sortedKeys(scalars)
	keyTexts    = map[string]string{
		`"a"`:      "a",
		`"\u0061"`: "a",
		`"b"`:      "b",
		`c`:        "c",
		`"d"`:      "d",
		`1`:        "1",
		`""`:       "",
		`{"x": 1}`: `{"x":1}`,
	}
	rawKeys   = sortedKeys(keyTexts)
	noteMarks = regexp.MustCompile(`note\d+`)
)

func sortedKeys[V any](m map[string]V) (keys []string) {
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// generator draws almost-JSON. Long gaps and strings turn containers of a few entries into ropes.
type generator struct {
	*rapid.T
	padded, commented bool
	notes             int
}

func drawModel(t *rapid.T) *node {
	g := &generator{T: t, padded: rapid.Bool().Draw(t, "padded"), commented: rapid.Bool().Draw(t, "commented")}
	return g.container(3)
}

func (g *generator) below(n int) int { return int(rapid.Uint32().Draw(g.T, "n")*2654435761>>8) % n }

func (g *generator) space() string {
	n := g.below(12)
	switch {
	case n == 1 && g.padded:
		return strings.Repeat(" ", g.below(runSize))
	case n == 2 && g.commented:
		g.notes++
		return fmt.Sprintf("/* note%d, \"] */", g.notes)
	case n == 3 && g.commented:
		g.notes++
		return fmt.Sprintf(" // note%d, \"}\n", g.notes)
	case n > 8:
		return []string{" ", "\n  ", "\r\n\t"}[n-9]
	}
	return ""
}

func (g *generator) value(depth int) *node {
	n := g.below(10)
	switch {
	case n == 1 && g.padded:
		return &node{kind: String, raw: strconv.Quote(strings.Repeat("x", g.below(2*runSize)))}
	case n == 2 && depth > 0:
		inner := g.container(depth)
		inner.embedded = true
		inner.raw = strconv.Quote(inner.raw)
		return inner
	case n > 4 && depth > 0:
		return g.container(depth)
	}
	raw := scalarTexts[g.below(len(scalarTexts))]
	return &node{kind: scalars[raw], raw: raw}
}

func (g *generator) container(depth int) *node {
	n := &node{kind: Array + Kind(g.below(2))}
	closer := closerOf(n.kind == Object)
	n.raw = string(closer - 2)
	for i := range g.below(6) {
		e := modelEntry{gap: g.space()}
		if i > 0 {
			e.gap += "," + g.space()
		}
		if n.kind == Object {
			e.rawKey = rawKeys[g.below(len(rawKeys))]
			e.key = keyTexts[e.rawKey]
			e.colon = []string{":", ": ", " /**/:\n"}[g.below(3)]
		}
		e.value = g.value(depth - 1)
		n.entries = append(n.entries, e)
		n.raw = n.raw + e.gap + e.rawKey + e.colon + e.value.raw
		n.notes = append(n.notes, noteMarks.FindAllString(e.gap, -1)...)
	}
	n.closing = g.space()
	if len(n.entries) > 0 && g.below(4) == 1 {
		n.closing += "," + g.space()
	}
	n.notes = append(n.notes, noteMarks.FindAllString(n.closing, -1)...)
	n.closing += string(closer)
	n.raw += n.closing
	return n
}

// drawPath mostly follows entries that exist.
func drawPath(t *rapid.T, n *node, wildcards bool) (path Path) {
	g := generator{T: t}
	for len(path) == 0 || len(path) < 4 && g.below(3) > 0 && (n.kind >= Array || g.below(3) == 0) {
		next, choice := &node{}, g.below(8)
		s := []Segment{Key("new"), Key("a"), Index(len(n.entries)), Index(7)}[g.below(4)]
		if len(n.entries) > 0 && choice > 0 {
			i := g.below(len(n.entries))
			s = Index(i)
			next = n.entries[i].value
			if n.kind == Object {
				s = Key(n.entries[i].key)
			}
		}
		if wildcards && choice > 4 {
			s = EveryElement
			if n.kind == Object {
				s = EveryMember
			}
		}
		path = append(path, s)
		n = next
	}
	return path
}

// check compares a value with the model: the same structure, and the same bytes wherever nothing changed.
func (n *node) check(t *rapid.T, v Value) {
	if n.raw != "" && v.Raw() != n.raw {
		t.Fatalf("got %s, want %s", brief(v.Raw()), brief(n.raw))
	}
	if n.embedded {
		if v.Kind() != String {
			t.Fatalf("%s is no longer in a string", brief(v.Raw()))
		}
		v = v.Opened()
	}
	if v.Kind() != n.kind || v.Len() != len(n.entries) {
		t.Fatalf("%s: want %s of %d", brief(v.Raw()), n.kind, len(n.entries))
	}
	if n.kind < Array {
		return
	}
	gaps := ""
	for e := range v.Entries {
		want := n.entries[e.Position]
		kept := e.Colon == want.colon && (want.rawKey == "" || e.RawKey == want.rawKey) &&
			(n.thinned || e.Gap == want.gap)
		if e.Key() != want.key || !want.fresh && !kept || v.At(e.Position) != e {
			t.Fatalf("entry %d of %s: want %q", e.Position, brief(v.Raw()), brief(want.gap+want.key+want.colon))
		}
		gaps += e.Gap
		want.value.check(t, e.Value)
	}
	if got := noteMarks.FindAllString(gaps+v.closing(), -1); !slices.Equal(got, n.notes) {
		t.Fatalf("comments of %s: got %v, want %v", brief(v.Raw()), got, n.notes)
	}
}

var padding = regexp.MustCompile(` {20,}|x{20,}`)

func brief(text string) string { return padding.ReplaceAllString(text, "…") }

// modelEdit is Update, written plainly.
type modelEdit struct {
	verb    actionKind
	value   string
	changes int
	failed  bool
}

func (m *modelEdit) scalar() *node { return &node{kind: String, raw: m.value} }

func (m *modelEdit) create(path Path) *node {
	if m.verb >= remove || path.HasWildcard() {
		return nil
	}
	if len(path) == 0 {
		m.changes++
		return m.scalar()
	}
	m.failed = m.failed || path[0].IsIndex() && path[0].Index > 0
	return &node{
		kind:    kindOf(!path[0].IsIndex()),
		entries: []modelEntry{{key: path[0].Key, fresh: true, value: m.create(path[1:])}},
	}
}

func (m *modelEdit) apply(n *node, path Path, matchedByWildcard bool) {
	s, before := path[0], m.changes
	switch {
	case n.kind == Null:
		if !matchedByWildcard {
			if made := m.create(path); made != nil {
				*n = *made
			}
		}
	case s.IsWildcard() && n.kind != kindOf(s == EveryMember):
		m.failed = true
	case m.applyToEntries(n, path) || s.IsWildcard():
	case n.kind == Object && !s.IsIndex() || n.kind == Array && s == Index(len(n.entries)):
		if made := m.create(path[1:]); made != nil {
			n.entries = append(n.entries, modelEntry{key: s.Key, fresh: true, value: made})
		}
	default:
		m.failed = m.create(path) != nil || m.failed
	}
	if m.changes > before {
		n.raw = ""
	}
}

func (m *modelEdit) applyToEntries(n *node, path Path) (found bool) {
	var kept []modelEntry
	for i, e := range n.entries {
		sameKey := func(other modelEntry) bool { return n.kind == Object && other.key == e.key }
		named := path[0].IsWildcard() || n.kind == Array && path[0].Index == i ||
			n.kind == Object && path[0] == Key(e.key)
		before := m.changes
		if named && !slices.ContainsFunc(n.entries[i+1:], sameKey) {
			found = true
			e = m.applyToEntry(n, e, path)
		}
		m.failed = m.failed || m.changes > before && slices.ContainsFunc(n.entries[:i], func(other modelEntry) bool {
			return n.kind == Object && other.key == n.entries[i].key
		})
		if e.value != nil {
			kept = append(kept, e)
		}
	}
	n.entries = kept
	return found
}

func (m *modelEdit) applyToEntry(n *node, e modelEntry, path Path) modelEntry {
	if len(path) > 1 {
		m.apply(e.value, path[1:], path[0].IsWildcard())
		return e
	}
	m.changes++
	switch m.verb {
	case remove:
		e.value = nil
		n.thinned = true
	case rename:
		e.key = "renamed"
		e.rawKey = ""
		m.failed = m.failed || n.kind == Array
	default:
		e.value = m.scalar()
	}
	return e
}

// mustParse reads text that has to be valid.
func mustParse(t interface{ Fatalf(string, ...any) }, text string) Document {
	d, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", brief(text), err)
	}
	return d
}
