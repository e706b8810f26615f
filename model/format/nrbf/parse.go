package nrbf

import (
	"fmt"
	"math"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/wire"
	"github.com/savewright/savewright/model/wrap"
)

// The byte that leads each record.
const (
	classAgainRecord     = 1
	untypedSystemRecord  = 2
	untypedClassRecord   = 3
	systemClassRecord    = 4
	classRecord          = 5
	stringRecord         = 6
	arrayRecord          = 7
	boxedRecord          = 8
	referenceRecord      = 9
	nullRecord           = 10
	endRecord            = 11
	libraryRecord        = 12
	fewNullsRecord       = 13
	manyNullsRecord      = 14
	primitiveArrayRecord = 15
	objectArrayRecord    = 16
	stringArrayRecord    = 17
)

// The kinds of member and item.
const (
	primitiveKind = iota
	stringKind
	objectKind
	systemClassKind
	classKind
	objectArrayKind
	stringArrayKind
	primitiveArrayKind
)

const rootID = 1 // as magic says

// stream is one serialized object, and all that it refers to.
type stream struct {
	root       slot
	objects    map[int32]*object
	references []reference // in the file's order
	highestID  int32
}

// reference is a record that stands for an object elsewhere.
type reference struct{ id, start, end int32 }

// object is a string, an instance of a class, or an array.
type object struct {
	name  string // of its type
	class *class // nil for the others
	slots []slot

	isString bool
	text     string

	// An array of primitives has no slots, only the place of its bytes.
	items      *primitive
	start, end int

	isShown bool
	shownAt int32 // the place where it was first reached
}

// class is a list of members, which all its instances share.
type class struct {
	name  string
	keys  []string
	kinds []kind
}

// kind is the declared type of a member or an item.
type kind struct {
	name      string
	primitive *primitive // set if its values are bare
}

// slot is a value in an object: a primitive, an object or a reference to one, or a run of nulls.
type slot struct {
	start, end int
	primitive  *primitive
	id         int32
	nulls      int32
	isInline   bool // the object's own record is here
	isString   bool // it is declared as a string
}

type parser struct {
	wire.Reader
	*stream
	depth int
}

// parse reads every stream, and returns where the last one ends.
func parse(src string) (streams []*stream, end int, err error) {
	p := parser{Reader: wire.Reader{Src: src}}
	for p.Err == nil && (p.At == 0 || strings.HasPrefix(src[p.At:], magic)) {
		streams = append(streams, p.readStream())
	}
	return streams, p.At, p.Err
}

func (p *parser) readStream() *stream {
	p.stream = &stream{objects: map[int32]*object{}}
	if p.Take(len(magic)) != magic || p.Uint(8) != 1 {
		p.Corrupt("its header is not that of version 1.0")
	}
	for p.Err == nil && !strings.HasPrefix(p.Src[p.At:], string(rune(endRecord))) {
		if s := p.record(); s.isInline && s.id == rootID {
			p.root = s
		}
	}
	p.Take(1)
	if !p.root.isInline {
		p.Corrupt("its first object is missing")
	}
	for _, r := range p.references {
		if p.objects[r.id] == nil {
			p.Corrupt("an object that it refers to is missing")
		}
	}
	return p.stream
}

func (p *parser) id() int32 { return int32(p.Int(4)) }

func (p *parser) text() string { return readText(&p.Reader) }

var errUntyped = &wrap.UnknownFormatError{
	Name:   "a .NET BinaryFormatter save without its members' types",
	Advice: "Only the game's own code can tell where each value ends",
}

// record reads one value, after any libraries that it needs.
func (p *parser) record() slot {
	leader := p.Uint(1)
	for leader == libraryRecord {
		p.id()
		p.text()
		leader = p.Uint(1)
	}
	s := slot{start: p.At - 1}
	switch leader {
	case nullRecord:
		s.nulls = 1
	case fewNullsRecord:
		s.nulls = p.nullCount(int64(p.Uint(1)))
	case manyNullsRecord:
		s.nulls = p.nullCount(p.Int(4))
	case boxedRecord:
		return p.bare(p.primitiveType())
	case referenceRecord:
		s.id = p.id()
		p.references = append(p.references, reference{id: s.id, start: int32(s.start), end: int32(p.At)})
	case untypedSystemRecord, untypedClassRecord:
		p.Fail(errUntyped)
	default:
		s.id = p.object(leader)
		s.isInline = true
	}
	s.end = p.At
	return s
}

func (p *parser) nullCount(count int64) int32 {
	if count < 1 {
		p.Corrupt("a run of nulls is empty")
	}
	return int32(count)
}

func (p *parser) primitiveType() *primitive {
	found := primitives[p.Uint(1)]
	if found == nil {
		p.Corrupt("a value is of no known type")
		return boolean
	}
	return found
}

func (p *parser) bare(of *primitive) slot {
	start := p.At
	of.take(&p.Reader)
	return slot{start: start, end: p.At, primitive: of}
}

