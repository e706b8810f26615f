package mask

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/hex"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap/blob"
)

const (
	shortestEncoded = 8        // characters
	maxEncodings    = 4        // inside each other
	maxInflated     = 64 << 20 // bytes that are read of one compressed value
)

// encoded is a word of a text that reads as hexadecimal or base64.
type encoded struct {
	at, length int
	content    []byte // inflated, if it was compressed
	encode     func([]byte) string
}

// encodedWords yields the words of a text that can be decoded. Most are no encoding at all, and give noise.
func encodedWords(text string) func(yield func(encoded) bool) {
	return func(yield func(encoded) bool) {
		for at := 0; at+shortestEncoded <= len(text); at++ {
			end := at
			for end < len(text) && isBase64(text[end]) {
				end++
			}
			for end < len(text) && text[end] == '=' {
				end++
			}
			if end-at >= shortestEncoded {
				if word, ok := decode(text[at:end]); ok {
					word.at = at
					word.length = end - at
					if !yield(word.inflated()) {
						return
					}
				}
			}
			if end > at {
				at = end - 1
			}
		}
	}
}

// base64Bytes marks both alphabets. Every report looks up a part of the save in it; see BenchmarkReport.
var base64Bytes = func() (set [256]bool) {
	for _, c := range "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/-_" {
		set[c] = true
	}
	return set
}()

func isBase64(c byte) bool { return base64Bytes[c] }

func decode(word string) (encoded, bool) {
	if len(word)%2 == 0 && strings.Trim(word, "0123456789abcdefABCDEF") == "" {
		content, err := hex.DecodeString(word)
		return encoded{content: content, encode: hex.EncodeToString}, err == nil
	}
	padded, raw := base64.StdEncoding, base64.RawStdEncoding
	if strings.ContainsAny(word, "-_") {
		padded, raw = base64.URLEncoding, base64.RawURLEncoding
	}
	encoding := raw
	if len(word)%4 == 0 {
		encoding = padded
	}
	content, err := encoding.DecodeString(word)
	return encoded{content: content, encode: encoding.EncodeToString}, err == nil
}

// inflated looks through gzip or zlib, and returns any other word as it is.
func (e encoded) inflated() encoded {
	var reader io.Reader
	var writer func(io.Writer) io.WriteCloser
	var err error
	switch {
	case bytes.HasPrefix(e.content, []byte("\x1f\x8b")):
		reader, err = gzip.NewReader(bytes.NewReader(e.content))
		writer = func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }
	case bytes.HasPrefix(e.content, []byte("\x78")):
		reader, err = zlib.NewReader(bytes.NewReader(e.content))
		writer = func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }
	default:
		return e
	}
	if err != nil {
		return e
	}
	content, _ := io.ReadAll(io.LimitReader(reader, maxInflated)) // what comes before a fault can be read by anyone
	if len(content) == 0 {
		return e
	}
	encode := e.encode
	e.content = content
	e.encode = func(content []byte) string {
		var packed bytes.Buffer
		w := writer(&packed)
		_, _ = w.Write(content) // a buffer does not fail
		_ = w.Close()
		return encode(packed.Bytes())
	}
	return e
}

func (e encoded) isText() bool {
	isBinary := func(r rune) bool { return r < ' ' && r != '\n' && r != '\r' && r != '\t' }
	return utf8.Valid(e.content) && !bytes.ContainsFunc(e.content, isBinary)
}

// scrubEncoded masks secrets inside the encoded words of a text.
func (s *secrets) scrubEncoded(text string, depth int) string {
	if depth == maxEncodings {
		return text
	}
	var splices []splice
	for word := range encodedWords(text) {
		masked := s.scrubContent(word, depth+1)
		if masked != string(word.content) && !s.isStandIn[text[word.at:word.at+word.length]] {
			splices = append(splices, splice{at: word.at, length: word.length, text: word.encode([]byte(masked))})
		}
	}
	return spliced(text, splices)
}

// scrubContent masks the secrets in a decoded text. Other bytes that hold one are replaced whole, since we do not know
// their layout.
func (s *secrets) scrubContent(e encoded, depth int) string {
	if e.isText() {
		return s.scrub(string(e.content), InContent, depth)
	}
	if secret, found := s.findInBytes(e.content, nil); found {
		return s.standIns[secret]
	}
	return s.scrubTextsIn(string(e.content), depth)
}

// spellsSecret reports whether a value is a list of numbers that, read as bytes, holds a secret.
func (s *secrets) spellsSecret(list doc.Value) bool {
	if list.Kind() != doc.Array {
		return false
	}
	var content []byte
	for e := range list.Entries {
		n, ok := e.Value.Int()
		if !ok || n < math.MinInt8 || n > math.MaxUint8 { // Java's bytes have a sign
			return false
		}
		content = append(content, byte(n))
	}
	decoded := encoded{content: content}.inflated()
	return s.scrubContent(decoded, 1) != string(decoded.content)
}

// scrubTextsIn finds a secret that is too short for findInBytes. If a text in the bytes has one, it stands for them.
func (s *secrets) scrubTextsIn(data string, depth int) string {
	for text := range blob.Texts(data) {
		if masked := s.scrub(text, InContent, depth); masked != text {
			return masked
		}
	}
	return data
}
