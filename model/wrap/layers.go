package wrap

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"
)

// Layers are the layers of one file, outside in, each with the settings that it was found with.
type Layers []layer

const separator = " › "

// String names the layers: "base64 › gzip".
func (layers Layers) String() string {
	labels := make([]string, len(layers))
	for i, l := range layers {
		labels[i] = l.label
	}
	return strings.Join(labels, separator)
}

// Around names the layers and then what they hold: "base64 › gzip › JSON".
func (layers Layers) Around(content string) string {
	if len(layers) == 0 {
		return content
	}
	return layers.String() + separator + content
}

// Has reports whether any layer is of one of the kinds.
func (layers Layers) Has(kinds ...string) bool {
	return slices.ContainsFunc(layers, func(l layer) bool { return slices.Contains(kinds, l.spec.Kind) })
}

// AreUnicode reports whether a layer shows which characters the game reads, so that any can be written as they are.
func (layers Layers) AreUnicode() bool {
	return layers.Has(KindUTF16, KindLZString, KindMZ, KindCharset)
}

// Specs returns the stack that names these layers, without any password.
func (layers Layers) Specs() []Spec {
	var specs []Spec
	for _, l := range layers {
		specs = append(specs, l.spec)
	}
	return specs
}

// SpecsWithPasswords is Specs for opening a file again. It must never be shown.
func (layers Layers) SpecsWithPasswords() []Spec {
	specs := layers.Specs()
	for i, l := range layers {
		specs[i].Password = l.password
	}
	return specs
}

// Unknown returns the error for content that is of a format that Savewright does not open. The name may be empty.
func (layers Layers) Unknown(name, advice string) error {
	return &UnknownFormatError{Name: name, Advice: advice, Inside: layers.String()}
}

// AfterDamage returns the layers to write a mended text in, which do not copy a setting that damage can fake.
func (layers Layers) AfterDamage() Layers {
	layers = slices.Clone(layers)
	for i, l := range layers {
		if l.afterDamage != nil {
			layers[i].wrap = l.afterDamage
		}
	}
	return layers
}

// Redacted returns layers that write nothing private of their own, such as gzip's file name.
func (layers Layers) Redacted() Layers {
	layers = slices.Clone(layers)
	for i, l := range layers {
		if l.redacted != nil {
			layers[i].wrap = l.redacted
		}
	}
	return layers
}

// Writer returns a writer that puts about size bytes in the layers, into w, for a file at path. Closing it
// finishes them.
func (layers Layers) Writer(ctx context.Context, w io.Writer, path string, size int) (io.WriteCloser, error) {
	all := wrapper(buffered)
	for _, l := range layers {
		all = nest(all, l.wrapperAt(ctx, path))
	}
	all = nest(all, func(innermost io.Writer) (io.WriteCloser, error) {
		grow(innermost, size)
		return buffered(innermost)
	})
	return all(w)
}

func (l layer) wrapperAt(ctx context.Context, path string) wrapper {
	if l.encode == nil {
		return l.wrap
	}
	return whole(func(content []byte) ([]byte, error) { return l.encode(ctx, content, path) })
}

// Apply is Writer in memory.
func (layers Layers) Apply(ctx context.Context, content []byte, path string) ([]byte, error) {
	var err error
	for i := len(layers) - 1; i >= 0 && err == nil; i-- {
		content, err = layers[i].wrapperAt(ctx, path).apply(content)
	}
	return content, err
}

func buffered(w io.Writer) (io.WriteCloser, error) {
	b := bufio.NewWriterSize(w, 256<<10)
	return closer{b, b.Flush}, nil
}

// Content is the bytes of a file with some of its layers taken off.
type Content struct {
	Inside string // the layers that came off; empty for the file itself
	Bytes  []byte
}

// Contents returns a file that was written in these layers, and then what each layer holds.
func (layers Layers) Contents(ctx context.Context, written []byte, path string, sniff Sniffer) ([]Content, error) {
	stack := layers.SpecsWithPasswords()
	contents := []Content{{Bytes: written}}
	u := &Unwrapped{sniff: sniff, path: path}
	for i, spec := range stack {
		inside, err := u.peelNamed(ctx, contents[i].Bytes, spec, stack[i+1:])
		if err != nil {
			return nil, err
		}
		contents = append(contents, Content{Inside: u.Layers.String(), Bytes: inside})
	}
	return contents, nil
}
