package xml

import (
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap"
)

// PropertyList shows a property list as its dictionaries and arrays. A scalar's type is the name of its element.
type PropertyList struct{ comments }

// Describe implements engine.Codec.
func (PropertyList) Describe() engine.Info {
	return engine.Info{Name: "plist", Label: "XML property list"}
}

// Sniff implements engine.Codec.
func (PropertyList) Sniff(data []byte) wrap.Confidence {
	if root, _ := rootName(data); root == "plist" {
		return wrap.Certain
	}
	return wrap.No
}

// Type implements engine.Codec.
func (PropertyList) Type(name string) engine.Type {
	return engine.Type{Label: name, Fit: plistChecks[name]}
}

// Read implements engine.Codec. What is XML but no property list is left to Codec.
func (PropertyList) Read(src string, b *engine.Builder) (engine.Writer, error) {
	r := plistReader{scanner: newScanner(src), b: b}
	if err := b.Begin("", 0); err != nil {
		return nil, err
	}
	if err := r.prolog(); err != nil {
		return nil, err
	}
	root, err := r.startTag()
	if err != nil {
		return nil, err
	}
	if err := r.gap(); err != nil {
		return nil, err
	}
	start := r.at
	if root.selfClosing || !r.has("<dict") && !r.has("<array") {
		return nil, codec.ErrOtherFormat
	}
	typeName, err := r.value()
	if err != nil {
		return nil, err
	}
	end := r.at
	if err := r.close(root.name); err != nil {
		return nil, err
	}
	b.End(len(src), typeName)
	if err := r.epilog(); err != nil {
		return nil, err
	}
	return plistWriter{habits: newHabits(src), start: start, end: end}, nil
}

// Close implements engine.Closer.
func (PropertyList) Close(kept string, open []int) string {
	r := plistReader{scanner: scanner{src: kept}}
	_ = r.prolog() // all of kept has been read
	starts := []int{r.at}
	for depth, start := range open {
		if depth > 0 {
			r.at = start
		}
		if depth == 0 {
			_, _ = r.startTag()
			_ = r.gap()
		} else if r.has("<key") {
			_, _ = r.key()
		}
		starts = append(starts, r.at)
	}
	return closeElements(kept, starts)
}

type plistReader struct {
	scanner
	b *engine.Builder
}

// gap reads up to the next tag.
func (r *plistReader) gap() error {
	content, err := r.content()
	if err == nil && !isBlank(content) {
		return codec.ErrOtherFormat
	}
	return err
}

func (r *plistReader) close(name string) error {
	if err := r.gap(); err != nil {
		return err
	}
	if !r.atEndTag() {
		return codec.ErrOtherFormat
	}
	return r.endTag(name)
}

// value reads an element, and returns its type.
func (r *plistReader) value() (string, error) {
	if r.atEndTag() {
		return "", codec.ErrOtherFormat
	}
	t, err := r.startTag()
	if err != nil {
		return "", err
	}
	if t.name == "dict" || t.name == "array" {
		return "", r.container(t)
	}
	text, err := r.text(t)
	switch t.name {
	case "true", "false":
		r.b.JSON(t.name)
		return "", err
	case "integer", "real":
		if engine.IsNumber(text) {
			r.b.JSON(text)
			return t.name, err
		}
	case "string", "date", "data":
	default:
		return "", codec.ErrOtherFormat
	}
	r.b.Text(text)
	return t.name, err
}

// text reads an element without children, after its start tag.
func (r *plistReader) text(t tag) (string, error) {
	if t.attributes != "" {
		return "", codec.ErrOtherFormat
	}
	if t.selfClosing {
		return "", nil
	}
	content, err := r.content()
	if err != nil {
		return "", err
	}
	text, hasEntities := decode(content, true)
	if hasEntities {
		return "", codec.ErrOtherFormat
	}
	return text, r.close(t.name)
}

func (r *plistReader) container(t tag) error {
	if t.attributes != "" {
		return codec.ErrOtherFormat
	}
	if t.name == "dict" {
		r.b.Object(r.at)
	} else {
		r.b.List(r.at)
	}
	for !t.selfClosing {
		if err := r.gap(); err != nil {
			return err
		}
		if r.atEndTag() {
			return r.endTag(t.name)
		}
		if err := r.entry(t.name == "dict"); err != nil {
			return err
		}
	}
	return nil
}

func (r *plistReader) entry(hasKey bool) (err error) {
	start := r.at
	key := ""
	if hasKey {
		key, err = r.key()
		if err != nil {
			return err
		}
	}
	if err := r.b.Begin(key, start); err != nil {
		return err
	}
	typeName, err := r.value()
	if err != nil {
		return err
	}
	r.b.End(r.at, typeName)
	return nil
}

// key reads a key, and the gap before its value.
func (r *plistReader) key() (string, error) {
	t, err := r.startTag()
	if err != nil {
		return "", err
	}
	if t.name != "key" {
		return "", codec.ErrOtherFormat
	}
	key, err := r.text(t)
	if err != nil {
		return "", err
	}
	return key, r.gap()
}
