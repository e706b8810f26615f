package doc

import (
	"slices"
	"strconv"
	"strings"
)

// Margin is the line break and indentation before an entry, or empty if the entry does not start a line.
type Margin string

// Margin returns the margin of a document's root.
func (s *Style) Margin() Margin { return Margin(s.Newline) }

func marginOf(gap string) Margin {
	if gap == "" || gap == "," {
		return ""
	}
	return lastLineOf(gap)
}

func lastLineOf(gap string) Margin {
	start := strings.LastIndexByte(gap, '\n')
	if start < 0 {
		return ""
	}
	end := len(gap) - len(strings.TrimLeft(gap[start+1:], " \t"))
	if start > 0 && gap[start-1] == '\r' {
		start--
	}
	return Margin(gap[start:end])
}

// inside returns the margin of the entries of a container that starts at m.
func (s *Style) inside(m Margin) Margin {
	if m == "" || s.Indent == "" {
		return ""
	}
	return m + Margin(s.Indent)
}

func hasComma(gap string) bool {
	i := space(gap, 0)
	return i < len(gap) && gap[i] == ','
}

// gapAfter returns the gap for a new entry that follows one with the given gap.
func (s *Style) gapAfter(gap string) string {
	margin := marginOf(gap)
	switch {
	case hasComma(gap) && !strings.Contains(gap, "/"):
		return gap
	case margin != "":
		return "," + string(margin)
	}
	return s.comma()
}

// comments returns a gap's comments alone, each ending its line if it has to, or "" if it has none.
func comments(gap string) string {
	if !strings.Contains(gap, "/") {
		return ""
	}
	if i := space(gap, 0); i < len(gap) && gap[i] == ',' {
		return gap[:i] + gap[i+1:]
	}
	return gap
}

// appendKey spells a new key after one spelled like neighbour: Easy Save 3 cannot load a quoted key among bare ones.
func (s *Style) appendKey(out []byte, key, neighbour string) []byte {
	if neighbour != "" && neighbour[0] != '"' && key != "" {
		_, end, err := ParseValue(key, 0)
		keyIsValue := err == nil && end == len(key) && space(key, 0) == 0 && key[0] != '"'
		_, _, err = ParseValue(neighbour, 0)
		if keyIsValue && decodeKey(key) == key || err != nil && skipBare(key, 0) == len(key) {
			return append(out, key...)
		}
	}
	if neighbour == "" && s.KeysLikeValues && isIntegerText(key) {
		return append(out, key...)
	}
	return s.appendString(out, key)
}

func isIntegerText(text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == text
}

// format appends v laid out afresh at a margin. Tokens keep their spelling unless the style insists.
func (s *Style) format(out []byte, v Value, margin Margin) []byte {
	if !v.IsContainer() {
		return append(out, s.respell(v).text...)
	}
	raw := v.Raw()
	margins := []Margin{margin}
	for i := 0; i < len(raw); {
		start := i
		c := raw[i]
		inner := margins[len(margins)-1]
		i++
		switch c {
		case '{', '[':
			if next := space(raw, i); raw[next]|0x20 == '}' {
				out = append(out, c, raw[next])
				i = next + 1
				continue
			}
			margins = append(margins, s.inside(inner))
			out = append(append(out, c), margins[len(margins)-1]...)
		case '}', ']':
			margins = margins[:len(margins)-1]
			if inner != "" {
				out = append(out, margins[len(margins)-1]...)
			}
			out = append(out, c)
		case ',':
			if raw[space(raw, i)]|0x20 != '}' {
				out = s.appendComma(out, inner)
			}
		case ':':
			out = append(out, s.colon()...)
		case ' ', '\t', '\r', '\n', '/':
			i = SkipSpace(raw, start)
		default:
			i = skipValue(raw, start)
			token := Value{text: raw[start:i]}
			if bareKey := c != '"' && raw[space(raw, i)] == ':'; !bareKey {
				token = s.respell(token)
			}
			out = append(out, token.text...)
		}
	}
	return out
}

func (s *Style) appendComma(out []byte, margin Margin) []byte {
	if margin == "" {
		return append(out, s.comma()...)
	}
	return append(append(out, ','), margin...)
}

func (s *Style) respell(v Value) Value {
	switch {
	case !s.Respell && !s.NoUnicodeEscapes:
	case v.Kind() == String:
		return s.String(v.Text())
	case s.Respell && v.IsFinite() && !v.IsInteger():
		if f, _ := v.Float(); s.Float(f).IsFinite() {
			return s.Float(f)
		}
	}
	return v
}

// Compact returns the value's text with no space or comments between tokens.
func (v Value) Compact() string { return string(new(Style).format(make([]byte, 0, v.Size()), v, "")) }

// Pretty returns the value's text indented by two spaces, without comments.
func (v Value) Pretty() string {
	return string((&Style{Newline: "\n", Indent: "  ", Colon: ": "}).format(nil, v, "\n"))
}

// closing returns a container's text from the end of its last entry.
func (v Value) closing() string {
	if v.rope != nil {
		return v.rope.closing
	}
	var at search
	at.run(v.text, 1, v.Kind() == Object, EveryElement, 0)
	return v.text[max(at.last.end, 1):]
}

// shift moves a value that keeps its own layout to another margin.
func shift(v Value, margin Margin) Value {
	if !v.IsContainer() || margin == "" {
		return v
	}
	old := marginOf(v.closing())
	if old == "" || old == margin {
		return v
	}
	raw := v.Raw()
	out := make([]byte, 0, len(raw)+len(raw)/4)
	for i := 0; i < len(raw); {
		start := i
		switch {
		case raw[i] == '"':
			i = skipString(raw, i)
		case strings.HasPrefix(raw[i:], string(old)):
			out = append(out, margin...)
			i = i + len(old)
			continue
		case strings.HasPrefix(raw[i:], "\r"+string(old)):
			i++
		default:
			i = max(i+1, len(strings.TrimSuffix(raw[:skipComment(raw, i)], "\r")))
		}
		out = append(out, raw[start:i]...)
	}
	return assemble(string(out))
}

// assemble makes a value of text that we built from valid parts.
func assemble(text string) Value {
	if len(text) >= runSize {
		if v, _, err := ParseValue(text, 0); err == nil {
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
		out = m.Value.appendTo(append(append(out, s.String(m.Key).text...), ':'))
	}
	return assemble(string(append(out, '}')))
}

func (v Value) appendTo(out []byte) []byte {
	if v.rope == nil {
		return append(out, v.text...)
	}
	out = slices.Grow(out, v.Size()+64)
	for chunk := range v.Chunks {
		out = append(out, chunk...)
	}
	return out
}
