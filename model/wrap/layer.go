package wrap

import (
	"bytes"
	"context"
	"io"
)

// The kinds of layer that code outside their own file asks about.
const (
	KindGzip            = "gzip"
	KindUTF16           = "utf-16"
	KindLZString        = "lz-string"
	KindMZ              = "rpgmaker-mz"
	KindBase64          = "base64"
	KindPrefix          = "prefix"
	KindES3             = "es3-aes"
	KindGodotEncrypted  = "godot-encrypted"
	KindGodotCompressed = "godot-compressed"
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
	fits func(head []byte, sniff Sniffer) bool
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
		{name: KindGzip, marked: true, fits: hasMark(gzipMagic), open: openGzip},
		{name: "zstd", marked: true, fits: hasMark(zstdMagic), open: openZstd},
		{name: KindGodotEncrypted, marked: true, fits: hasMark(gdecMagic), open: openGDEC},
		{name: KindGodotCompressed, marked: true, fits: hasMark(gcpfMagic), open: openGCPF},
		{name: KindUTF16, fits: fitsUTF16, open: openUTF16},
		{name: KindMZ, fits: fitsMZ, open: openMZ},
		{name: "zlib", fits: fitsZlib, open: openZlib},
		{name: KindLZString, fits: fitsLZString, open: openLZString},
		{name: KindBase64, fits: fitsBase64, open: openBase64},
		{name: "deflate", fits: fitsDeflate, open: openDeflate},
		{name: KindES3, byName: true, open: openES3},
		{name: "brotli", byName: true, open: openBrotli},
		{name: KindPrefix, byName: true, open: openPrefix},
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

func hasMark(mark string) func([]byte, Sniffer) bool {
	return func(head []byte, _ Sniffer) bool { return startsWith(head, mark) }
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
