package mask

import (
	"context"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// maxPersonalPaths bounds Masker.Recognised, for a save with a key for each of its players.
const maxPersonalPaths = 1000

var comment = lazy.Regexp(`(?s)/\*.*?\*/|//[^\r\n]*`)

// walker is one pass over a document. It learns the secrets, or else returns the splices that mask them.
type walker struct {
	*Masker
	ctx      context.Context // a search has its own, as it comes after the masker's job has ended
	learning bool
	path     doc.Path
	parent   doc.Value // of the value in hand

	changed *doc.Path       // the place of the first splice
	spared  map[string]bool // if not nil, it collects the keys and generations that are kept whatever they hold
}

func (w *walker) document(d doc.Document, patterns []doc.Path) {
	w.text(d.Lead)
	w.value(d.Root, 0, patterns, &d.Style, nil)
	w.text(d.Tail)
}

// value appends the splices for the value at an offset. The patterns are those that match the path so far.
func (w *walker) value(v doc.Value, at int, patterns []doc.Path, style *doc.Style, splices []splice) []splice {
	if w.learning && len(patterns) == 0 && (!w.Personal || v.IsContainer() && !mayHoldPersonal(v)) {
		return splices
	}
	if len(patterns) > 0 && v.IsLoneItem() {
		patterns = w.pastLoneItem(patterns, v)
	}
	if v.IsContainer() {
		return w.entries(v, at, patterns, style, splices)
	}
	var masked doc.Value
	if inner, ok := v.Embedded(); ok {
		masked = w.embedded(v, inner, patterns, style)
	} else {
		masked = w.scalar(v, w.isPrivate(patterns), style)
	}
	if w.learning || masked == v || isSelector(style, w.parent, w.lastKey()) {
		return splices
	}
	masked = w.fitted(masked, place{style: style, parent: w.parent, value: v})
	return w.replace(splices, at, v.TypedText(), masked.TypedLike(v).TypedText())
}

func (w *walker) embedded(v doc.Value, inner doc.Document, patterns []doc.Path, style *doc.Style) doc.Value {
	private := w.isPrivate(patterns)
	splices := w.gap(nil, 0, inner.Lead, private)
	splices = w.value(inner.Root, len(inner.Lead), patterns, &inner.Style, splices)
	splices = w.gap(splices, len(inner.Lead)+inner.Root.Size(), inner.Tail, private)
	if len(splices) == 0 {
		return v
	}
	return style.Requote(v, spliced(inner.Text(), splices))
}

func (w *walker) entries(v doc.Value, at int, patterns []doc.Path, style *doc.Style, splices []splice) []splice {
	end := at + v.Size() - 1
	private := w.isPrivate(patterns)
	var keys privateKeys
	if private {
		keys = newPrivateKeys(v, w.lastKey())
	}
	spellsSecret := !private && !w.learning && w.spellsSecret(v)
	afterPrivate := private // a comment after a private value may be about it
	at++
	for e := range v.Entries {
		if e.Position%4096 == 4095 && w.ctx.Err() != nil {
			return splices
		}
		segment := e.Segment()
		below := patterns
		if !private {
			below = w.narrow(patterns, segment)
		}
		w.path = append(w.path, segment)
		entryIsPrivate := w.isPrivate(below)
		splices = w.gap(splices, at, e.Gap, afterPrivate || entryIsPrivate)
		at += len(e.Gap)
		if e.RawKey != "" {
			isData := private && keys.isData(e)
			isData = isData && (style.Types == nil || !formatsKey().MatchString(segment.Key))
			if key := w.key(segment.Key, isData); key != segment.Key && !w.learning {
				splices = w.replace(splices, at, e.RawKey, style.String(key).Raw())
			}
		}
		at += len(e.RawKey)
		splices = w.gap(splices, at, e.Colon, entryIsPrivate)
		at += len(e.Colon)
		w.parent = v
		if spellsSecret {
			splices = w.replace(splices, at, e.Value.TypedText(), doc.Int(0).TypedLike(e.Value).TypedText())
		} else {
			splices = w.value(e.Value, at, below, style, splices)
		}
		at += e.Value.Size()
		w.path = w.path[:len(w.path)-1]
		afterPrivate = entryIsPrivate
	}
	if end-at > len("//") && !v.HasSuffix() { // a typed container has no comments
		splices = w.gap(splices, at, lastBytes(v, end-at+1)[:end-at], afterPrivate)
	}
	return splices
}

// gap masks the comments between two tokens. One beside a private value is dropped, since it may say anything.
func (w *walker) gap(splices []splice, at int, gap string, private bool) []splice {
	switch {
	case !strings.Contains(gap, "/"):
		return splices
	case private && !w.learning:
		return w.replace(splices, at, gap, comment().ReplaceAllString(gap, ""))
	}
	return w.replace(splices, at, gap, w.text(gap))
}

func (w *walker) replace(splices []splice, at int, old, masked string) []splice {
	if masked == old {
		return splices
	}
	if w.changed == nil {
		w.changed = new(slices.Clone(w.path))
	}
	return append(splices, splice{at: at, length: len(old), text: masked})
}

// text masks what a text quotes.
func (w *walker) text(text string) string {
	if !w.learning {
		return w.Scrub(text, InContent)
	}
	if w.learnPersonal(text) {
		w.notePersonal()
	}
	return text
}

func (w *walker) notePersonal() {
	known := func(p doc.Path) bool { return p.Contains(w.path) }
	if len(w.Recognised) < maxPersonalPaths && !slices.ContainsFunc(w.Recognised, known) {
		w.Recognised = append(w.Recognised, w.path.WithWildcards())
	}
}

func (w *walker) key(key string, isData bool) string {
	if w.isStandIn[key] {
		return key
	}
	if isData && !isCounter(key) && !w.fields[key] && !w.GameWords[key] {
		return w.hide(key, true)
	}
	if w.learning {
		return w.text(key)
	}
	if w.spared != nil && w.fields[key] {
		w.spared[key] = true
	}
	masked := w.scrubKey(key)
	if masked != key {
		w.isStandIn[masked] = true // it is no plain word any more, and must not pass for a new secret
	}
	return masked
}

func (w *walker) scalar(v doc.Value, private bool, style *doc.Style) doc.Value {
	if v.Kind() == doc.Bool && private {
		return doc.Boolean(false)
	}
	if v.Kind() != doc.String && !v.IsFinite() {
		return v
	}
	if w.matches(w.Generations) {
		if w.spared != nil {
			w.spared[v.Text()] = true
		}
		return v
	}
	masked := w.scalarText(v, private)
	if masked == v.Text() {
		return v
	}
	if v.Kind() == doc.String {
		return style.String(masked)
	}
	if parsed, err := doc.ParseJSON(masked); err == nil && parsed.Kind() == doc.Number {
		return parsed
	}
	return doc.Int(0)
}

func (w *walker) scalarText(v doc.Value, private bool) string {
	text := v.Text()
	switch {
	case private && (w.lastKey() == "blob_hex" || w.lastKey() == "text_hex"): // a database's bytes
		content, _ := hex.DecodeString(text)
		return hex.EncodeToString([]byte(w.hide(string(content), false)))
	case private:
		standIn := w.hide(text, diff.IsIDKey(w.lastKey()))
		if w.learning {
			w.learnPersonal(text) // an address in a private sentence may stand alone elsewhere
		}
		return standIn
	case w.learning && w.Personal && isPersonalKey(w.lastKey()):
		w.notePersonal()
		return w.hide(text, true)
	case w.standIns[text] != "" && w.matches(w.References):
		return w.standIns[text]
	case v.Kind() == doc.Number && !w.learning:
		return w.scrubNumber(v)
	}
	return w.text(text)
}

func (w *walker) isPrivate(patterns []doc.Path) bool {
	return slices.ContainsFunc(patterns, func(p doc.Path) bool { return len(p) <= len(w.path) })
}

func (w *walker) matches(patterns []doc.Path) bool {
	return slices.ContainsFunc(patterns, func(p doc.Path) bool { return p.Matches(w.path) })
}

func (w *walker) narrow(patterns []doc.Path, next doc.Segment) (matching []doc.Path) {
	for _, p := range patterns {
		if p[len(w.path)].Covers(next) {
			matching = append(matching, p)
		}
	}
	return matching
}

// pastLoneItem takes the step into a list out of each pattern, since a list of one in XML is only its item.
func (w *walker) pastLoneItem(patterns []doc.Path, item doc.Value) []doc.Path {
	depth := len(w.path)
	shortened := slices.Clone(patterns)
	for i, p := range patterns {
		if len(p) > depth && p[depth].Covers(doc.Index(0)) && item.ListFor(p[depth]).Kind() == doc.Array {
			shortened[i] = slices.Concat(p[:depth], p[depth+1:])
		}
	}
	return shortened
}

// lastKey returns the key of the value in hand, which is empty for an element.
func (w *walker) lastKey() string {
	if len(w.path) == 0 || w.path[len(w.path)-1].IsIndex() {
		return ""
	}
	return w.path[len(w.path)-1].Key
}

// lastBytes returns the end of a value's text without copying the rest.
func lastBytes(v doc.Value, n int) (tail string) {
	skip := v.Size() - n
	for chunk := range v.Chunks {
		tail += chunk[min(skip, len(chunk)):]
		skip = max(0, skip-len(chunk))
	}
	return tail
}
