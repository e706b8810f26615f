package doc

// An Unwrapper opens strings that hold JSON inside layers, such as Base64. This package knows no layer itself.
type Unwrapper interface {
	// Starts reports whether a string with this spelling, after its quote, may be one. It is asked about every string
	// that a walk meets, so it must be very quick.
	Starts(spelling string) bool
	// Unwrap returns what a string's text holds, and a function that puts other content in the same layers.
	Unwrap(text string) (content string, rewrap func(content string) string, ok bool)
}

var unwrapper Unwrapper

// RegisterUnwrapper lets paths go into wrapped strings. Call it from an init function.
func RegisterUnwrapper(u Unwrapper) { unwrapper = u }

// mayBeWrapped takes a string.
func (v Value) mayBeWrapped() bool { return unwrapper != nil && unwrapper.Starts(v.text[1:]) }

// content returns what a string holds: its text, with any layers taken off.
func (v Value) content() string {
	text := v.Text()
	if v.mayBeWrapped() {
		if content, _, ok := unwrapper.Unwrap(text); ok {
			return content
		}
	}
	return text
}

// wrappedLike puts JSON in the layers of the string that it replaces. Any other text comes back as it is.
func wrappedLike(old Value, text string) string {
	if !old.mayBeWrapped() {
		return text
	}
	if d, err := Parse(text); err != nil || !d.Root.IsContainer() {
		return text
	}
	content, rewrap, ok := unwrapper.Unwrap(old.Text())
	switch {
	case !ok:
		return text
	case content == text:
		return old.Text()
	}
	return rewrap(text)
}
