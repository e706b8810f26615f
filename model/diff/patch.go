package diff

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// WritePatch writes the RFC 6902 JSON Patch that turns Before into After, one operation a line.
//
// Ignored paths, spelling and key order are left out, and Options.Moves become removals and additions. Where
// a JSON Pointer cannot reach, the value around is replaced whole: a string that holds JSON, or an object with a
// change to a duplicated key. The patch is strict JSON unless a value, such as NaN, has no strict form.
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

func (w *patchWriter) operation(op, from, path string, v doc.Value) {
	var plain doc.Style
	w.write(w.separator + `  {"op": "` + op + `"`)
	if w.separator = ",\n"; op == "move" {
		w.write(`, "from": ` + plain.String(from).Raw())
	}
	w.write(`, "path": ` + plain.String(path).Raw())
	if v.Exists() {
		w.write(`, "value": ` + portable(v))
	}
	w.write("}")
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
		w.operation("add", "", pointer, n.After)
	case n.Content == Removed:
		w.operation("remove", "", pointer, doc.Value{})
	case n.Content == Changed || !n.After.IsContainer():
		w.operation("replace", "", pointer, n.After)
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
	err := l.pairs(w.ctx, cursor{}, func(r *row) bool { return l.explain(r, changed) })
	if failed != nil {
		return failed
	}
	return err
}

func (w *patchWriter) members(l *level, pointer string) error {
	n, ambiguous := l.node, false
	err := w.eachChange(l, func(child *Node) error {
		key := child.Segment().Key
		ambiguous = ambiguous || n.isDuplicated(beforeSide, key) || n.isDuplicated(afterSide, key)
		return nil
	})
	if ambiguous || err != nil {
		w.operation("replace", "", pointer, n.After)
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
		if shifts.add(child.at.before, 1); child.Kind == Moved {
			w.operation("move", from, to, doc.Value{})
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
