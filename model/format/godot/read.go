package godot

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// reader reads a file by one version's table. Its methods give the Builder one value, and return the value's type.
type reader struct {
	wire.Reader
	*version
	b *engine.Builder

	inKey     bool               // the variant is part of a key, and will not be shown
	otherData *wrap.DamagedError // the failure, if whole records were followed by something else
}

// entry reads one entry of a container.
func (r *reader) entry(key string, start int, value func() string) {
	if r.Err != nil {
		return
	}
	r.Fail(r.b.Begin(key, start))
	if r.Err != nil {
		return
	}
	typeName := value()
	if r.Err == nil {
		r.b.End(r.At, typeName)
	}
}

// items reads a list of count items.
func (r *reader) items(count int, item func() string) {
	r.b.List(r.At)
	for i := 0; i < count && r.Err == nil; i++ {
		r.entry("", r.At, item)
	}
}

func (r *reader) file(l layout) string {
	if l == records {
		r.b.List(0)
		for r.Remaining() > 0 && r.Err == nil {
			r.entry("", r.At, r.record)
		}
		return recordList
	}
	if l == oneRecord {
		r.Take(4)
	}
	typeName := r.variant()
	if name, _, _ := strings.Cut(typeName, " "); !isContainer(name) || r.Remaining() > 0 {
		r.Corrupt("it is not one array or dictionary")
	}
	return typeName
}

func (r *reader) record() string {
	whole := r.Src
	if rest := whole[r.At:]; len(rest) >= 8 && !startsRecord(rest) {
		r.failBetweenRecords()
		return ""
	}
	length := int(r.Uint(4))
	end := r.At + length
	r.Src = whole[:min(end, len(whole))]
	typeName := r.variant()
	r.Src = whole
	damage, _ := errors.AsType[*wrap.DamagedError](r.Err)
	overruns := damage != nil && damage.Cause == wrap.CutShort && end <= len(whole)
	if overruns || r.Err == nil && r.At != end {
		r.Err = wrap.Corruption(r.At, "a record's length is not that of its value")
	}
	return typeName
}

func (r *reader) failBetweenRecords() {
	if strings.Trim(r.Src[r.At:], "\x00") == "" {
		r.Fail(wrap.Damage(wrap.ZeroFilled, r.At))
		return
	}
	r.otherData = wrap.Damage(wrap.StrayBytes, r.At)
	r.Fail(r.otherData)
}

func (r *reader) variant() string {
	start := r.At
	name := r.name(int(r.Uint(2)))
	flags := int(r.Uint(2))
	if r.Err != nil || name == "" || flags&^r.flagsOf(name) != 0 {
		r.Corrupt("a value is of no known type")
		return ""
	}
	if name == object && flags == wide {
		name = objectID
	}
	if isOpaque(name) {
		r.skipOpaque(name)
		r.b.Text(hex.EncodeToString(blob.Bytes(r.Src[start:r.At])))
		return name
	}
	return r.payload(name, flags)
}

// flagsOf returns the flags that a type may have.
func (r *reader) flagsOf(name string) int {
	switch {
	case name == integer || name == float || name == object:
		return wide
	case r.version == godot3:
		return 0
	case name == array:
		return 0b11
	case name == dictionary:
		return 0b1111
	case tuples[name].canGrow || tuples[packed[name]].canGrow:
		return wide
	}
	return 0
}

func (r *reader) skipOpaque(name string) {
	if name == signal {
		r.text()
	}
	if name == signal || name == objectID || name == rid && r.version == godot4 {
		r.Take(8)
	}
}

func (r *reader) payload(name string, flags int) string {
	switch name {
	case null:
		r.b.Null()
	case boolean:
		r.b.Bool(r.Uint(4) != 0)
	case integer:
		r.b.Int(r.Int(4 << flags))
	case float:
		r.b.Float(r.float(4<<flags), 64)
	case text, stringName:
		r.b.Text(r.text())
	case nodePath:
		r.b.Text(r.nodePath())
	case byteArray:
		r.b.Text(hex.EncodeToString(blob.Bytes(r.text())))
	case textArray:
		r.items(r.Count(4), r.packedText)
	case object:
		return r.object()
	case array:
		return r.array(flags)
	case dictionary:
		return r.dictionary(flags)
	default:
		return r.numeric(name, flags)
	}
	return name
}

func (r *reader) float(size int) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(r.Uint(4))))
	}
	return math.Float64frombits(r.Uint(8))
}

func padding(size int) int { return -size & 3 }

func (r *reader) text() string {
	s := r.Take(r.Count(1))
	r.Take(padding(len(s)))
	return s
}

func (r *reader) packedText() string {
	r.b.Text(strings.TrimSuffix(r.text(), "\x00"))
	return text
}

const topBit = 1 << 31

func (r *reader) nodePath() string {
	names := r.Uint(4)
	subnames := r.Uint(4)
	isAbsolute := r.Uint(4)
	if names&topBit == 0 || isAbsolute > 1 {
		r.Corrupt("a NodePath is of no known form")
	}
	var path strings.Builder
	if isAbsolute == 1 {
		path.WriteByte('/')
	}
	for i := uint64(0); i < names&^topBit && r.Err == nil; i++ {
		if i > 0 {
			path.WriteByte('/')
		}
		path.WriteString(r.text())
	}
	for i := uint64(0); i < subnames && r.Err == nil; i++ {
		path.WriteString(":" + r.text())
	}
	return path.String()
}

func (r *reader) object() string {
	class := r.text()
	if class == "" {
		r.b.Null()
		return object
	}
	count := r.Count(8)
	r.b.Object(r.At)
	for i := 0; i < count && r.Err == nil; i++ {
		start := r.At
		r.entry(r.text(), start, r.variant)
	}
	return object + " " + class
}

// length reads a container's count, whose top bit means nothing. Nothing is allocated by it.
func (r *reader) length() int { return int(r.Uint(4) &^ topBit) }

func (r *reader) constraint(kind int) constraint {
	c := constraint{kind: kind}
	if kind == builtIn {
		c.name = r.name(r.length())
		if c.name == "" {
			r.Corrupt("a container is of no known type")
		}
	} else if kind != anyVariant {
		c.name = r.text()
	}
	return c
}

func (r *reader) array(flags int) string {
	items := r.constraint(flags)
	r.items(r.length(), r.variant)
	if flags == 0 {
		return array
	}
	return fmt.Sprintf("%s of %s", array, items)
}

func (r *reader) dictionary(flags int) string {
	keys := r.constraint(flags & 3)
	values := r.constraint(flags >> 2)
	count := r.length()
	r.b.Object(r.At)
	for i := 0; i < count && r.Err == nil; i++ {
		start := r.At
		r.entry(r.key(), start, r.variant)
	}
	if flags == 0 {
		return dictionary
	}
	return fmt.Sprintf("%s of %s to %s", dictionary, keys, values)
}

// numeric reads a tuple, a packed array, or an item of one.
func (r *reader) numeric(name string, flags int) string {
	if n, ok := numbers[name]; ok {
		n.Read(&r.Reader, r.b)
		return name
	}
	typeName := name
	detail := ""
	if flags == wide {
		detail = double
		typeName += " " + detail
	}
	t, isTuple := tupleOf(name, detail)
	if !isTuple {
		item := packed[name]
		r.items(r.Count(4), func() string { return r.numeric(item, flags) })
		return typeName
	}
	if t.names == nil {
		r.b.List(r.At)
	} else {
		r.b.Object(r.At)
	}
	for i := range t.count {
		r.entry(t.key(i), r.At, func() string { return r.numeric(t.number, 0) })
	}
	return typeName
}
