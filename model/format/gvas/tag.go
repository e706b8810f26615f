package gvas

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/format/wire"
)

// none ends a list of properties. In an older tag it also stands for no enum.
const none = "None"

// The flags of a newer tag.
const (
	flagIndex      = 0x01
	flagGUID       = 0x02
	flagExtensions = 0x04
	flagNative     = 0x08
	flagTrue       = 0x10
	flagSkipped    = 0x20
)

// tag is what comes before a property's value.
type tag struct {
	name   string
	index  int // in an array of fixed size, each of whose items is a property
	typ    propertyType
	size   int
	isTrue bool // a Boolean's value is in its tag

	sizeAt, boolAt int // offsets in what it was read from
}

// key is the property's name in the document, with any index.
func (t tag) key() string {
	// A name that only looks indexed is given its own index, 0, to tell the two apart.
	if t.index == 0 && tagNamed(t.name).name == t.name {
		return t.name
	}
	return fmt.Sprintf("%s[%d]", t.name, t.index)
}

// tagNamed is the inverse of key.
func tagNamed(key string) tag {
	if !strings.HasSuffix(key, "]") {
		return tag{name: key}
	}
	bracket := strings.LastIndexByte(key, '[')
	index, err := strconv.ParseUint(key[bracket+1:len(key)-1], 10, 31)
	if bracket < 1 || err != nil {
		return tag{name: key}
	}
	return tag{name: key[:bracket], index: int(index)}
}

// maxName is the engine's limit, with the final zero.
const maxName = 1024

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' })
}

// readName tells bytes that are no name from a name that was cut short.
func readName(r *wire.Reader) string {
	ahead := *r
	if count := ahead.Int(4); count > maxName || count < -maxName {
		r.Corrupt("a name is too long")
	}
	text := readString(r)
	if !isName(text) {
		r.Corrupt("a name is not text")
	}
	return text
}

// readTag is false at the end of a list of properties, and on failure.
func (v versions) readTag(r *wire.Reader) (tag, bool) {
	t := tag{name: readName(r)}
	if t.name == none {
		return t, false
	}
	if v.hasTypeTrees() {
		t.readNewer(r)
	} else {
		t.readOlder(r)
	}
	if !strings.HasSuffix(t.typ.name, typeSuffix) || t.index < 0 || t.typ.name == boolType && t.size != 0 {
		r.Corrupt("a property's tag is malformed")
	}
	return t, r.Err == nil
}

func (t *tag) readSize(r *wire.Reader) {
	t.sizeAt = r.At
	t.size = int(r.Int(4))
}

func (t *tag) readOlder(r *wire.Reader) {
	t.typ.name = readName(r)
	t.readSize(r)
	t.index = int(r.Int(4))
	switch t.typ.name {
	case boolType:
		t.boolAt = r.At
		t.isTrue = r.Uint(1) != 0
	case byteType, enumType:
		if enum := readName(r); enum != none {
			t.typ.args = []propertyType{named(enum)}
		}
	case structType:
		t.typ.args = []propertyType{named(readName(r))}
		if id := r.Take(guidSize); id != zeroGUID {
			t.typ.args = append(t.typ.args, named(formatGUID(id)))
		}
	case arrayType, setType, optionalType:
		t.typ.args = []propertyType{named(readName(r))}
	case mapType:
		t.typ.args = []propertyType{named(readName(r)), named(readName(r))}
	}
	if r.Uint(1) != 0 {
		r.Take(guidSize)
	}
}

func (t *tag) readNewer(r *wire.Reader) {
	t.typ = readTypeTree(r, 0)
	t.readSize(r)
	t.boolAt = r.At
	flags := byte(r.Uint(1))
	t.isTrue = flags&flagTrue != 0
	t.typ.flags = flags & (flagNative | flagSkipped)
	if flags&flagIndex != 0 {
		t.index = int(r.Int(4))
	}
	if flags&flagGUID != 0 {
		r.Take(guidSize)
	}
	if flags&flagExtensions == 0 {
		return
	}
	const overridable, overridableSize = 0x02, 5
	extensions := r.Uint(1)
	if extensions&^overridable != 0 {
		r.Fail(unsupported("with tags from a newer engine"))
	} else if extensions != 0 {
		r.Take(overridableSize)
	}
}

func readTypeTree(r *wire.Reader, depth int) propertyType {
	const maxDepth, leastNodeSize = 16, 8
	if depth > maxDepth {
		r.Corrupt("a type is nested too deeply")
	}
	t := named(readName(r))
	for count := r.Count(leastNodeSize); count > 0 && r.Err == nil; count-- {
		t.args = append(t.args, readTypeTree(r, depth+1))
	}
	return t
}

var errVagueType = errors.New("the value's type does not name its struct or enum as this save needs; " +
	"copy a property of that type from this save")

// appendTag writes a new tag, with room for its size. It has no property GUID: the engine would take a property that
// has another's GUID for that one, whatever its name.
func (v versions) appendTag(out []byte, t tag) ([]byte, error) {
	if !isName(t.name) || strings.EqualFold(t.name, none) || len(t.name) >= maxName {
		return nil, fmt.Errorf("a property cannot be named %.40q", t.name)
	}
	out = appendString(out, t.name)
	if v.hasTypeTrees() {
		return t.appendNewer(out)
	}
	return t.appendOlder(out)
}

func (t tag) appendOlder(out []byte) ([]byte, error) {
	out = appendString(out, t.typ.name)
	out = appendCount(out, 0)
	out = appendCount(out, t.index)
	first := t.typ.arg(0).name
	switch t.typ.name {
	case boolType:
		out = append(out, 0)
	case byteType, enumType:
		if first == "" {
			first = none
		}
		out = appendString(out, first)
	case structType:
		id, err := parseGUID(t.typ.arg(1).name)
		if err != nil {
			id = zeroGUID
		}
		out = append(appendString(out, first), id...)
	case arrayType, setType, optionalType:
		out = appendString(out, first)
	case mapType:
		out = appendString(appendString(out, first), t.typ.arg(1).name)
	}
	if t.typ.name == structType && first == "" {
		return nil, errVagueType
	}
	return append(out, 0), nil
}

func (t tag) appendNewer(out []byte) ([]byte, error) {
	if !t.typ.namesPackages() {
		return nil, errVagueType
	}
	out = appendTypeTree(out, t.typ)
	out = appendCount(out, 0)
	if t.index == 0 {
		return append(out, t.typ.flags), nil
	}
	return appendCount(append(out, t.typ.flags|flagIndex), t.index), nil
}

// namesPackages is false for a struct or an enum that came from a save with older tags.
func (t propertyType) namesPackages() bool {
	if t.isContainer() {
		return t.arg(0).namesPackages() && t.arg(1).namesPackages()
	}
	needsPackage := t.name == structType || t.name == enumType || t.as == asName
	return !needsPackage || len(t.arg(0).args) > 0
}

func appendTypeTree(out []byte, t propertyType) []byte {
	out = appendCount(appendString(out, t.name), len(t.args))
	for _, arg := range t.args {
		out = appendTypeTree(out, arg)
	}
	return out
}
