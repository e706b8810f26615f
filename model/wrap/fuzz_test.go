package wrap

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

// fuzzOpen checks that any bytes either fail for a stated reason, or open and write back.
func fuzzOpen(f *testing.F, opts Options, pattern string, seeds ...[]byte) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		if !strings.Contains(path, ".expected.") {
			f.Add(readFile(f, path))
		}
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(t.Context(), data, opts)
		for _, reason := range []error{
			ErrPasswordNeeded, ErrWrongPassword, ErrUnknownFormat, ErrDamaged, ErrTooNew, ErrLimit, ErrStackMismatch,
		} {
			if errors.Is(err, reason) {
				return
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(encode(t, file, file.Doc), data) {
			t.Fatal("an unedited save changed")
		}
		file.original = nil
		edited, err := file.Doc.Set(doc.MustPath("added"), doc.Int(1))
		if err != nil {
			edited = file.Doc
		}
		if _, err := file.Seal(edited); !errors.Is(err, ErrCannotHold) {
			encode(t, file, edited)
		}
	})
}

func FuzzText(f *testing.F) {
	fuzzOpen(
		f,
		Options{},
		containers+"/*.json",
		[]byte("# v1\n{}\r\n[1]\n"),
		wrapped(f, []byte(save), base64Text{width: 8, lineEnd: "\n"}.wrapper()),
	)
}

func FuzzRPGMaker(f *testing.F) { fuzzOpen(f, Options{}, containers+"/m[vz]-*") }
func FuzzEasySave(f *testing.F) { fuzzOpen(f, passwordOf("aes"), containers+"/es3-*") }
func FuzzGodot(f *testing.F)    { fuzzOpen(f, passwordOf("-encrypted"), containers+"/godot*") }
func FuzzBeasty(f *testing.F)   { fuzzOpen(f, passwordOf("encrypted"), beasty+"/*.save") }

func FuzzPlayerPrefs(f *testing.F) {
	fuzzOpen(
		f,
		Options{},
		containers+"/prefs",
		[]byte("REGEDIT4\r\n\r\n[K]\r\n\"a_h1\"=hex:41,\\\r\n  00\r\n\"b\"=dword:00000001\r\n\"c\"=\"x\"\r\n"),
	)
}

func FuzzStack(f *testing.F) {
	stack := []Spec{{Kind: "prefix", Text: "<"}, {Kind: "suffix", Text: ">"}, {Kind: "xor", Key: []byte{1}}}
	fuzzOpen(f, Options{Stack: stack}, "", []byte("<z#`#;0|>"))
}

func FuzzFastLZ(f *testing.F) {
	f.Add([]byte(largeList(20000)))
	f.Fuzz(func(t *testing.T, block []byte) {
		r, _ := readFastLZ(bytes.NewReader(compressFastLZ(block)))
		got, err := io.ReadAll(r)
		if err != nil || len(got) != max(len(block), fastLZMinBlock) || !bytes.HasPrefix(got, block) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func BenchmarkOpenAndEncode(b *testing.B) {
	plain := []byte(largeList(100 << 20))
	for name, data := range map[string][]byte{"plain": plain, "gzip": wrapped(b, plain, gzipped)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(plain)))
			b.ReportAllocs()
			for b.Loop() {
				f := mustOpen(b, data, Options{})
				if err := f.Encode(b.Context(), io.Discard, set(b, f.Doc, "0.gold", "1")); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
