package xml

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

// fileWriter writes a whole file.
type fileWriter struct{ *habits }

func (h fileWriter) Append(out []byte, e *engine.Entry) ([]byte, error) {
	errOneRoot := errors.New("XML must have exactly one root element")
	if e.Value.Kind() != doc.Object {
		return nil, errOneRoot
	}
	w := h.newWriter()
	prolog, epilog := e.Old.Frame()
	out = append(out, prolog...)
	roots := 0
	for root := range e.Entries {
		roots++
		if roots > 1 || root.Key == textKey {
			return nil, errOneRoot
		}
		if !strings.HasPrefix(root.Value.Type(), elementType) {
			root.Value = root.Value.WithType(elementType)
		}
		if h.isLined {
			root.Gap = h.lineEnd // only to lay out its children
		}
		var err error
		out, err = root.AppendTo(out, w)
		if err != nil {
			return nil, err
		}
	}
	if roots == 0 {
		return nil, errOneRoot
	}
	return append(out, epilog...), cmp.Or(w.checkPrefixes(out), checkScopes(e, out))
}

// writer is one pass of writing.
type writer struct {
	*habits
	onlyAttribute map[string]bool // by name: whether the file has it as an attribute, and never as an element
	names         map[string]bool // the new ones, once checked
}

func (h *habits) newWriter() *writer {
	return &writer{habits: h, onlyAttribute: map[string]bool{}, names: map[string]bool{}}
}

func (w *writer) Append(out []byte, e *engine.Entry) ([]byte, error) {
	useStoredName(e, &e.Old)
	useStoredName(e, &e.Like)
	switch {
	case e.Value.Kind() == doc.Array:
		return nil, errors.New("XML has no list inside a list or an attribute; put it in an object, under a name")
	case e.Key == textKey:
		return w.text(out, e)
	case w.isAttribute(e):
		return w.attribute(out, e)
	}
	if err := w.checkName(e, e.Key); err != nil {
		return nil, err
	}
	out = append(out, '<')
	out = append(out, e.Key...)
	if e.Value.Kind() == doc.Object {
		return w.object(out, e)
	}
	return w.leaf(out, e)
}

// useStoredName gives a stored entry, and e if it has that name, the name's own bytes. A key may spell them in
// another way if they are not UTF-8.
func useStoredName(e *engine.Entry, stored *engine.Stored) {
	if blob.IsASCII(stored.Key) {
		return
	}
	text := strings.TrimPrefix(stored.Text(), "<")
	name := text[:countOf(&inName, text)]
	if e.Key == stored.Key {
		e.Key = name
	}
	stored.Key = name
}

// isAttribute goes by an @ before the name, or by the value's type. For a new one it goes by
// its name, and then by its neighbour.
func (w *writer) isAttribute(e *engine.Entry) bool {
	typeName := e.Value.Type()
	switch {
	case e.Value.IsContainer() || !e.Value.IsData() || e.Key == textKey:
		return false
	case strings.HasPrefix(e.Key, attributeType):
		return true
	case typeName != "":
		return strings.HasPrefix(typeName, attributeType)
	case e.Position > 0:
		return false
	case strings.HasPrefix(e.Key, "xsi:") || strings.HasPrefix(e.Key, "xmlns"):
		return true
	}
	known, asked := w.onlyAttribute[e.Key]
	if !asked && len(w.onlyAttribute) < mostSearches {
		known = strings.Contains(w.src, " "+e.Key+`="`) && !strings.Contains(w.src, "</"+e.Key+">")
		w.onlyAttribute[e.Key] = known
	}
	namesAClass := strings.Contains(e.Like.Key, ":") || e.Like.Key == "Class" || e.Like.Key == "xmlns"
	return known || e.Like.Value.Type() == attributeType && !namesAClass
}

// mostSearches bounds the passes over a file that one write makes to see how it stores new names.
const mostSearches = 64

var validName = lazy.Regexp(`^(?:[\pL_][\pL\pM\p{Nd}_.-]*:)?[\pL_][\pL\pM\p{Nd}_.-]*$`)

