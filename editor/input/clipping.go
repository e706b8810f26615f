package input

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
)

// Clipping is what was last copied from a save. The clipboard holds only JSON, so this keeps how the file stored it.
// The zero Clipping is none.
type Clipping struct {
	text   string
	typed  string
	format string
}

// Clip remembers values that were copied as a text. It shares no memory with their save.
func Clip(from doc.Document, text string, values []doc.Value) Clipping {
	if from.Style.Types == nil {
		return Clipping{}
	}
	copied := values[0]
	if len(values) > 1 {
		copied = doc.List(values...)
	}
	return Clipping{text: text, typed: strings.Clone(copied.TypedText()), format: engine.FormatOf(from)}
}

// AsCopied returns a pasted value with its stored types, if its text is the clipping's and the save is of that format.
func (c Clipping) AsCopied(into doc.Document, text string, pasted doc.Value) doc.Value {
	// Some systems hand the clipboard back with their own line ends.
	if c.typed == "" || c.format != engine.FormatOf(into) || strings.ReplaceAll(text, "\r\n", "\n") != c.text {
		return pasted
	}
	copied, _ := doc.ParseTyped(c.typed) // it is a value's own text
	return copied
}
