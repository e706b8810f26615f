package gvas

import (
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
)

// valueWriter writes a value of one layout, with no tag.
type valueWriter struct {
	properties propertyWriter
	layout     *layout
}

func (w valueWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	return w.append(out, e, e.Old.Text())
}

// append takes the bytes of the entry's old value.
func (w valueWriter) append(out []byte, e *engine.Entry, old string) ([]byte, error) {
	if !e.Value.IsContainer() && doc.SameBytes(e.Value, e.Old.Value) {
		return append(out, old...), nil
	}
	v, err := w.layout.fit(e.Value)
	if err != nil {
		return nil, err
	}
	switch w.layout.shape {
	case opaqueShape:
		return hex.AppendDecode(out, []byte(v.Text()))
	case bytesShape:
		digits := v.Text()
		return hex.AppendDecode(appendCount(out, len(digits)/2), []byte(digits))
	case stringShape:
		return appendString(out, v.Text()), nil
	case subPathShape:
		return w.subPath(out, v.Text(), old), nil
	case guidShape:
		id, err := parseGUID(v.Text())
		return append(out, id...), err
	case numberShape:
		return w.layout.number.Append(out, v, order)
	case boolShape:
		return order.Append(out, uint64(selector(v)), w.layout.number.Size), nil
	case listShape:
		return w.list(out, e, old)
	case recordShape:
		return w.record(out, e)
	}
	return w.properties.appendAll(out, e)
}

// selector returns the number that a Boolean or an integer is stored as.
func selector(v doc.Value) int64 {
	if v.IsTrue() {
		return 1
	}
	n, _ := v.AsInteger().Int()
	return n
}

// subPath keeps the form of the text that it replaces. Without one, the file's version decides.
func (w valueWriter) subPath(out []byte, text, old string) []byte {
	oldText, isUTF8 := readSubPath(&wire.Reader{Src: old})
	if isUTF8 || oldText == "" && w.properties.ue5 >= ue5UTF8SubPath {
		return append(appendCount(out, len(text)), text...)
	}
	return appendString(out, text)
}

// entry writes an item or a field. Its place decides its type, so one that came with another is converted, or refused.
func (w valueWriter) entry(out []byte, e *engine.Entry, l *layout) ([]byte, error) {
	if l.shape == opaqueShape {
		return nil, errors.New("the save does not say how the items of this empty container are stored")
	}
	e.Value = e.Value.WithType(l.typeName)
	w.layout = l
	return e.AppendTo(out, w)
}

func (w valueWriter) list(out []byte, e *engine.Entry, old string) ([]byte, error) {
	if w.layout.hasRemovals {
		out = appendCount(out, 0)
	}
	out = appendCount(out, e.Value.Len())
	tagStart := len(out)
	out, err := w.innerTag(out, e, old)
	if err != nil {
		return nil, err
	}
	itemsStart := len(out)
	for item := range e.Entries {
		out, err = w.entry(out, item, w.layout.item)
		if err != nil {
			return nil, err
		}
	}
	if w.layout.innerTag != nil {
		w.properties.tagAt(out[:itemsStart], tagStart).setSize(out, len(out)-itemsStart)
	}
	return out, nil
}

func (w valueWriter) innerTag(out []byte, e *engine.Entry, old string) ([]byte, error) {
	const countSize = 4
	if w.layout.innerTag == nil {
		return out, nil
	}
	if e.Key == e.Old.Key && w.layout.typeName == e.Old.Value.Type() {
		oldTag, _ := w.properties.cutTag(old[countSize:])
		return append(out, oldTag...), nil
	}
	return w.properties.appendTag(out, tag{name: tagNamed(e.Key).name, typ: *w.layout.innerTag})
}

// record writes fields in the layout's order, whatever the document's is.
func (w valueWriter) record(out []byte, e *engine.Entry) ([]byte, error) {
	members := map[string]engine.Entry{}
	for member := range e.Entries {
		members[member.Key] = *member
	}
	out, err := w.fields(out, w.layout.fields, members)
	if err != nil {
		return nil, err
	}
	for member := range e.Value.Entries {
		if _, isLeft := members[member.Key()]; isLeft {
			return nil, fmt.Errorf("its members are fixed, and %q is not one of them", member.Key())
		}
	}
	return out, nil
}

// fields takes each member that it writes out of the map.
func (w valueWriter) fields(out []byte, fields []field, members map[string]engine.Entry) ([]byte, error) {
	for _, f := range fields {
		member, ok := members[f.name]
		if !ok {
			return nil, fmt.Errorf("it needs a member %q", f.name)
		}
		delete(members, f.name)
		var err error
		out, err = w.entry(out, &member, f.layout)
		if err != nil {
			return nil, err
		}
		selected, ok := f.cases[selector(member.Value)]
		if f.cases != nil && !ok {
			return nil, fmt.Errorf("its %s cannot be %s", f.name, engine.Brief(member.Value))
		}
		out, err = w.fields(out, selected, members)
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}