func (w *writer) checkName(e *engine.Entry, name string) error {
	if name != "" && (name == e.Old.Key || name == e.Like.Key) || w.names[name] {
		return nil
	}
	if !validName().MatchString(name) {
		return fmt.Errorf(
			"%.60q is not a name in XML, which has letters, digits, _ . and -, and starts with a letter or _", name,
		)
	}
	if !blob.IsASCII(name) && w.asciiOnly() {
		return fmt.Errorf("the file is not UTF-8, so it cannot hold the name %.60q", name)
	}
	w.names[name] = true
	return nil
}

// appendValue spells a value that is neither null nor a container.
func (w *writer) appendValue(out []byte, e *engine.Entry, quote byte) ([]byte, error) {
	v := e.Value
	text := v.Text()
	f, _ := v.Float()
	was := e.Old.Value.Raw
	switch {
	case v.Kind() == doc.Bool && e.Old.Value.Kind() == doc.String && (was() == `"True"` || was() == `"False"`):
		text = strings.ToUpper(text[:1]) + text[1:]
	case v.Kind() != doc.Number || v.IsFinite():
	case math.IsNaN(f):
		text = "NaN"
	case f > 0:
		text = "INF"
	default:
		text = "-INF"
	}
	return w.appendText(out, text, escaper{quote: quote, keepEntities: strings.HasSuffix(v.Type(), withEntities)})
}

func keepsValue(e *engine.Entry) bool { return doc.SameBytes(e.Value, e.Old.Value) }

func (w *writer) attribute(out []byte, e *engine.Entry) ([]byte, error) {
	name := e.Key
	if name != e.Old.Key {
		name = strings.TrimPrefix(name, attributeType)
	}
	if err := w.checkName(e, name); err != nil {
		return nil, err
	}
	out = append(out, name...)
	model := e.Old
	if !strings.HasPrefix(model.Value.Type(), attributeType) {
		model = e.Like
	}
	equals := "="
	quote := byte('"')
	if strings.HasPrefix(model.Value.Type(), attributeType) {
		afterName := model.Text()[len(model.Key):]
		if keepsValue(e) {
			return append(out, afterName...), nil
		}
		at := strings.IndexAny(afterName, `"'`)
		equals = afterName[:at]
		quote = afterName[at]
	}
	out = append(out, equals...)
	out, err := w.appendValue(append(out, quote), e, quote)
	return append(out, quote), err
}

func (w *writer) text(out []byte, e *engine.Entry) ([]byte, error) {
	if e.Value.IsContainer() || !e.Value.IsData() {
		return nil, fmt.Errorf("the text of an element cannot be %s", e.Value.Kind())
	}
	if e.Old.Key != textKey {
		return w.appendValue(out, e, 0)
	}
	if keepsValue(e) {
		return append(out, e.Old.Text()...), nil
	}
	markup, _ := splitMarkup(e.Old.Text())
	out, err := w.appendValue(out, e, 0)
	return append(out, markup...), err
}

// asElement returns the parts of a stored entry, if it is an element.
func asElement(s engine.Stored) element {
	if s.Key == textKey {
		return element{}
	}
	return splitElement(s.Text())
}

// leaf writes an element without children, from the end of its name on.
func (w *writer) leaf(out []byte, e *engine.Entry) ([]byte, error) {
	old := asElement(e.Old)
	if old.name != "" && keepsValue(e) {
		out = append(out, old.attributes...)
		if old.selfClosing {
			return w.appendEmpty(out, e.Key, old), nil
		}
		return old.appendContent(out, e.Key, old.content), nil
	}
	if e.Value.Kind() == doc.Null {
		if w.nullMark() == "" {
			return nil, errors.New("this file shows no way to write null; remove the element, or make it empty")
		}
		return w.appendEmpty(append(out, w.nullMark()...), e.Key, element{}), nil
	}
	markup := ""
	if !e.Old.Value.IsContainer() {
		markup, _ = splitMarkup(old.content)
	}
	if markup == "" && e.Value.Raw() == `""` {
		return w.appendEmpty(out, e.Key, element{}), nil
	}
	out, err := w.appendValue(append(out, '>'), e, 0)
	return old.appendEndTag(append(out, markup...), e.Key), err
}
