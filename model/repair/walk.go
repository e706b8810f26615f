package repair

import (
	"context"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// frame is a container that is open at the walker's place.
type frame struct {
	open    int // offset of its bracket
	object  bool
	count   int    // complete entries
	lastEnd int    // end of the last of them, or of the bracket
	key     string // as spelled, of the member being read
	valueAt int    // offset of the value being read
	last    lastEntry
}

// lastEntry is a frame's last complete entry, which what follows may yet show to be only a part of one.
type lastEntry struct {
	key     string
	valueAt int
	before  int // the frame's lastEnd before it; 0 if there is no entry to take back
}

// takeBack makes the last complete entry the one that is being read.
func (f *frame) takeBack() {
	f.count--
	f.lastEnd = f.last.before
	f.key = f.last.key
	f.last = lastEntry{}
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
	at = doc.SkipSpace(w.text, at)
	if at < len(w.text) {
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
	if f.object && !w.key() {
		return w.mender != nil && w.mender.opensList()
	}
	return w.value()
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
	w.at = end
	if len(w.stack) == 0 {
		return
	}
	f := w.top()
	f.last = lastEntry{key: f.key, valueAt: f.valueAt, before: f.lastEnd}
	f.count++
	f.lastEnd = end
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
	c := w.next()
	if len(w.stack) > 0 {
		w.top().valueAt = w.at
	}
	if c == '{' || c == '[' {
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
	return !isDigit(w.text[end-1]) // a number may have had more digits, even if an editor added a line break
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// moreDigits follows the 1 of 1,5 and of 1,000,000. In a list only the second can be told from more entries.
var (
	moreDigits = lazy.Regexp(`^\d,\d`)
	thousands  = lazy.Regexp(`^\d(?:,\d{3})+\b`)
)

// lastIsInDoubt reports, at a fault, whether the entry before it may be only a part of what was meant.
func (w *walker) lastIsInDoubt() bool {
	f := w.top()
	if f.last.before == 0 || f.key != "" {
		return false
	}
	c, at := w.peek(f.lastEnd)
	switch {
	case isCloser(c):
		return f.object && w.text[f.lastEnd-1] != c // "scores":10] has lost a bracket, or has one too many
	case c != ',':
		return false
	case !f.object:
		return thousands().MatchString(w.text[f.lastEnd-1:])
	}
	return moreDigits().MatchString(w.text[f.lastEnd-1:]) || w.isKeyless(at+1)
}

// isKeyless reports whether a whole value with no key follows at, as in an object only the rest of a list does.
func (w *walker) isKeyless(at int) bool {
	_, size, err := doc.ParseValue(w.text[at:], 0)
	after, _ := w.peek(at + size)
	return err == nil && (after == ',' || after == ']')
}

// indentAt returns the indentation of the line that holds offset, unless the line is a long one.
func indentAt(text string, offset int) string {
	from := max(0, offset-1024)
	line := text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
