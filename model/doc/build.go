package doc

import "slices"

// assemble makes a value of text that we built from valid parts.
func assemble(text string) Value {
	if len(text) >= runSize {
		if v, _, err := parseValue(text, 0, true); err == nil {
			return v
		}
	}
	return Value{text: text}
}

// Member is a key and its value, for building an object.
type Member struct {
	Key   string
	Value Value
}

// List returns a compact array of the values.
func List(values ...Value) Value {
	out := []byte{'['}
	for i, v := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = v.appendTo(out)
	}
	return assemble(string(append(out, ']')))
}

// Object returns a compact object of the members.
func (s *Style) Object(members ...Member) Value {
	out := []byte{'{'}
	for i, m := range members {
		if i > 0 {
			out = append(out, ',')
		}
		out = s.appendString(out, m.Key)
		out = append(out, ':')
		out = m.Value.appendTo(out)
	}
	return assemble(string(append(out, '}')))
}

func (v Value) appendTo(out []byte) []byte {
	if v.rope == nil {
		return append(out, v.text...)
	}
	out = slices.Grow(out, v.Size()+64)
	for chunk := range v.typedChunks {
		out = append(out, chunk...)
	}
	return out
}
