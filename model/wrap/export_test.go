package wrap

import (
	"testing"
)

// The tests open whole files through package format, so they are outside this package. They build their inputs with
// these.

type Wrapper = wrapper

var (
	WriteGzip    = gzipWriter
	WriteZlib    = zlibWriter
	WriteZstd    = zstdWriter
	WriteBrotli  = brotliWriter
	ES3Cipher    = es3Cipher
	FitsLZString = fitsLZString
)

func WriteBase64(like Spec, width int, lineEnd, before, after string) Wrapper {
	b := base64Text{urlSafe: like.URLSafe, noPadding: like.NoPadding, width: width, lineEnd: lineEnd}
	b.before = before
	b.after = after
	return b.wrapper()
}

func Wrapped(t testing.TB, content []byte, outsideIn ...wrapper) []byte {
	t.Helper()
	for i := len(outsideIn) - 1; i >= 0; i-- {
		var err error
		content, err = outsideIn[i].apply(content)
		if err != nil {
			t.Fatal(err)
		}
	}
	return content
}
