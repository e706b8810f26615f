package migrate

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/savewright/savewright/migrate/library"
	"github.com/savewright/savewright/model/doc"
)

// exactJSON is Starlark's json module, changed so that a number keeps its text on its way into or out of a string.
// The standard function always runs first, so the same input is refused with the same words.
func exactJSON(standard *starlarkstruct.Module) *starlarkstruct.Module {
	members := maps.Clone(standard.Members)
	for name, fn := range standard.Members {
		switch name {
		case "decode":
			members[name] = exactDecode(fn.(*starlark.Builtin))
		case "encode", "encode_indent":
			members[name] = exactEncode(fn.(*starlark.Builtin))
		}
	}
	return &starlarkstruct.Module{Name: standard.Name, Members: members}
}

func exactDecode(standard *starlark.Builtin) *starlark.Builtin {
	return library.Builtin(standard.Name(), func(a library.Call) (starlark.Value, error) {
		result, err := standard.CallInternal(a.Thread, a.Args, a.Kwargs)
		if err != nil || len(a.Args) != 1 || len(a.Kwargs) > 0 { // with a default, the result may be that
			return result, err
		}
		text, _ := starlark.AsString(a.Args[0])
		v, err := doc.ParseJSON(text)
		if err != nil {
			return nil, err
		}
		return codecOf(a.Thread).toScript(v)
	})
}

func exactEncode(standard *starlark.Builtin) *starlark.Builtin {
	return library.Builtin(standard.Name(), func(a library.Call) (starlark.Value, error) {
		if _, err := standard.CallInternal(a.Thread, a.Args, a.Kwargs); err != nil {
			return nil, err
		}
		return standard.CallInternal(a.Thread, codecOf(a.Thread).withNumberTexts(a.Args).(starlark.Tuple), a.Kwargs)
	})
}

// numberText is a fraction that json.encode writes as the save did.
type numberText struct {
	starlark.Float
	text doc.Value
}

func (n numberText) MarshalJSON() ([]byte, error) { return []byte(n.text.Raw()), nil }

// withNumberTexts copies a value that is known to be finite, for encoding.
func (c *codec) withNumberTexts(value starlark.Value) starlark.Value {
	switch v := value.(type) {
	case starlark.Float:
		if text, ok := c.textInSave(value); ok {
			return numberText{Float: v, text: text}
		}
	case *starlark.Dict:
		members := starlark.NewDict(v.Len())
		for key, member := range v.Entries() {
			_ = members.SetKey(key, c.withNumberTexts(member)) // fails only for a frozen dict
		}
		return members
	case *starlark.List, starlark.Tuple:
		elements := slices.Collect(starlark.Elements(v.(starlark.Iterable)))
		for i, element := range elements {
			elements[i] = c.withNumberTexts(element)
		}
		return starlark.Tuple(elements)
	}
	return value
}
