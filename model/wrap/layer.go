package wrap

import (
	"bytes"
	"context"
	"io"
	"unsafe"
)

const (
	kindES3            = "es3-aes"
	kindGodotEncrypted = "godot-encrypted"
)

// layer is one wrapper as it was found, able to put itself back.
type layer struct {
	spec  Spec
	label string
	wrap  wrapper
	// afterDamage replaces wrap for a mended text, if damage can fake one of the settings.
	afterDamage wrapper
	// password is the one that opened it, kept apart from spec so that it is never shown.
	password string
}

// wrapper returns a writer that wraps what it is given into w. Closing it
// finishes the layer and leaves w open.
type wrapper func(w io.Writer) (io.WriteCloser, error)

// input is what a kind needs to take its layer off.
type input struct {
	data     []byte
	spec     Spec
	password string
	outer    bool                   // no layer came off before this one
	accepts  func(head []byte) bool // whether the content starts as the next layer should
}

// layerKind is a family of layers.
type layerKind struct {
	name string
	// fits judges the first bytes. Nil means that anything may be this kind.
	fits func(head []byte) bool
	// marked is true of a kind whose first bytes hardly occur by chance.
	marked bool
	// byName is true of a kind that is used only when a stack names it.
	byName bool
	// open returns the content. With a *DamagedError it returns the part it could read.
	open func(context.Context, input) (layer, []byte, error)
}

// layerKinds is in order of recognition: the surer the signs, the earlier.
func layerKinds() []layerKind {
	return []layerKind{
		{name: "gzip", marked: true, fits: startsWith(gzipMagic), open: openGzip},
		{name: "zstd", marked: true, fits: startsWith(zstdMagic), open: openZstd},
		{name: kindGodotEncrypted, marked: true, fits: startsWith(gdecMagic), open: openGDEC},
		{name: "godot-compressed", marked: true, fits: startsWith(gcpfMagic), open: openGCPF},
		{name: "utf-16", fits: fitsUTF16, open: openUTF16},
		{name: "rpgmaker-mz", fits: fitsMZ, open: openMZ},
		{name: "zlib", fits: fitsZlib, open: openZlib},
		{name: "lz-string", fits: fitsLZString, open: openLZString},
		{name: "base64", fits: fitsBase64, open: openBase64},
		{name: "deflate", fits: fitsDeflate, open: openDeflate},
		{name: kindES3, byName: true, open: openES3},
		{name: "brotli", byName: true, open: openBrotli},
		{name: "prefix", byName: true, open: openPrefix},
		{name: "suffix", byName: true, open: openSuffix},
		{name: "substitute", byName: true, open: openSubstitute},
		{name: "xor", byName: true, open: openXOR},
		{name: "aes", byName: true, open: openAES},
	}
}

func kindNamed(name string) layerKind {
	for _, k := range layerKinds() {
		if k.name == name {
			return k
		}
	}
	return layerKind{}
}

func startsWith(magic string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }
}

// headSize is how much of a file recognition looks at.
const headSize = 4096

func headOf(data []byte) []byte { return data[:min(len(data), headSize)] }

// asString shares data's memory, so data must never change again.
func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// asBytes shares text's memory, so the result must only be read.
func asBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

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
