package wrap

import (
	"bytes"
	"io"
)

// layer is one wrapper as it was found, able to put itself back.
type layer struct {
	spec  Spec
	label string
	wrap  wrapper
	// afterDamage replaces wrap for a mended text, if damage can fake one of the settings.
	afterDamage wrapper
	// redacted replaces wrap for a redacted copy, if one of the settings may be private.
	redacted wrapper
	// encode replaces wrap for a custom layer.
	encode Encoder
	// password is the one that opened it, kept apart from spec so that it is never shown.
	password string
}

// wrapper returns a writer that wraps what it is given into w. Closing it
// finishes the layer and leaves w open.
type wrapper func(w io.Writer) (io.WriteCloser, error)

// apply runs content through the wrapper in memory.
func (wrap wrapper) apply(content []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := wrap(&out)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}

// input is what a kind needs to take its layer off.
type input struct {
	data     []byte
	spec     Spec
	password string
	path     string
	outer    bool                   // no layer came off before this one
	accepts  func(head []byte) bool // whether the content starts as the next layer should
}

func startsWith(data []byte, mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }

// whole is the wrapper of a layer that needs all its content before it can write.
func whole(encode func(content []byte) ([]byte, error)) wrapper {
	return func(w io.Writer) (io.WriteCloser, error) {
		var content bytes.Buffer
		return closer{&content, func() error {
			encoded, err := encode(content.Bytes())
			if err == nil {
				_, err = w.Write(encoded)
			}
			return err
		}}, nil
	}
}

// between is the wrapper that writes fixed text around what inner writes, or
// around the content itself when inner is nil.
func between(before, after string, inner wrapper) wrapper {
	return func(w io.Writer) (io.WriteCloser, error) {
		_, err := io.WriteString(w, before)
		var content io.WriteCloser = closer{w, func() error { return nil }}
		if err == nil && inner != nil {
			content, err = inner(w)
		}
		return closer{content, func() error {
			if err := content.Close(); err != nil {
				return err
			}
			_, err := io.WriteString(w, after)
			return err
		}}, err
	}
}

// nest joins wrappers, outermost first, into one.
func nest(outer, inner wrapper) wrapper {
	return func(w io.Writer) (io.WriteCloser, error) {
		outside, err := outer(w)
		if err != nil {
			return nil, err
		}
		inside, err := inner(outside)
		return closer{inside, func() error {
			if err := inside.Close(); err != nil {
				return err
			}
			return outside.Close()
		}}, err
	}
}

type closer struct {
	io.Writer
	close func() error
}

func (c closer) Close() error { return c.close() }

// Grow tells a layer that gathers its content how much is coming.
func (c closer) Grow(size int) { grow(c.Writer, size) }

func grow(w io.Writer, size int) {
	if gathering, ok := w.(interface{ Grow(int) }); ok {
		gathering.Grow(size)
	}
}
