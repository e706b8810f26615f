package wrap

import (
	"slices"

	"github.com/savewright/savewright/model/wrap/blob"
)

// Confidence is how surely some bytes are the start of a document.
type Confidence uint8

// The confidences, in rising order.
const (
	No Confidence = iota
	// Possible is enough where nothing else explains the bytes. The document may be damaged.
	Possible
	// Likely is enough for the content of a layer that has no mark, where any bytes decode to something.
	Likely
	// Certain is a start that other text and random bytes hardly ever have.
	Certain
)

// Sniffer judges whether data starts a document, from its first bytes alone. Layers know no document format: this
// tells them where to stop, and whether a key or a password is right.
type Sniffer func(data []byte) Confidence

// confidence is the sniffer's, except for packed bytes, which can pass for lines of text.
func (sniff Sniffer) confidence(data []byte) Confidence {
	if startsPacked(data) {
		return No
	}
	return sniff(data)
}

func (sniff Sniffer) startsDocument(data []byte) bool { return sniff.confidence(data) > No }

// startsPacked knows gzip, zstd and zlib, also as RPG Maker MZ stores it.
func startsPacked(data []byte) bool {
	return slices.ContainsFunc([]string{
		gzipMagic, zstdMagic, "x\x01", "x^", "x\x9c", "x\xda", "x\u009c", "x\u00da",
	}, func(magic string) bool {
		return startsWith(data, magic)
	})
}

// ownerOf returns the kind of a layer that all of data proves, even if it also starts like a document.
func (sniff Sniffer) ownerOf(data []byte) (layerKind, bool) {
	for _, k := range layerKinds {
		if k.owns != nil && k.owns(data, sniff) {
			return k, true
		}
	}
	return layerKind{}, false
}

// layerOf returns the kind of data's outermost layer.
func (sniff Sniffer) layerOf(data []byte) (layerKind, bool) {
	head := blob.Head(data)
	intact := head[:blob.ZeroRun(head)]
	for _, k := range layerKinds {
		if !k.byName && (k.fits(head, sniff) || len(intact) < len(head) && k.fits(intact, sniff)) {
			return k, true
		}
	}
	return layerKind{}, false
}

// recognises reports whether head starts a document or a known layer.
func (sniff Sniffer) recognises(head []byte) bool {
	if len(head) == 0 {
		return false
	}
	if sniff.startsDocument(head) {
		return true
	}
	_, ok := sniff.layerOf(head)
	return ok
}
