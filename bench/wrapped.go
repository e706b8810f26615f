package bench

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

// wrappedLike stores the compact list in the wrappers of a sample.
func wrappedLike(sample string) func(int) string {
	return func(size int) string {
		data, err := os.ReadFile("../testdata/" + sample)
		must(err)
		return wrapped(data, size, nil)
	}
}

// packedBy stores the compact list in a wrapper for which there is no sample.
func packedBy(pack func(plain []byte) []byte, stack ...wrap.Spec) func(int) string {
	return func(size int) string { return wrapped(pack([]byte(units(9))), size, stack) }
}

func wrapped(sample []byte, size int, stack []wrap.Spec) string {
	file, err := format.Open(context.Background(), sample, format.Options{Password: PasswordFor(sample), Stack: stack})
	must(err)
	d, err := doc.Parse(units(size))
	must(err)
	var b strings.Builder
	must(file.Encode(context.Background(), &b, d))
	return b.String()
}

// PasswordFor returns the password of a shape that starts with these bytes, if it needs one.
func PasswordFor(save []byte) string {
	if bytes.HasPrefix(save, []byte("GDEC")) {
		return "moss-and-ember"
	}
	return "turnip-moon"
}

// must stops a benchmark whose input cannot be made.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func through[W io.WriteCloser](newWriter func(io.Writer) W) func([]byte) []byte {
	return func(plain []byte) []byte {
		var b bytes.Buffer
		w := newWriter(&b)
		_, err := w.Write(plain)
		must(errors.Join(err, w.Close()))
		return b.Bytes()
	}
}

func zstandard(plain []byte) []byte {
	w, err := zstd.NewWriter(nil)
	must(err)
	return w.EncodeAll(plain, nil)
}

func xored(plain []byte) []byte {
	return bytes.Map(func(r rune) rune { return r ^ 'K' }, plain)
}
