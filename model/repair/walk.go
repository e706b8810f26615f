package repair

import (
	"context"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// frame is a container that is open at the walker's place.
type frame struct {
	open    int // offset of its bracket
	object  bool
	count   int    // complete entries
	lastEnd int    // end of the last of them, or of the bracket
	key     string // as spelled, of the member being read
}

func (f *frame) closer() string {
	if f.object {
		return "}"
	}
	return "]"
}

// segment names the entry being read.
func (f *frame) segment() doc.Segment {
	if !f.object {
		return doc.Index(f.count)
	}
	if key, err := doc.ParseJSON(f.key); err == nil && key.Kind() == doc.String {
		return doc.Key(key.Text())
	} else if err == nil {
		return doc.Key(key.Compact())
	}
	return doc.Key(f.key)
}

// walker follows the nesting of a text that does not parse, and leaves each
// token to package doc. It stops at the first fault that its mender, if it has
// one, cannot put right.
type walker struct {
	text   string
	at     int
	stack  []frame
	mender *mender
}

// run reports whether the root was read to its end.
func (w *walker) run(ctx context.Context) bool {
	ok := w.value()
	for steps := 0; ok && len(w.stack) > 0; steps++ {
		ok = w.entry() && (steps%(1<<16) != 0 || ctx.Err() == nil)
	}
	return ok
}

func (w *walker) top() *frame { return &w.stack[len(w.stack)-1] }

func (w *walker) path() doc.Path {
	path := make(doc.Path, len(w.stack))
	for i := range w.stack {
		path[i] = w.stack[i].segment()
	}
	return path
}

// peek returns the next byte from at on that is not space, and its offset. It is 0 at the end.
func (w *walker) peek(at int) (byte, int) {
	if at = doc.SkipSpace(w.text, at); at < len(w.text) {
		return w.text[at], at
	}
	return 0, at
}

func (w *walker) next() (c byte) {
	c, w.at = w.peek(w.at)
	return c
}

func isCloser(c byte) bool { return c == '}' || c == ']' }

// entry reads the innermost container's next entry, or its end.
func (w *walker) entry() bool {
	f := w.top()
	f.key = ""
	comma := f.count > 0 && w.next() == ','
	if comma {
		w.at++
	}
	c := w.next()
	if w.mender != nil {
		if handled, ok := w.mender.beforeEntry(comma); handled {
			return ok
		}
		c = w.next()
	} else if f.count > 0 && !comma && !isCloser(c) {
		return false
	}
	if isCloser(c) {
		if c != f.closer()[0] {
			return false
		}
		w.close(w.at + 1)
		return true
	}
	return (!f.object || w.key()) && w.value()
}

func (w *walker) push(object bool, open int) bool {
	w.stack = append(w.stack, frame{open: open, object: object, lastEnd: w.at})
	return len(w.stack) <= doc.MaxDepth
}

func (w *walker) close(end int) {
	w.stack = w.stack[:len(w.stack)-1]
	w.complete(end)
}

// complete counts an entry that ends at end.
func (w *walker) complete(end int) {
	if w.at = end; len(w.stack) > 0 {
		w.top().count++
		w.top().lastEnd = end
	}
}

// token returns the end of the valid value at the walker's place.
func (w *walker) token() (end int, ok bool) {
	// From a slice, so that locating an error costs no more than the token.
	_, size, err := doc.ParseValue(w.text[w.at:], 0)
	return w.at + size, err == nil
}

func (w *walker) bareEnd() int {
	end := w.at
	for end < len(w.text) && doc.IsBare(w.text[end]) {
		end++
	}
	return end
}

func (w *walker) key() bool {
	end := w.bareEnd()
	ok := end > w.at
	if !ok {
		end, ok = w.token()
	}
	if c, colon := w.peek(end); ok && c == ':' {
		w.top().key, w.at = w.text[w.at:end], colon+1
		return true
	}
	return w.mender != nil && w.mender.key(end, ok)
}

func (w *walker) value() bool {
	if c := w.next(); c == '{' || c == '[' {
		w.at++
		return w.push(c == '{', w.at-1)
	}
	end, ok := w.token()
	if ok && w.isWhole(end) {
		w.complete(end)
		return true
	}
	return w.mender != nil && w.mender.value(end, ok)
}

// isWhole reports whether what follows the scalar shows that it really ends at end.
func (w *walker) isWhole(end int) bool {
	c, at := w.peek(end)
	if at < len(w.text) {
		return c == ',' || isCloser(c)
	}
	return at > end || w.text[end-1]-'0' >= 10 // a number may have had more digits
}

// indentAt returns the indentation of the line that holds offset, unless the line is a long one.
func indentAt(text string, offset int) string {
	from := max(0, offset-1024)
	line := text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
