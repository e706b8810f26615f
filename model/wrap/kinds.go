package wrap

import (
	"context"
	"encoding/binary"

	"github.com/klauspost/compress/zlib"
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
	KindCharset         = "charset"
	KindAES             = "aes"
	KindXOR             = "xor"
	// KindCustom is a layer that Spec.Custom takes off.
	KindCustom = "custom"

	kindZlib         = "zlib"
	kindZstd         = "zstd"
	kindLZ4          = "lz4"
	kindSuffix       = "suffix"
	kindSalted       = "openssl"
	kindPercent      = "percent"
	kindLength       = "length-prefix"
	kindDotNetString = "dotnet-string"
)

// layerKind is a family of layers.
type layerKind struct {
	name string
	// fits judges the first bytes. Nil means that anything may be this kind.
	fits func(head []byte, sniff Sniffer) bool
	// owns, if set, judges all of the data. It is for a layer that can pass for a document, and is asked first.
	owns func(data []byte, sniff Sniffer) bool
	// marked is true of a kind whose first bytes hardly occur by chance.
	marked bool
	// byName is true of a kind that is used only when a stack names it.
	byName bool
	// open returns the content. With a *DamagedError it returns the part it could read.
	open func(context.Context, input) (layer, []byte, error)
	// write, if set, makes the layer from a spec alone, for Apply.
	write func(Spec) wrapper
	// modes are the values that Spec.Mode may have.
	modes []string
}

// layerKinds is in order of recognition: the surer the signs, the earlier.
var layerKinds []layerKind

// The table is filled in here because some of its functions look kinds up in it.
func init() {
	layerKinds = []layerKind{
		{name: KindGzip, marked: true, fits: hasMark(gzipMagic), open: openGzip, write: always(namelessGzip)},
		{name: kindZstd, marked: true, fits: hasMark(zstdMagic), open: openZstd, write: always(zstdWriter)},
		{name: kindLZ4, marked: true, fits: hasMark(lz4Magic), open: openLZ4, write: writeLZ4},
		{name: "lz4-chunks", marked: true, fits: hasMark(lz4ChunkMagic), open: openLZ4Chunks, write: writeLZ4Chunks},
		{name: KindGodotEncrypted, marked: true, fits: hasMark(gdecMagic), open: openGDEC},
		{name: KindGodotCompressed, marked: true, fits: hasMark(gcpfMagic), open: openGCPF},
		{
			name: kindSalted, marked: true, fits: hasMark(saltedMagic),
			open: openSalted, write: writeSalted, modes: derivationModes(),
		},
		{
			name: kindDotNetString, marked: true, fits: hasMark(dotNetHeader), owns: isLoneDotNetString,
			open: openDotNetString, write: writeDotNetString,
		},
		{name: "header-lines", marked: true, fits: fitsHeader, owns: fitsHeader, open: openHeader},
		{name: KindUTF16, fits: fitsUTF16, open: openUTF16, write: always(spellUTF16(binary.LittleEndian))},
		{name: KindMZ, fits: fitsMZ, open: openMZ},
		{name: kindZlib, fits: fitsZlib, open: openZlib, write: always(zlibWriter(zlib.DefaultCompression))},
		{
			name:  kindPercent,
			fits:  fitsPercent,
			open:  openPercent,
			write: writePercent,
			modes: []string{modeURI, modeEscape},
		},
		{
			name: KindLZString, fits: fitsLZString,
			open: openLZString, write: writeLZString, modes: []string{modeBase64, modeURI, modeUTF16},
		},
		{name: KindBase64, fits: fitsBase64, open: openBase64, write: writeBase64},
		{name: "deflate", fits: fitsDeflate, open: openDeflate, write: always(deflateWriter)},
		{
			name:  kindLength,
			fits:  fitsLength,
			owns:  hasLength,
			open:  openLength,
			write: writeLength,
			modes: lengthModes(),
		},

		{name: KindES3, byName: true, open: openES3, write: writeES3},
		{name: "brotli", byName: true, open: openBrotli, write: always(brotliWriter)},
		{name: "lz4-block", byName: true, open: openLZ4Block, write: writeLZ4Block},
		{name: KindPrefix, byName: true, open: openPrefix},
		{name: kindSuffix, byName: true, open: openSuffix},
		{name: "substitute", byName: true, open: openSubstitute},
		{name: KindXOR, byName: true, open: openXOR, write: writeXOR, modes: []string{"bytes", modeCharacters}},
		{name: KindAES, byName: true, open: openAES, write: writeAES, modes: []string{"cbc", "ecb"}},
		{name: KindCharset, byName: true, open: openCharset, write: writeCharset},
		{name: KindCustom, byName: true, open: openCustom},
	}
}

func always(w wrapper) func(Spec) wrapper { return func(Spec) wrapper { return w } }

func kindNamed(name string) layerKind {
	for _, k := range layerKinds {
		if k.name == name {
			return k
		}
	}
	return layerKind{}
}

func hasMark(mark string) func([]byte, Sniffer) bool {
	return func(head []byte, _ Sniffer) bool { return startsWith(head, mark) }
}
