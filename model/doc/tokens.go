package doc

// Run is the text of consecutive entries of a container, each after its gap.
type Run struct {
	First int // position of the first entry
	Text  string
	Large Value // if it exists, the run is one entry and this is its value, which Text stops short of
}

// Runs yields a container's text in parts that can be read apart from each other.
func (v Value) Runs(yield func(Run) bool) {
	if v.rope != nil {
		for at := range v.rope.placesFrom(0) {
			if !yield(Run{First: at.first, Text: at.text, Large: at.large}) {
				return
			}
		}
	} else if v.IsContainer() {
		yield(Run{Text: v.text[1:]})
	}
}

// Token is a key, or a value that is no container.
type Token struct {
	Offset  int // in the run's text
	ValueAt int // of a key, the offset of its value; else 0
	text    string
}

// Text returns the token decoded.
func (t Token) Text() string { return decodeKey(cutType(t.text)) }

// Value returns the missing value for a key.
func (t Token) Value() Value {
	if t.ValueAt > 0 {
		return Value{}
	}
	return Value{text: t.text}
}

// Tokens yields the keys and plain values at every depth of the run's text, in one pass.
func (r Run) Tokens(yield func(Token) bool) {
	text := r.Text
	for i := 0; i < len(text); {
		if c := text[i]; c != '"' && !bare[c] {
			i = max(space(text, i), skipType(text, i), i+1)
			continue
		}
		end := skipValue(text, i)
		token := Token{Offset: i, text: text[i:end]}
		i = space(text, end)
		if i < len(text) && text[i] == ':' {
			i = space(text, i+1)
			token.ValueAt = i
		}
		if !yield(token) {
			return
		}
	}
}