func (p *parser) object(leader uint64) (id int32) {
	id = p.id()
	if p.objects[id] != nil {
		p.Corrupt("two objects have the id %d", id)
	}
	if p.depth > doc.MaxDepth {
		p.Fail(fmt.Errorf("%w: it is %s", wrap.ErrLimit, doc.TooDeep))
	}
	if p.Err != nil {
		return id
	}
	o := new(object)
	p.objects[id] = o
	p.highestID = max(p.highestID, id, -id)
	p.depth++
	p.content(o, leader)
	p.depth--
	return id
}

func (p *parser) content(o *object, leader uint64) {
	switch leader {
	case stringRecord:
		o.isString = true
		o.text = p.text()
	case classRecord, systemClassRecord:
		p.instance(o, p.class(leader == classRecord))
	case classAgainRecord:
		if first := p.objects[p.id()]; first != nil && first.class != nil {
			p.instance(o, first.class)
		} else {
			p.Corrupt("an object's class is missing")
		}
	case primitiveArrayRecord:
		length := p.length()
		p.array(o, length, p.kind(primitiveKind), "")
	case objectArrayRecord:
		p.array(o, p.length(), p.kind(objectKind), "")
	case stringArrayRecord:
		p.array(o, p.length(), p.kind(stringKind), "")
	case arrayRecord:
		p.otherArray(o)
	default:
		p.Corrupt("a record has the unknown type %d", leader)
	}
}

func (p *parser) class(hasLibrary bool) *class {
	c := &class{name: shorten(p.text())}
	count := p.Count(2)
	for i := 0; i < count && p.Err == nil; i++ {
		c.keys = append(c.keys, p.text())
	}
	for _, k := range []byte(p.Take(count)) {
		c.kinds = append(c.kinds, p.kind(k))
	}
	if hasLibrary {
		p.id()
	}
	return c
}

// shorten drops a generic class's arguments, which name whole assemblies. It also bounds a name that is shown for
// every instance.
func shorten(name string) string {
	const longest = 120
	name, _, _ = strings.Cut(name[:min(len(name), longest)], "`")
	return name
}

// kind reads what follows a kind's byte.
func (p *parser) kind(k byte) kind {
	switch k {
	case primitiveKind:
		of := p.primitiveType()
		return kind{name: of.name, primitive: of}
	case stringKind:
		return kind{name: stringType}
	case objectKind:
		return kind{name: "Object"}
	case systemClassKind:
		return kind{name: shorten(p.text())}
	case classKind:
		name := shorten(p.text())
		p.id()
		return kind{name: name}
	case objectArrayKind:
		return kind{name: "Object[]"}
	case stringArrayKind:
		return kind{name: "String[]"}
	case primitiveArrayKind:
		return kind{name: p.primitiveType().name + "[]"}
	}
	p.Corrupt("a member is of no known kind")
	return kind{}
}

func (p *parser) instance(o *object, c *class) {
	o.name = c.name
	o.class = c
	o.slots = make([]slot, 0, min(len(c.kinds), 16))
	p.slots(o, len(c.kinds), func(i int) kind { return c.kinds[i] })
}

// slots reads count values. Nothing is allocated by the count, since a few bytes can spell many nulls.
func (p *parser) slots(o *object, count int, kindAt func(int) kind) {
	for filled := 0; filled < count && p.Err == nil; {
		var s slot
		if k := kindAt(filled); k.primitive != nil {
			s = p.bare(k.primitive)
		} else {
			s = p.record()
			s.isString = k.name == stringType
		}
		o.slots = append(o.slots, s)
		filled += max(int(s.nulls), 1)
		if filled > count {
			p.Corrupt("a run of nulls is too long")
		}
	}
}

func (p *parser) length() int {
	length := p.Int(4)
	if length < 0 {
		p.Corrupt("an array's length is negative")
		return 0
	}
	return int(length)
}

// array reads an array's items. Sizes is for the name of one with several dimensions.
func (p *parser) array(o *object, length int, items kind, sizes string) {
	o.name = items.name + "[" + sizes + "]"
	if items.primitive == nil {
		p.slots(o, length, func(int) kind { return items })
		return
	}
	o.items = items.primitive
	o.start = p.At
	for filled := 0; filled < length && p.Err == nil; {
		filled += o.items.take(&p.Reader)
	}
	o.end = p.At
}

func (p *parser) otherArray(o *object) {
	const firstWithBounds, lastShape, mostRanks = 3, 5, 32
	shape := p.Uint(1)
	rank := p.Count(4)
	if shape > lastShape || rank < 1 || rank > mostRanks {
		p.Corrupt("an array is of no known shape")
		return
	}
	length := 1
	sizes := make([]string, rank)
	for i := range sizes {
		size := p.length()
		length = min(length*size, math.MaxInt32)
		sizes[i] = fmt.Sprint(size)
	}
	if shape >= firstWithBounds {
		p.Take(4 * rank)
	}
	if rank == 1 {
		sizes = nil
	}
	p.array(o, length, p.kind(byte(p.Uint(1))), strings.Join(sizes, ","))
}
