package xml

import (
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap/blob"
)

// objectWriter writes an element with attributes or children.
type objectWriter struct {
	*writer
	out   []byte
	entry *engine.Entry
	model element // what the element was, or else a neighbour of the same name

	attributesEnd int // in out
	attributes    []string
	hasContent    bool
	endsInText    bool
}

// object writes such an element from the end of its name on.
func (w *writer) object(out []byte, e *engine.Entry) ([]byte, error) {
	model := e.Old
	if !model.Exists() && e.Like.Key == e.Key {
		model = e.Like
	}
	o := objectWriter{writer: w, out: out, entry: e, model: asElement(model), attributesEnd: len(out)}
	for child := range e.Entries {
		var err error
		if w.isAttribute(child) {
			err = o.attribute(child)
		} else {
			err = o.child(child)
		}
		if err != nil {
			return nil, err
		}
	}
	return o.end(model), nil
}

// attribute puts one in the start tag, even if the document has it after a child.
func (o *objectWriter) attribute(e *engine.Entry) error {
	if o.hidesContent(e) {
		return nil
	}
	name := strings.TrimPrefix(e.Key, attributeType)
	if !e.Unchanged() && e.Key != e.Old.Key && slices.Contains(o.attributes, name) {
		return &doc.PathError{Path: doc.Path{doc.Key(e.Key)}, Err: errors.New("an attribute cannot be repeated")}
	}
	o.attributes = append(o.attributes, name)
	gap := " "
	if strings.HasPrefix(e.Old.Value.Type(), attributeType) {
		gap = e.Old.Gap()
	} else if strings.HasPrefix(e.Like.Value.Type(), attributeType) && e.Like.Gap() != "" {
		gap = e.Like.Gap()
	}
	if gap == "" && len(o.attributes) == 1 { // it followed a quote, and now follows the element's name
		gap = " "
	}
	end := len(o.out)
	out, err := e.AppendTo(append(o.out, gap...), o.writer)
	if err != nil {
		return err
	}
	size := len(out) - end
	if end > o.attributesEnd {
		out = slices.Insert(out[:end], o.attributesEnd, slices.Clone(out[end:])...)
	}
	o.out = out
	o.attributesEnd += size
	return nil
}

// hidesContent reports whether an attribute marks as null an element that has been given content, which a game
// would then ignore.
func (o *objectWriter) hidesContent(e *engine.Entry) bool {
	if !marksNull(attribute{name: e.Key, value: e.Value.Text()}) {
		return false
	}
	if e.Unchanged() && !isLayout(o.model.content) { // the file already had both
		return false
	}
	for child := range o.entry.Entries {
		if !o.isAttribute(child) {
			return true
		}
	}
	return false
}

func (o *objectWriter) child(e *engine.Entry) (err error) {
	if !o.hasContent {
		o.out = append(o.out, o.model.openTail()...)
		o.out = append(o.out, '>')
		o.hasContent = true
	}
	switch {
	case strings.HasPrefix(e.Old.Value.Type(), elementType):
	case e.Key == textKey || o.endsInText:
		e.Gap = ""
	case asElement(e.Like).name == "":
		e.Gap, _ = o.margins(o.entry.Gap)
	}
	o.endsInText = e.Key == textKey
	o.out, err = e.AppendTo(append(o.out, e.Gap...), o.writer)
	return err
}

func (o *objectWriter) end(model engine.Stored) []byte {
	name := o.entry.Key
	padding := o.model.padding(model)
	if !o.entry.Old.Exists() {
		padding = engine.Margin(padding)
	}
	padding = engine.JoinGaps(o.entry.Orphans(), padding)
	if !o.hasContent && strings.Trim(padding, blob.Spaces) == "" {
		return o.appendEmpty(o.out, name, o.model)
	}
	if !o.hasContent {
		return o.model.appendContent(o.out, name, padding)
	}
	_, outer := o.margins(o.entry.Gap)
	hadChildren := model.Value.IsContainer() && !isLayout(o.model.content)
	if o.endsInText && strings.Trim(padding, blob.Spaces) == "" {
		padding = ""
	} else if padding == "" && !hadChildren {
		padding = outer
	}
	return o.model.appendEndTag(append(o.out, padding...), name)
}
