package wrap

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap/blob"
)

// otherForm tells a healthy file, in a form of a layer that we do not open, from a damaged one. It is given the
// layer's bytes and its fault, if there was one.
func (sniff Sniffer) otherForm(kind string, data []byte, fault *DamagedError) *UnknownFormatError {
	if fault == nil {
		return nil
	}
	isCode := kind == KindBase64 || kind == KindLZString
	if fault.Cause == StrayBytes && sniff.isTrailer(data[min(fault.Offset, len(data)):], isCode) {
		return &UnknownFormatError{
			Name:   kind + " data followed by more records, a checksum or other data",
			Advice: AdviceProfile,
		}
	}
	if isCode && isAlteredCode(data) {
		return &UnknownFormatError{
			Name: "a code with spaces, escapes or other characters inside it",
			Advice: "If a chat or a ticket added them, part of the code is also lost: ask for it again, as a file. " +
				AdviceProfile,
		}
	}
	return nil
}

var (
	// digest is a checksum as text, with whatever labels it.
	digest = lazy.Regexp(`^[[:print:]\s]{0,16}?(?:[[:xdigit:]]{8,}|\d{4,})\s*\x00?$`)
	// delimited is text that a mark sets off from what comes before it.
	delimited = lazy.Regexp(`^\s*[,;|:@#.!~*&$][[:print:]\s]+$`)
)

// isTrailer reports whether what follows a layer's end is well-formed, where leftover bytes start at no boundary.
func (sniff Sniffer) isTrailer(rest []byte, afterCode bool) bool {
	head := blob.Head(rest)
	isRecord := sniff.recognises(head) && (afterCode || sniff.confidence(head) >= Likely || startsPacked(head))
	if isRecord || digest().Match(head) {
		return true
	}
	if afterCode {
		return false // isAlteredCode knows its separators
	}
	switch len(rest) {
	case 4, 8, 16, 20, 28, 32, 48, 64, 128, 256: // the sizes of checksums and signatures
		return !blob.IsText(rest) || len(rest) > 8
	}
	return delimited().Match(head)
}

// isAlteredCode reports whether Base64 goes on after a character that is not part of it. One such character is a
// slip, unless it is one that text picks up on its way, or a separator.
func isAlteredCode(data []byte) bool {
	_, core, _ := margins(data)
	at := bytes.IndexFunc(core, func(r rune) bool { return r >= utf8.RuneSelf || !isBase64[r] && r != '=' })
	if at < 0 {
		return false
	}
	rest := core[at:]
	stray, size := utf8.DecodeRune(rest)
	if !blob.IsText(blob.Head(rest)) || stray == utf8.RuneError || stray < ' ' && stray != '\t' {
		return false
	}
	pickedUp := unicode.In(stray, unicode.White_Space, unicode.Cf) || bytes.ContainsRune([]byte(`%\>`), stray)
	return pickedUp || bytes.ContainsRune(rest[size:], stray) || delimited().Match(blob.Head(rest))
}
