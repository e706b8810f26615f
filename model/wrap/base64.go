package wrap

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"

	"github.com/savewright/savewright/model/wrap/blob"
)

// margins splits off the BOM and blank space that an editor or a clipboard leaves around text.
func margins(data []byte) (before string, core []byte, after string) {
	rest := bytes.TrimLeft(bytes.TrimPrefix(data, []byte(blob.BOM)), blob.Spaces)
	core = bytes.TrimRight(bytes.TrimSuffix(rest, []byte{0}), blob.Spaces)
	return string(data[:len(data)-len(rest)]), core, string(rest[len(core):])
}

const alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var isBase64 = func() (table [256]bool) {
	for _, c := range []byte(alphanumerics + "+/-_\r\n") {
		table[c] = true
	}
	return table
}()

// base64Text is Base64 as one file spells it.
type base64Text struct {
	content            []byte
	noPadding, urlSafe bool
	before, after      string
	width              int // of a line; 0 for one long line
	lineEnd            string
	stray              int // offset of the first byte that does not belong, or -1
	cut                bool
}

// readBase64 decodes as much as is Base64. What the text does not show is taken from like.
func readBase64(data []byte, like Spec) base64Text {
	b := base64Text{noPadding: like.NoPadding, urlSafe: like.URLSafe, stray: -1}
	var core []byte
	b.before, core, b.after = margins(data)
	end := 0
	for end < len(core) && isBase64[core[end]] {
		end++
	}
	digits := bytes.TrimRight(core[:end], blob.Spaces)
	rest := bytes.TrimLeft(core[end:], "=\r\n")
	if len(rest) > 0 {
		b.stray = len(b.before) + len(core) - len(rest)
	}
	if at := bytes.IndexAny(digits, "\r\n"); at > 0 {
		b.width = at
		b.lineEnd = blob.LineEnd(blob.String(digits))
		digits = bytes.ReplaceAll(bytes.ReplaceAll(digits, []byte("\n"), nil), []byte("\r"), nil)
	}
	if at := bytes.IndexAny(digits, "+/-_"); at >= 0 {
		b.urlSafe = digits[at] == '-' || digits[at] == '_'
		b.noPadding = b.noPadding || b.urlSafe // its usual form
	}
	if padded := end < len(core) && core[end] == '='; padded || len(digits)%4 != 0 {
		b.noPadding = !padded
	}
	b.cut = len(digits)%4 == 1
	if b.cut {
		digits = digits[:len(digits)-1]
	}
	var err error
	b.content, err = b.encoding().WithPadding(base64.NoPadding).AppendDecode(nil, digits)
	if err != nil {
		b.stray = len(b.before) + len(b.content)/3*4 // the two alphabets are mixed
	}
	return b
}

func (b base64Text) encoding() *base64.Encoding {
	encoding := base64.StdEncoding
	if b.urlSafe {
		encoding = base64.URLEncoding
	}
	if b.noPadding {
		return encoding.WithPadding(base64.NoPadding)
	}
	return encoding
}

func (b base64Text) wrapper() wrapper {
	encoding := b.encoding()
	width := b.width
	lineEnd := b.lineEnd
	return between(b.before, b.after, func(w io.Writer) (io.WriteCloser, error) {
		if width > 0 {
			w = &lineBreaker{w: w, width: width, lineEnd: lineEnd}
		}
		return base64.NewEncoder(encoding, w), nil
	})
}

// byChance is true of the few digits that cipher text may start with. Two are enough to spell a bracket.
func (b base64Text) byChance() bool { return b.stray >= 0 && len(b.content) < 12 }

func fitsBase64(head []byte, sniff Sniffer) bool {
	b := readBase64(head, Spec{})
	return !b.byChance() && (sniff.recognises(b.content) || blob.IsNoise(b.content) || foreignFormat(b.content) != nil)
}

func writeBase64(spec Spec) wrapper {
	return base64Text{noPadding: spec.NoPadding, urlSafe: spec.URLSafe}.wrapper()
}

func openBase64(_ context.Context, in input) (layer, []byte, error) {
	if head := readBase64(blob.Head(in.data), in.spec).content; len(head) == 0 {
		return layer{}, nil, ErrStackMismatch
	}
	b := readBase64(in.data, in.spec)
	var err error
	switch {
	case b.stray >= 0:
		err = Damage(StrayBytes, b.stray)
	case b.cut:
		err = Damage(CutShort, len(in.data))
	}
	found := layer{spec: Spec{NoPadding: b.noPadding, URLSafe: b.urlSafe}, label: "base64", wrap: b.wrapper()}
	b.noPadding = b.noPadding && (in.spec.NoPadding || b.urlSafe) // a cut takes the padding with it
	found.afterDamage = b.wrapper()
	return found, b.content, err
}

type lineBreaker struct {
	w             io.Writer
	width, column int
	lineEnd       string
}

func (l *lineBreaker) Write(p []byte) (int, error) {
	var out []byte
	for _, c := range p {
		if l.column == l.width {
			out = append(out, l.lineEnd...)
			l.column = 0
		}
		out = append(out, c)
		l.column++
	}
	_, err := l.w.Write(out)
	return len(p), err
}

// DecodeBase64 decodes text as far as it is Base64.
func DecodeBase64(text []byte) []byte { return readBase64(text, Spec{}).content }
