package nrbf

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
)

// writer writes the whole file at its root, since the file's order is not the document's.
type writer struct {
	src     string
	streams []*stream
	places  []place
}

// splice is new bytes for a range of the file.
type splice struct {
	start, end int
	data       []byte
}

// edit is one write.
type edit struct {
	*writer
	splices map[int]splice // by start
	newIDs  int32          // how many it has given out
	evicted []place        // the strings whose own record it has replaced

	references map[*object][]reference // nil until a string changes
}

// Append implements engine.Writer.
func (w *writer) Append(out []byte, root *engine.Entry) ([]byte, error) {
	e := edit{writer: w, splices: map[int]splice{}}
	if err := e.compare(0, root.Old.Value, root.Value); err != nil {
		return nil, err
	}
	for _, p := range e.evicted {
		e.rehouse(p)
	}
	copied := 0
	byStart := func(a, b splice) int { return cmp.Compare(a.start, b.start) }
	for _, s := range slices.SortedFunc(maps.Values(e.splices), byStart) {
		out = append(append(out, w.src[copied:s.start]...), s.data...)
		copied = s.end
	}
	return append(out, w.src[copied:]...), nil
}

var errValuesOnly = errors.New("only values can change in this format: no entry can be added, removed or renamed")

// compare finds the values that differ at a place and below it.
func (e *edit) compare(at int32, old, v doc.Value) error {
	if doc.SameBytes(old, v.TypedLike(old)) {
		return nil
	}
	if !old.IsContainer() {
		return e.change(e.places[at], old, v)
	}
	if old.Kind() != v.Kind() || old.Len() != v.Len() {
		return errValuesOnly
	}
	if v.Type() != "" && v.Type() != old.Type() {
		return fmt.Errorf("the stored type, %s, cannot become %s", old.Type(), v.Type())
	}
	if first := e.places[at].firstItem; first != nil {
		return e.comparePrimitives(*first, old, v)
	}
	child := at + 1
	entries := v.Reader()
	for before := range old.Entries {
		after := entries.At(before.Position)
		if after.Key() != before.Key() {
			return errValuesOnly
		}
		if err := e.compare(child, before.Value, after.Value); err != nil {
			return wire.Below(before.Segment(), err)
		}
		child += e.places[child].size
	}
	return nil
}

func (e *edit) comparePrimitives(item place, old, v doc.Value) error {
	r := wire.Reader{Src: e.src, At: item.start}
	item.slot = new(*item.slot) // a copy, to step along
	items := v.Reader()
	for before := range old.Entries {
		item.start = r.At
		item.primitive.take(&r)
		item.end = r.At
		if err := e.change(item, before.Value, items.At(before.Position).Value); err != nil {
			return wire.Below(before.Segment(), err)
		}
	}
	return nil
}

func (e *edit) put(start, end int, data []byte) {
	e.splices[start] = splice{start: start, end: end, data: data}
}

func (e *edit) change(p place, old, v doc.Value) error {
	switch {
	case doc.SameBytes(old, v) || doc.Equal(old, v):
		return nil
	case p.isKey:
		return errors.New("a dictionary's key or a set's item cannot change, since it must stay unique")
	case p.primitive != nil:
		data, err := p.primitive.append(nil, v, e.src[p.start:p.end])
		e.put(p.start, p.end, data)
		return err
	case old.Type() == bytesType:
		return e.changeBytes(p.stream.objects[p.id], v)
	case old.Type() == referenceType:
		return fmt.Errorf("this object is the %s, and can be changed only there", old.Text())
	case old.Type() == stringType || p.isString && p.nulls == 1:
		return e.changeString(p, v)
	}
	return errors.New("this null cannot be given a value, since only values can change in this format")
}

func (e *edit) changeBytes(array *object, v doc.Value) error {
	data, err := wire.AppendHex(nil, v)
	if err == nil && len(data) != array.end-array.start {
		return fmt.Errorf("the array must keep its length of %d bytes", array.end-array.start)
	}
	e.put(array.start, array.end, data)
	return err
}

// changeString changes one use of a string. If there are others, this one becomes a string of its own.
func (e *edit) changeString(p place, v doc.Value) error {
	isShared := len(e.referencesTo(p)) > 0
	if p.isInline && isShared {
		e.evicted = append(e.evicted, p)
	}
	if v.Kind() == doc.Null {
		e.put(p.start, p.end, []byte{nullRecord})
		return nil
	}
	if v.Kind() != doc.String || !utf8.ValidString(v.Text()) {
		return fmt.Errorf("%s does not fit the stored type, String, which is valid Unicode or null", engine.Brief(v))
	}
	id := p.id
	if !p.isInline || isShared {
		e.newIDs++
		if p.stream.highestID > math.MaxInt32-e.newIDs {
			return errors.New("the file has no id left for another string")
		}
		id = p.stream.highestID + e.newIDs
	}
	e.put(p.start, p.end, appendText(order.Append([]byte{stringRecord}, uint64(id), 4), v.Text()))
	return nil
}

// referencesTo returns the records that refer to the object at a place, in the file's order.
func (e *edit) referencesTo(p place) []reference {
	if e.references == nil {
		e.references = map[*object][]reference{}
		for _, s := range e.streams {
			for _, r := range s.references {
				target := s.objects[r.id]
				e.references[target] = append(e.references[target], r)
			}
		}
	}
	return e.references[p.stream.objects[p.id]]
}

// rehouse moves a string's old record to the first use of it that is left.
func (e *edit) rehouse(p place) {
	for _, use := range e.referencesTo(p) {
		if _, isChanged := e.splices[int(use.start)]; !isChanged {
			e.put(int(use.start), int(use.end), []byte(e.src[p.start:p.end]))
			return
		}
	}
}
