package lzstring

import (
	"errors"
	"math/bits"
	"testing"
	"unicode/utf8"
)

func FuzzCodec(f *testing.F) {
	for _, seed := range []string{"", "a", "aaaaaaaaaa", `{"hero":"リオ 😀"}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// Whatever data decodes to as a stream must survive too, unpaired surrogates included.
		decoded, _, _ := Decompress(data, 1<<16)
		texts := [][]byte{decoded}
		if utf8.Valid(data) {
			texts = append(texts, data)
		}
		for _, text := range texts {
			stream := Compress(text)
			got, _, err := Decompress(stream, 1<<30)
			if err != nil || string(got) != string(text) || len(stream)%2 != 0 {
				t.Fatalf("%q came back as %q, %v", text, got, err)
			}
		}
	})
}

func TestBombIsRefused(t *testing.T) {
	var w bitWriter
	w.write(codeNarrow, 2)
	w.write('a', 8)
	for code := firstEntry + 1; code < 100_000; code++ {
		w.write(code, bits.Len(uint(code))) // each phrase is one longer than the last
	}
	if text, _, err := Decompress(w.stream, 1<<29); !errors.Is(err, ErrTooLarge) || text != nil {
		t.Errorf("got %d bytes, %v", len(text), err)
	}
}
