package jsontext

import (
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// LibGDX is the minimal JSON of libGDX, whose keys and texts have no quotes unless they need them.
var LibGDX = codec.Format{Name: "libgdx", Sniff: sniffLibGDX, Read: libGDXSyntax.read}

var libGDXSyntax = &unquotedSyntax{
	label:   "libGDX JSON",
	bareEnd: libGDXBareEnd,
	writesBare: func(text string, isKey bool) bool {
		return plainWords().MatchString(text) && (isKey || !isLiteral(text))
	},
}

var (
	// libGDXStart is an object whose first key has no quotes, perhaps in a list.
	libGDXStart = lazy.Regexp(`^[\s\[]*\{\s*[\pL\pN_][\pL\pN_ .$-]*:`)
	// plainWords is a text that every version of the library reads without quotes.
	plainWords = lazy.Regexp(`^[\pL_](?:[\pL\pN_ .-]*[\pL\pN_.-])?$`)
)

func sniffLibGDX(data []byte) wrap.Confidence {
	start, ok := Start(blob.String(data))
	if !ok || !libGDXStart().Match(blob.Head(data[start:])) {
		return wrap.No
	}
	if head := blob.Head(data); len(head) >= 16 && utf8.Valid(head[:16]) && blob.IsText(head) {
		return wrap.Likely
	}
	return Sniff(data)
}

// libGDXBareEnd takes no single quote, which is another syntax's string.
func libGDXBareEnd(text string, isKey bool) int {
	ends := ",}]\r\n"
	if isKey {
		ends = ":\r\n"
	}
	end := strings.IndexAny(text, ends)
	if end <= 0 || strings.ContainsAny(text[:1], `"':,{[`) || strings.Contains(text[:end], "\x00") {
		return 0
	}
	bare, _, _ := strings.Cut(text[:end], "//")
	bare, _, _ = strings.Cut(bare, "/*")
	if !isKey && lostComma().MatchString(bare) {
		return 0
	}
	return len(strings.TrimRight(bare, " \t"))
}

// lostComma is a value that runs into the next key, as after a slip in a file with bare keys.
var lostComma = lazy.Regexp(`^(?:-?[\d.]+|true|false|null)\s+"?\w+"?\s*:`)
