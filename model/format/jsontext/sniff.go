package jsontext

import (
	"bytes"
	"errors"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	// jsonStart is the opening of an object, an array or a string holding one, perhaps cut short.
	jsonStart = lazy.Regexp(
		`^(?:\{|"(?:\\[nrt]| )*[{\[]|\[\s*(?:$|[-\d\[\]{"'“/\x00]|(?:true|false|null|NaN|nan|Infinity|inf)\b))`,
	)
	// clearJSON is an opening that other text and random bytes hardly ever have.
	clearJSON = lazy.Regexp(`^[\s\[{]*[\[{]\s*"`)
	// comments may stand before the JSON, where the document keeps them.
	comments = lazy.Regexp(`^(?:\s+|//[^\n]*\n|/\*(?s:.*?)\*/)*`)
)

// MaxHeaderLines is how many lines of other text may stand above the JSON.
const MaxHeaderLines = 16

// findJSON returns where the header lines end and where the JSON starts.
func findJSON(text string) (headerEnd, start int, ok bool) {
	head := text[:min(len(text), 16*blob.HeadSize)]
	at := len(head) - len(strings.TrimPrefix(head, blob.BOM))
	for line := 0; line <= MaxHeaderLines; line++ {
		start = at + len(comments().FindString(head[at:]))
		if jsonStart().MatchString(head[start:]) {
			return at, start, true
		}
		length := strings.IndexByte(head[start:], '\n')
		if length < 0 || !isHeaderLine(head[start:start+length]) {
			break
		}
		at = start + length + 1
	}
	return 0, 0, false
}

// isHeaderLine is false for a piece of JSON and for a line that is partly zero-filled.
func isHeaderLine(line string) bool {
	return blob.IsText(blob.Bytes(line)) && !strings.Contains(line, `":`) && !strings.Contains(line, "\x00\x00")
}

// Start returns where the JSON starts in text, after any BOM, header lines and comments.
func Start(text string) (start int, ok bool) {
	_, start, ok = findJSON(text)
	return start, ok
}

// Sniff judges whether data starts as JSON.
func Sniff(data []byte) wrap.Confidence {
	start, ok := Start(blob.String(data))
	if !ok || !opensAsText(data, start) {
		return wrap.No
	}
	head := blob.Head(data[start:])
	if clearJSON().Match(head) {
		return wrap.Certain
	}
	_, err := doc.Parse(blob.String(head))
	if syntax, failed := errors.AsType[*doc.SyntaxError](err); failed && syntax.Problem != doc.UnexpectedEnd {
		return wrap.Possible
	}
	return wrap.Likely
}

// opensAsText tells JSON from cipher text that has a bracket at offset start by chance.
func opensAsText(data []byte, start int) bool {
	opening := data[start:min(len(data), start+64)]
	intact, _, _ := bytes.Cut(opening[:blob.ZeroRun(opening)], make([]byte, 8))
	if blob.IsText(intact) || clearJSON().Match(opening) && !blob.IsNoise(data) {
		return true
	}
	// Strings in a legacy code page look like noise, but noise does not parse.
	head := blob.String(blob.Head(data[start:]))
	_, end, err := doc.ParseValue(head, 0)
	if syntax, failed := errors.AsType[*doc.SyntaxError](err); failed {
		return syntax.Problem == doc.UnexpectedEnd && strings.Contains(head, `":`)
	}
	return doc.SkipSpace(head, end) == len(head)
}
