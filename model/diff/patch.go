package diff

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
)

// WritePatch writes the RFC 6902 JSON Patch that turns Before into After, one operation a line.
//
// Ignored paths, spelling and key order are left out, and Options.Moves become removals and additions. Where
// a JSON Pointer cannot reach, the value around is replaced whole: a string that holds JSON, or an object with a
// change to a duplicated key. The patch is strict JSON in ASCII, unless a value such as NaN has no such form.
func (n *Node) WritePatch(ctx context.Context, out io.Writer) error {
	w := patchWriter{ctx: ctx, out: bufio.NewWriter(out), separator: "\n"}
	w.write("[")
	if err := w.value(Compare(n.Before, n.After, Options{Ignore: n.ignore}), ""); err != nil {
		return err
	}
	w.write("\n]\n")
	return w.out.Flush()
}

type patchWriter struct {
	ctx       context.Context
	out       *bufio.Writer
	separator string
}

// write leaves its error for Flush to report.
func (w *patchWriter) write(text string) { _, _ = w.out.WriteString(text) }

// operation writes one operation. Old is the value that it replaces, if any.
func (w *patchWriter) operation(op, from, path string, old, v doc.Value) {
	var plain doc.Style
	w.write(w.separator + `  {"op": "` + op + `"`)
	w.separator = ",\n"
	if op == "move" {
		w.write(`, "from": ` + asASCII(plain.String(from).Raw()))
	}
	w.write(`, "path": ` + asASCII(plain.String(path).Raw()))
	if v.Exists() {
		w.write(`, "value": ` + asASCII(portable(v)))
	}
	if changesKind(old, v) {
		w.write(`, "` + exactMember + `": true`)
	}
	w.write("}")
}

// changesKind reports whether fitting v to the place of old would respell one of its numbers.
func changesKind(old, v doc.Value) bool {
	if old.Kind() != v.Kind() || v.Kind() != doc.Number && !v.IsContainer() {
		return false
	}
	var plain doc.Style
	fitted, err := plain.Fit(old, v, doc.KeepKinds)
	if err != nil {
		return v.IsContainer()
	}
	return !doc.EqualStrict(fitted, v)
}

// asASCII escapes the other characters of JSON text, since a shell may recode what it redirects to a file.
// Bytes that are not UTF-8 have no escape, and stay.
func asASCII(json string) string {
	var out strings.Builder
	for i, r := range json {
		switch {
		case r < unicode.MaxASCII:
			out.WriteRune(r)
		case r == utf8.RuneError && !strings.HasPrefix(json[i:], string(utf8.RuneError)):
			out.WriteByte(json[i])
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}

// portable is strict JSON, if that keeps the value.
func portable(v doc.Value) string {
	strict, compact := v.Strict(), v.Compact()
	if strict == compact {
		return strict
	}
	if again, err := doc.ParseJSON(strict); err == nil && doc.Equal(again, v) {
		return strict
	}
	return compact
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func (w *patchWriter) value(n *Node, pointer string) error {
	switch {
	case n.Content == Same || n.Content == Respelled && doc.Equal(n.Before, n.After):
	case n.Content == Added:
		w.operation("add", "", pointer, doc.Value{}, n.After)
	case n.Content == Removed:
		w.operation("remove", "", pointer, n.Before, doc.Value{})
	case n.Content == Changed || !n.After.IsContainer() && !isLoneAndList(n.Before, n.After):
		w.operation("replace", "", pointer, n.Before, n.After)
	default:
		l, err := n.level(w.ctx)
		if err != nil {
			return err
		}
		if l.object {
			return w.members(l, pointer)
		}
		return w.items(l, pointer)
	}
	return nil
}

// eachChange stops at the first error.
func (w *patchWriter) eachChange(l *level, visit func(*Node) error) (failed error) {
	changed := func(r *row) bool {
		if !r.unchanged() {
			failed = visit(l.child(r, none))
		}
		return failed == nil
	}
	err := l.pairs(w.ctx, cursor{}, func(r *row) bool { return l.classify(r, changed) })
	if failed != nil {
		return failed
	}
	return err
}

func (w *patchWriter) members(l *level, pointer string) error {
	n := l.node
	ambiguous := false
	err := w.eachChange(l, func(child *Node) error {
		key := child.Segment().Key
		_, repeatedBefore := n.duplicateKeys(beforeSide)[key]
		_, repeatedAfter := n.duplicateKeys(afterSide)[key]
		if repeatedBefore || repeatedAfter {
			ambiguous = true
		}
		return nil
	})
	if ambiguous || err != nil {
		w.operation("replace", "", pointer, n.Before, n.After)
		return err
	}
	return w.eachChange(l, func(child *Node) error {
		return w.value(child, pointer+"/"+pointerEscaper.Replace(child.Segment().Key))
	})
}

func (w *patchWriter) items(l *level, pointer string) error {
	shifts := make(shifts, l.before.Len()+2)
	at := func(i int) string { return pointer + "/" + strconv.Itoa(shifts.index(i)) }
	return w.eachChange(l, func(child *Node) error {
		if child.Kind != Added && child.Kind != Moved {
			err := w.value(child, at(child.BeforeIndex))
			if child.Kind == Removed {
				shifts.add(child.BeforeIndex+1, -1)
			}
			return err
		}
		from := ""
		if child.Kind == Moved {
			from = at(child.BeforeIndex)
			shifts.add(child.BeforeIndex+1, -1)
		}
		to := at(child.at.before)
		shifts.add(child.at.before, 1)
		if child.Kind == Moved {
			w.operation("move", from, to, doc.Value{}, doc.Value{})
		}
		return w.value(child, to)
	})
}

// shifts is a Fenwick tree of how far the operations so far have shifted each item of a list.
type shifts []int32

// add shifts the items from position i on.
func (s shifts) add(i int, by int32) {
	for i++; i < len(s); i += i & -i {
		s[i] += by
	}
}

// index returns where the item that was at position i is now.
func (s shifts) index(i int) int {
	for at := i + 1; at > 0; at -= at & -at {
		i += int(s[at])
	}
	return i
}
