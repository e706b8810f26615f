package doc

import "strings"

// format appends a value's text laid out afresh at a margin. Tokens keep their spelling unless the style insists.
func (s *Style) format(out []byte, raw string, margin Margin) []byte {
	if v := (Value{text: raw}); !v.IsContainer() {
		return append(out, s.respell(v).text...)
	}
	margins := []Margin{margin}
	for i := 0; i < len(raw); {
		start := i
		c := raw[i]
		inner := margins[len(margins)-1]
		i++
		switch c {
		case '{', '[':
			if next := space(raw, i); isCloser(raw[next]) {
				out = append(out, c, raw[next])
				i = next + 1
				continue
			}
			margins = append(margins, s.inside(inner))
			out = append(out, c)
			out = append(out, margins[len(margins)-1]...)
		case '}', ']':
			margins = margins[:len(margins)-1]
			if inner != "" {
				out = append(out, margins[len(margins)-1]...)
			}
			out = append(out, c)
		case ',':
			if !isCloser(raw[space(raw, i)]) {
				out = s.appendComma(out, inner)
			}
		case '<':
			i = skipType(raw, start)
			out = append(out, raw[start:i]...)
		case ':':
			out = append(out, s.colon()...)
		case ' ', '\t', '\r', '\n', '/':
			i = SkipSpace(raw, start)
		default:
			i = skipValue(raw, start)
			token := Value{text: raw[start:i]}
			isBareKey := c != '"' && raw[space(raw, i)] == ':'
			if !isBareKey {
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
	out = append(out, ',')
	return append(out, margin...)
}

// respell rewrites a string or a fraction in the style's own spelling, where the game accepts no other.
func (s *Style) respell(v Value) Value {
	switch {
	case !s.Respell && !s.NoUnicodeEscapes:
	case v.Kind() == String:
		return s.String(v.Text()).TypedLike(v)
	case s.Respell && v.IsFinite() && !v.IsInteger():
		if f, _ := v.Float(); s.Float(f).IsFinite() {
			return s.Float(f).TypedLike(v)
		}
	}
	return v
}

// Compact returns the value's text with no space or comments between tokens.
func (v Value) Compact() string {
	return string(new(Style).format(make([]byte, 0, v.Size()), v.Raw(), ""))
}

// Pretty returns the value's text indented by two spaces, without comments.
func (v Value) Pretty() string {
	style := Style{Newline: "\n", Indent: "  ", Colon: ": "}
	return string(style.format(nil, v.Raw(), "\n"))
}

// reindent moves a value that keeps its own layout to another margin.
func reindent(v Value, margin Margin) Value {
	if !v.IsContainer() || margin == "" {
		return v
	}
	old := marginOf(v.closing())
	if old == "" || old == margin {
		return v
	}
	raw := v.TypedText()
	out := make([]byte, 0, len(raw)+len(raw)/4)
	for i := 0; i < len(raw); {
		start := i
		switch {
		case raw[i] == '"':
			i = skipString(raw, i)
		case strings.HasPrefix(raw[i:], string(old)):
			out = append(out, margin...)
			i += len(old)
			continue
		case strings.HasPrefix(raw[i:], "\r"+string(old)):
			i++
		default:
			// A comment is copied whole, short of the \r that belongs to the next margin.
			throughComment := strings.TrimSuffix(raw[:skipComment(raw, i)], "\r")
			i = max(i+1, len(throughComment))
		}
		out = append(out, raw[start:i]...)
	}
	return assemble(string(out))
}
