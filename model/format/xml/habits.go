package xml

import (
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

// habits are how one file spells things. Those that may take a pass over it are found when first needed.
type habits struct {
	src     string
	lineEnd string
	indent  string // one level
	isLined bool   // children start on lines of their own

	asciiOnly func() bool
	emptyEnd  func() string // " />" or "/>", or "" if every element has an end tag
	nullMark  func() string // the attribute of a null, or "" if the game is not known to read one
}

var (
	otherEncoding = lazy.Regexp(`^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?:[^uU]|[uU][^tT])`)
	firstIndent   = lazy.Regexp(`\n([ \t]+)<`)
	// schemaPrefix finds the prefix of nil, which .NET's DataContractSerializer calls i.
	schemaPrefix = lazy.Regexp(`xmlns:xsi|xmlns:(\w+)\s*=\s*["'][^"']*/XMLSchema-instance["']`)
)

func newHabits(src string) *habits {
	head := src[:min(len(src), blob.HeadSize)]
	h := &habits{src: src, lineEnd: blob.LineEnd(head)}
	s := scanner{src: src}
	_ = s.prolog() // the file has been read
	_, _ = s.startTag()
	content, _ := s.content()
	h.isLined = strings.Contains(engine.Margin(content), "\n")
	if found := firstIndent().FindStringSubmatch(head); found != nil {
		h.indent = found[1]
	}
	h.asciiOnly = sync.OnceValue(func() bool { return otherEncoding().MatchString(head) || !utf8.ValidString(src) })
	h.emptyEnd = sync.OnceValue(func() string { return findEmptyEnd(src) })
	h.nullMark = sync.OnceValue(func() string { return findNullMark(src) })
	return h
}

func findEmptyEnd(src string) string {
	at := strings.Index(src, "/>")
	switch {
	case at < 0:
		return ""
	case src[at-1] == ' ':
		return " />"
	}
	return "/>"
}

func findNullMark(src string) string {
	const rimWorld = ` IsNull="True"`
	if found := schemaPrefix().FindStringSubmatch(src[:min(len(src), blob.HeadSize)]); found != nil {
		return " " + cmp.Or(found[1], "xsi") + `:nil="true"`
	}
	if strings.Contains(src, rimWorld) {
		return rimWorld
	}
	return ""
}

// margins returns what goes before the children of an element that has none yet, and before its end tag.
func (h *habits) margins(gap string) (inner, outer string) {
	outer = engine.Margin(gap)
	if !strings.Contains(outer, "\n") {
		return "", ""
	}
	return outer + h.indent, outer
}

func (h *habits) appendText(out []byte, text string, e escaper) ([]byte, error) {
	e.lineEnd = h.lineEnd
	e.asciiOnly = !blob.IsASCII(text) && h.asciiOnly()
	return e.append(out, text)
}

// element is the parts of an element that has been read.
type element struct {
	tag
	content string
	endTag  string
}

// splitElement takes the bytes of an entry. It returns the zero element for an attribute or text.
func splitElement(text string) element {
	s := scanner{src: text}
	if s.peek(0) != '<' || !inName[s.peek(1)] {
		return element{}
	}
	t, _ := s.startTag()
	if t.selfClosing {
		return element{tag: t}
	}
	end := strings.LastIndexByte(text, '<')
	return element{tag: t, content: text[s.at:end], endTag: text[end:]}
}

// openTail returns the space to put before the > of a start tag that has content.
func (e element) openTail() string {
	if e.selfClosing {
		return ""
	}
	return e.tail
}

// appendEndTag keeps any space that the element's end tag had.
func (e element) appendEndTag(out []byte, name string) []byte {
	if e.name == name && e.endTag != "" {
		return append(out, e.endTag...)
	}
	out = append(out, "</"...)
	out = append(out, name...)
	return append(out, '>')
}

// appendContent ends a start tag, and writes some content and the end tag.
func (e element) appendContent(out []byte, name, content string) []byte {
	out = append(out, e.openTail()...)
	out = append(out, '>')
	out = append(out, content...)
	return e.appendEndTag(out, name)
}

// appendEmpty ends the start tag of an element with no content, in the way of old if that was empty too.
func (h *habits) appendEmpty(out []byte, name string, old element) []byte {
	switch {
	case old.selfClosing:
		return append(append(out, old.tail...), "/>"...)
	case old.name != "" && isLayout(old.content):
		return old.appendContent(out, name, old.content)
	case h.emptyEnd() == "":
		return old.appendContent(out, name, "")
	}
	return append(out, h.emptyEnd()...)
}

// padding returns the space and comments that an entry's element has before its end tag.
func (e element) padding(entry engine.Stored) string {
	if isLayout(e.content) {
		return e.content
	}
	if !entry.Value.IsContainer() {
		markup, _ := splitMarkup(e.content)
		return markup
	}
	_, foot := entry.Frame()
	return foot[:strings.LastIndex(foot, e.endTag)]
}
