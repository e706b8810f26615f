package jsontext

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Odin is the JSON of Odin Serializer. The parts of a vector have no keys, and a reference has no quotes.
var Odin = codec.Format{Name: "odin", Sniff: sniffOdin, Read: odinSyntax.read, IsJSON: true}

var odinSyntax = &unquotedSyntax{
	label:   "Odin JSON",
	keyless: true,
	bareEnd: odinBareEnd,
	writesBare: func(text string, isKey bool) bool {
		return !isKey && strings.HasPrefix(text, "$") && odinBareEnd(text, false) == len(text)
	},
	rules: odinRules,
}

var (
	odinType = lazy.Regexp(`"\$type":\s*"\d+\|`)
	// odinBare is a reference, a GUID or a literal.
	odinBare = lazy.Regexp(`^(?:\$[ie]ref:\d+|\$f?strref:"(?:[^"\\]|\\.)*"|` +
		`(?:\$guidref:)?[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|` +
		`true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)`)
)

func sniffOdin(data []byte) wrap.Confidence {
	if head := blob.Head(data); !bytes.Contains(head, []byte(`"$type"`)) || !odinType().Match(head) {
		return wrap.No
	}
	return Sniff(data)
}

func odinBareEnd(text string, _ bool) int {
	return len(odinBare().FindString(text[:min(len(text), blob.HeadSize)]))
}

const odinReference = "$iref:"

var odinIDs = idScheme{
	idKey: "$id",
	hint:  `"$`,
	reference: func(e doc.Entry) (int64, bool) {
		if e.Value.Kind() != doc.String {
			return 0, false
		}
		digits, isReference := strings.CutPrefix(e.Value.Text(), odinReference)
		id, err := strconv.ParseInt(digits, 10, 64)
		return id, isReference && err == nil
	},
	spellReference: func(id int64) doc.Value { return new(doc.Style).String(fmt.Sprint(odinReference, id)) },
}

// odinRules keeps what Odin's reader relies on: ids, the lengths of lists, and the names of types.
func odinRules(original doc.Value) func(doc.Document) (doc.Document, error) {
	keepIDs := odinIDs.rules(original)
	return func(d doc.Document) (doc.Document, error) {
		d, err := keepIDs(d)
		if err != nil {
			return d, err
		}
		if early, found := earlyReference(d.Root); found {
			if _, foundBefore := earlyReference(original); !foundBefore {
				return d, codec.CannotHold(
					"%s refers to object %d, which does not come before it", early.path, early.id,
				)
			}
		}
		before := odinWalk{names: map[int64]doc.Value{}}
		before.walk(original, nil)
		after := odinWalk{names: map[int64]doc.Value{}, oldNames: before.names}
		after.walk(d.Root, nil)
		root, err := doc.Batch(d.Root, after.changes, &d.Style, d.Style.Margin())
		return d.With(root), err
	}
}

// earlyReference finds a reference that precedes its object. Odin reads in one pass, and would take it for null.
func earlyReference(root doc.Value) (marker, bool) {
	seen := map[int64]bool{}
	for _, m := range odinIDs.markers(root, nil, nil) {
		if m.isRef && !seen[m.id] {
			return m, true
		}
		seen[m.id] = true
	}
	return marker{}, false
}

// odinWalk finds the lengths and types that an edit has left wrong. A type is spelled "3|Name" where it first occurs,
// and 3 from then on.
type odinWalk struct {
	names, oldNames map[int64]doc.Value // each type's first spelling, by its number
	changes         []doc.Change
}

func (w *odinWalk) walk(v doc.Value, at doc.Path) {
	for e := range v.Entries {
		path := append(at, e.Segment())
		switch e.RawKey {
		case `"$type"`:
			w.noteType(e.Value, path)
		case `"$rlength"`:
			w.checkLength(e.Value, v.Member("$rcontent"), path)
		case `"$plength"`:
			w.checkLength(e.Value, v.Member("$pcontent"), path)
		}
		if e.Value.IsContainer() {
			w.walk(e.Value, path)
		}
	}
}

func (w *odinWalk) noteType(spelling doc.Value, path doc.Path) {
	digits, _, named := strings.Cut(spelling.Text(), "|")
	number, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case err != nil || w.names[number].Exists():
	case named:
		w.names[number] = spelling
	case w.oldNames[number].Exists():
		w.names[number] = w.oldNames[number]
		w.change(path, w.names[number])
	}
}

func (w *odinWalk) checkLength(stated, content doc.Value, path doc.Path) {
	if length, _ := stated.Int(); content.Kind() == doc.Array && length != int64(content.Len()) {
		w.change(path, doc.Int(int64(content.Len())))
	}
}

func (w *odinWalk) change(path doc.Path, v doc.Value) {
	w.changes = append(w.changes, doc.Change{Path: slices.Clone(path), Action: doc.Verbatim(v)})
}
