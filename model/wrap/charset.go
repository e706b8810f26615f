package wrap

import (
	"bytes"
	"context"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/transform"

	"github.com/savewright/savewright/model/wrap/blob"
)

// charsetNamed asks IANA's names first, since on the web latin1 means windows-1252.
func charsetNamed(name string) (encoding.Encoding, error) {
	if charset, err := ianaindex.IANA.Encoding(name); err == nil && charset != nil {
		return charset, nil
	}
	charset, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; use a name such as latin1, windows-1251, shift_jis or gbk", name)
	}
	return charset, nil
}

func writeCharset(spec Spec) wrapper {
	return whole(func(text []byte) ([]byte, error) {
		charset, err := charsetNamed(spec.Name)
		if err != nil {
			return nil, err
		}
		stored, used, err := transform.Bytes(charset.NewEncoder(), text)
		if err != nil {
			lacking, _ := utf8.DecodeRune(text[used:])
			const why = "%w: %s has no %q. In JSON it can be written as a \\u escape"
			return nil, fmt.Errorf(why, ErrCannotHold, spec.Name, lacking)
		}
		return stored, nil
	})
}

// openCharset refuses bytes that would not be written back as they are, which shows that the name is wrong.
func openCharset(_ context.Context, in input) (layer, []byte, error) {
	charset, err := charsetNamed(in.spec.Name)
	if err != nil {
		return layer{}, nil, err
	}
	found := layer{spec: in.spec, label: in.spec.Name, wrap: writeCharset(in.spec)}
	text, err := charset.NewDecoder().Bytes(in.data)
	if err == nil {
		if again, err := found.wrap.apply(text); err == nil && bytes.Equal(again, in.data) {
			return found, text, nil
		}
	}
	return layer{}, nil, fmt.Errorf(
		"%w: it has bytes that are not %s. Name another encoding", ErrUnknownFormat, in.spec.Name,
	)
}

// CheckCharset refuses a text with a character that the innermost layer, a code page, lacks.
func (layers Layers) CheckCharset(text string) error {
	_, err := layers[len(layers)-1].wrap.apply(blob.Bytes(text))
	return err
}
