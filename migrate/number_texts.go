package migrate

import (
	"strings"
	"unsafe"

	"go.starlark.net/starlark"

	"github.com/savewright/savewright/model/doc"
)

// numberTexts remembers how the save spelled the fractions that a script has read, where float64 would not give that
// back: 1.50, 1.5e400 or 1234567890.123456789012345. One that the script only passes on is written with that text.
//
// It goes by identity and not by value, since 1.5e400 and 2.5e400 are the same float64, and so may a computed number
// be.
type numberTexts map[unsafe.Pointer]doc.Value

// address points to where an interface keeps its float. Copies of the interface share that address, whereas arithmetic
// makes a new one. Starlark's builtins accept only its own Float type, so there is no field that could carry a mark.
func address(v *starlark.Value) *unsafe.Pointer {
	type interfaceWords struct{ typ, data unsafe.Pointer }
	return &(*interfaceWords)(unsafe.Pointer(v)).data
}

// remember returns the script's value for a fraction.
func (t *numberTexts) remember(f float64, text doc.Value) starlark.Value {
	v := starlark.Value(starlark.Float(f))
	if survivesFloat64(f, text) {
		return v
	}
	if *t == nil {
		*t = numberTexts{}
	}
	own := unsafe.Pointer(new(f)) // Go would give every zero the same address
	*address(&v) = own
	(*t)[own] = text
	return v
}

func (t numberTexts) recall(v starlark.Value) (doc.Value, bool) {
	text, ok := t[*address(&v)]
	return text, ok
}

func survivesFloat64(f float64, text doc.Value) bool {
	return !strings.ContainsAny(text.Raw(), "eE") && text.IsFinite() && new(doc.Style).Float(f).Raw() == text.Raw()
}
