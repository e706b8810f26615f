package doc

// span locates one entry: its gap (the comma and space since the entry before), its key and its value.
// An element's key is empty.
type span struct{ gap, key, keyEnd, value, end int }

// open reads from the end of one entry to the start of the next one's value. At the end of the container or run
// it returns false, and key is the offset of the closing bracket.
func (e *span) open(text string, i int, object bool) bool {
	e.gap = i
	i = space(text, i)
	if byteAt(text, i) == ',' {
		i = space(text, i+1)
	}
	e.key = i
	e.keyEnd = i
	e.value = i
	switch {
	case i >= len(text) || isCloser(text[i]):
		return false
	case !object:
		return true
	case text[i] == '"':
		i = skipString(text, i)
	default:
		i = skipValue(text, i)
	}
	e.keyEnd = i
	e.value = space(text, space(text, i)+1)
	return true
}

// next is open, and finds the value's end too.
func (e *span) next(text string, i int, object bool) bool {
	if !e.open(text, i, object) {
		return false
	}
	e.end = skipValue(text, e.value)
	return true
}

func (e *span) entry(text string, position int, value Value) Entry {
	return Entry{
		Position: position,
		Gap:      text[e.gap:e.key],
		RawKey:   text[e.key:e.keyEnd],
		Colon:    text[e.keyEnd:e.value],
		Value:    value,
	}
}
