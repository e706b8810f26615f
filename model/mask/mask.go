// Package mask replaces the private values of a document with stand-ins, wherever they turn up.
package mask

import (
	"context"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Masker rewrites documents with their private values masked, and leaves every other byte alone.
// It goes by text and not by path, since a path reaches only the last of duplicated keys, and no comment.
type Masker struct {
	Private    []doc.Path
	References []doc.Path // where a value is masked if it is a secret, however short

	*secrets
	ctx      context.Context
	learning bool // only collect the secrets
	path     doc.Path
}

// Options say what stand-ins look like, and what is spared.
type Options struct {
	Style       Style
	Stem        string     // of a text's stand-in; the save must not hold it already
	KeepWords   bool       // a secret that is one plain word is masked at its own path only, as the game uses that word too
	Generations []doc.Path // endings of the paths that are never masked
}

// New returns a masker of the values that some patterns match.
func New(ctx context.Context, private []doc.Path, options Options) *Masker {
	return &Masker{Private: private, ctx: ctx, secrets: &secrets{
		Options: options, masks: map[string]string{}, isMask: map[string]bool{}, quotes: map[string]quote{}, lengths: map[string][]int{},
	}}
}

// Path masks the keys of a path as they are masked in a document.
func (m *Masker) Path(path doc.Path) doc.Path {
	masked := slices.Clone(path)
	for i, s := range path {
		if key := m.Scrub(s.Key, InKey); key != s.Key {
			masked[i] = doc.Key(key)
		}
	}
	return masked
}

// splice replaces length bytes at an offset.
type splice struct {
	at, length int
	text       string
}

// Learn collects the secrets that documents hold at the private paths, and reports whether they hold any.
func (m *Masker) Learn(documents ...doc.Document) bool {
	m.met = 0
	m.learning = true
	for _, d := range documents {
		m.walk(d.Root, 0, m.Private, &d.Style, nil)
	}
	m.learning = false
	m.deal()
	return m.met > 0
}

// Mask returns the document with its own secrets and all earlier ones masked, wherever they are.
func (m *Masker) Mask(d doc.Document) (_ doc.Document, err error) {
	m.Learn(d)
	d.Lead, d.Tail = m.Scrub(d.Lead, InContent), m.Scrub(d.Tail, InContent)
	if splices := m.walk(d.Root, 0, m.Private, &d.Style, nil); len(splices) > 0 {
		d.Root, err = doc.ParseJSON(spliced(d.Root.Raw(), splices))
	}
	if m.ctx.Err() != nil {
		return d, m.ctx.Err()
	}
	return d, err
}

func spliced(text string, splices []splice) string {
	var out strings.Builder
	out.Grow(len(text) + 16*len(splices))
	done := 0
	for _, s := range splices {
		out.WriteString(text[done:s.at])
		out.WriteString(s.text)
		done = s.at + s.length
	}
	out.WriteString(text[done:])
	return out.String()
}

// walk appends the splices for the value at an offset. The patterns are those that match the path so far.
func (m *Masker) walk(v doc.Value, at int, patterns []doc.Path, style *doc.Style, splices []splice) []splice {
	private := slices.ContainsFunc(patterns, func(p doc.Path) bool { return len(p) <= len(m.path) })
	if m.learning && len(patterns) == 0 {
		return splices
	}
	if v.IsContainer() {
		return m.walkEntries(v, at, patterns, private, style, splices)
	}
	masked := v
	if inner, ok := v.Embedded(); ok {
		if within := m.walk(inner.Root, len(inner.Lead), patterns, &inner.Style, nil); len(within) > 0 {
			masked = style.Requote(v, spliced(inner.Text(), within))
		}
	} else {
		masked = m.scalar(v, private, style)
	}
	if m.learning || masked.Raw() == v.Raw() {
		return splices
	}
	return append(splices, splice{at, v.Size(), masked.Raw()})
}

func (m *Masker) walkEntries(v doc.Value, at int, patterns []doc.Path, private bool, style *doc.Style, splices []splice) []splice {
	end, keysArePrivate := at+v.Size()-1, private && isTable(v)
	comments := func(gap string) {
		if masked := m.Scrub(gap, InContent); masked != gap {
			splices = append(splices, splice{at, len(gap), masked})
		}
		at += len(gap)
	}
	at++
	for e := range v.Entries {
		if e.Position%4096 == 4095 && m.ctx.Err() != nil {
			return splices
		}
		comments(e.Gap)
		segment := doc.Index(e.Position)
		if e.RawKey != "" {
			segment = doc.Key(e.Key())
			if key := m.key(segment.Key, keysArePrivate || private && !fieldName().MatchString(segment.Key)); key != segment.Key {
				splices = append(splices, splice{at, len(e.RawKey), style.String(key).Raw()})
			}
		}
		at += len(e.RawKey)
		comments(e.Colon)
		below := patterns
		if !private {
			below = m.narrow(patterns, segment)
		}
		m.path = append(m.path, segment)
		splices = m.walk(e.Value, at, below, style, splices)
		m.path, at = m.path[:len(m.path)-1], at+e.Value.Size()
	}
	if end-at > shortestQuoted {
		comments(lastBytes(v, end-at+1)[:end-at])
	}
	return splices
}

// lastBytes returns the end of a value's text without copying the rest.
func lastBytes(v doc.Value, n int) (tail string) {
	skip := v.Size() - n
	for chunk := range v.Chunks {
		tail, skip = tail+chunk[min(skip, len(chunk)):], max(0, skip-len(chunk))
	}
	return tail
}

func (m *Masker) narrow(patterns []doc.Path, next doc.Segment) (matching []doc.Path) {
	for _, p := range patterns {
		if p[len(m.path)].Covers(next) {
			matching = append(matching, p)
		}
	}
	return matching
}

// isTable reports whether an object holds several records with the same fields, so that its keys are data.
func isTable(v doc.Value) bool {
	if v.Kind() != doc.Object || v.Len() < 2 {
		return false
	}
	first := v.At(0).Value
	for e := range v.Entries {
		if e.Value.Kind() != doc.Object || e.Value.Len() != first.Len() || e.Value.At(0).RawKey != first.At(0).RawKey {
			return false
		}
	}
	return true
}

func (m *Masker) key(key string, private bool) string {
	if private && !isCounter(key) {
		return m.hide(key, true)
	}
	return m.Scrub(key, InKey)
}

// isCounter reports a key such as a slot's number, which says nothing about anyone.
func isCounter(key string) bool {
	return len(key) < shortestQuoted && strings.Trim(key, "0123456789") == ""
}

func (m *Masker) scalar(v doc.Value, private bool, style *doc.Style) doc.Value {
	if v.Kind() == doc.Bool && private {
		return doc.Boolean(false)
	} else if v.Kind() != doc.String && !v.IsFinite() || m.learning && !private {
		return v
	}
	text, number := v.Text(), v.Kind() == doc.Number
	masked := text
	switch {
	case private && m.isGeneration():
	case private:
		masked = m.hide(text, m.isID())
	case slices.ContainsFunc(m.References, func(p doc.Path) bool { return p.Matches(m.path) }) && m.masks[text] != "":
		masked = m.masks[text]
	case !number:
		masked = m.Scrub(text, InContent)
	case m.quotes[text].reach >= InContent:
		masked = m.masks[m.quotes[text].secret]
	}
	if masked == text || m.isGeneration() {
		return v
	} else if !number {
		return style.String(masked)
	} else if parsed, err := doc.ParseJSON(masked); err == nil && parsed.Kind() == doc.Number {
		return parsed
	}
	return doc.Int(0)
}

func (m *Masker) isGeneration() bool {
	return slices.ContainsFunc(m.Generations, func(ending doc.Path) bool {
		return len(ending) <= len(m.path) && ending.Matches(m.path[len(m.path)-len(ending):])
	})
}

func (m *Masker) isID() bool { return len(m.path) > 0 && diff.IsIDKey(m.path[len(m.path)-1].Key) }
