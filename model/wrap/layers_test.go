package wrap

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/savewright/savewright/model/doc"
)

const save = `{"name":"Żółć ??>>~~","gold":120,"bag":[1,2,3]}`

var gzipped = writeGzip(gzip.DefaultCompression, gzip.Header{})

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(data)
	return data
}

func TestRecognisedForms(t *testing.T) {
	deflate := func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 6) }
	for _, c := range []struct {
		format string
		data   []byte
	}{
		{"zlib › JSON", wrapped(t, []byte(save), writeZlib(1))},
		{"zstd › JSON", wrapped(t, []byte(save), writeZstd)},
		{"deflate › JSON", wrapped(t, []byte(save), deflate)},
		{"base64 › gzip › JSON", wrapped(t, []byte(save), base64Text{}.wrapper(), gzipped)},
		{"base64 › base64 › JSON", wrapped(t, []byte(save), base64Text{}.wrapper(), base64Text{}.wrapper())},
		{"gzip › JSON lines", wrapped(t, []byte(save+"\r\n"+save), gzipped)},
		{"gzip › JSON", append(wrapped(t, []byte(save), gzipped), 0, 0, 0)},
		{"base64 › JSON", wrapped(t, []byte(save+"\x00"), base64Text{}.wrapper())},
		{"UTF-16BE › JSON", []byte("\xfe\xff\x00[\x001\x00,\x00\"\xd8\x00\x00\"\x00]")},
		{"JSON", []byte(bom + "SAVE 3\r\n[slot one]\r\n" + save)},
		{"JSON", []byte("// a comment\n/* and {another} */ " + save)},
		{
			"JSON",
			[]byte(
				"{\"\xc3\xfb\xd7\xd6\":\"\xd5\xc5\xc8\xfd\xc0\xee\xcb\xc4\xcd\xf5\xce\xe5\",\"\xbd\xf0\xb1\xd2\":12}",
			),
		}, // GBK, in whole AES blocks
	} {
		t.Run(c.format, func(t *testing.T) { roundTrip(t, c.data, Options{}, c.format) })
	}
}

func TestSettingsSurviveAnEdit(t *testing.T) {
	edited := []byte(strings.Replace(save, "120", "7", 1))
	for name, form := range map[string]wrapper{
		"url-safe base64": base64Text{urlSafe: true, noPadding: true}.wrapper(),
		"base64 in lines": base64Text{width: 16, lineEnd: "\r\n", before: bom, after: "\r\n"}.wrapper(),
		"gzip header": writeGzip(gzip.BestCompression, gzip.Header{
			Name:    "slot1.json",
			ModTime: time.Unix(1e9, 0),
			OS:      3,
		}),
		"zlib level": writeZlib(9),
	} {
		f := mustOpen(t, wrapped(t, []byte(save), form), Options{})
		got, want := encode(t, f, set(t, f.Doc, "gold", "7")), wrapped(t, edited, form)
		if !bytes.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestStacks(t *testing.T) {
	key := []byte("0123456789abcdef")
	sealed := func(iv []byte) []byte {
		c, _ := newAES(key, iv)
		return c.seal([]byte(save))
	}
	xored := []byte(save)
	for i := range xored {
		xored[i] ^= "key"[i%3]
	}
	antimatter := strings.NewReplacer(
		"0", "0a", "+", "0b", "/", "0c",
	).Replace(base64.RawStdEncoding.EncodeToString(wrapped(t, []byte(save), writeZlib(6))))
	for _, c := range []struct {
		format string
		data   []byte
		stack  []Spec
	}{
		{"XOR › JSON", xored, []Spec{{Kind: "xor", Key: []byte("key")}}},
		{
			"base64 › XOR › JSON",
			base64.StdEncoding.AppendEncode(nil, xored),
			[]Spec{{Kind: "base64"}, {Kind: "xor", Key: []byte("key")}},
		},
		{"AES › JSON", slices.Concat(noise(16), sealed(noise(16))), []Spec{{Kind: "aes", Key: key}}},
		{"AES › JSON", sealed(key), []Spec{{Kind: "aes", Key: key, IV: key}}},
		{"AES › JSON", sealed(nil), []Spec{{Kind: "aes", Key: key, Mode: "ecb"}}},
		{"brotli › JSON", wrapped(t, []byte(save), writeBrotli), []Spec{{Kind: "brotli"}}},
		{"AES › Easy Save 3", readFile(t, containers, "es3-aes.es3"), []Spec{{Kind: kindES3, Password: "turnip-moon"}}},
		{
			"Beasty › AES › JSON",
			readFile(t, beasty, "encrypted.save"),
			[]Spec{{Kind: kindBeasty, Password: "nine-herons-at-dawn"}},
		},
		{"JSON lines", []byte(save + "\n"), []Spec{{Kind: kindLines}}},
		{
			"prefix › suffix › substitution › base64 › zlib › JSON",
			[]byte(bom + antimatterStack[0].Text + antimatter + "EndOfSavefile\r\n"),
			antimatterStack,
		},
	} {
		t.Run(c.format, func(t *testing.T) {
			f := mustOpen(t, c.data, Options{Stack: c.stack})
			path, _ := firstNumber(f.Doc.Root)
			again := mustOpen(t, encode(t, f, set(t, f.Doc, path.String(), "7")), Options{Stack: c.stack})
			if again.Format() != c.format || again.Doc.Get(path).Raw() != "7" {
				t.Errorf("reopened as %s: %s", again.Format(), again.Doc.Text())
			}
			if slices.ContainsFunc(f.Stack(), func(s Spec) bool { return s.Password != "" }) {
				t.Error("Stack gives the password away")
			}
			for _, other := range [][]byte{noise(64), []byte("GVAS and more"), nil} {
				if _, err := Open(t.Context(), other, Options{Stack: c.stack}); !errors.Is(err, ErrStackMismatch) {
					t.Errorf("on %.8q: %v", other, err)
				}
			}
		})
	}
}

func TestInvalidSpecs(t *testing.T) {
	for want, spec := range map[string]Spec{
		"unknown wrapper":  {Kind: "rot13"},
		"needs its key":    {Kind: "xor"},
		"needs 16, 24":     {Kind: "aes", Key: []byte("short")},
		"takes no text":    {Kind: "gzip", Text: "x"},
		"may be empty":     {Kind: "substitute", Pairs: [][2]string{{"", "a"}}},
		"an iv has 16":     {Kind: "aes", Key: noise(16), IV: noise(8)},
		"takes no passwor": {Kind: "base64", Password: "x"},
	} {
		if err := spec.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", spec, err, want)
		}
	}
}

func TestPasswordErrors(t *testing.T) {
	for _, path := range []string{
		containers + "/es3-aes.es3",
		containers + "/es3-gzip-aes.es3",
		containers + "/godot3-encrypted.save",
		containers + "/godot4-encrypted.save",
		beasty + "/encrypted.save",
	} {
		data := readFile(t, path)
		if _, err := Open(t.Context(), data, Options{}); !errors.Is(err, ErrPasswordNeeded) {
			t.Errorf("%s without a password: %v", path, err)
		}
		// Enough tries for the padding to pass by luck several times.
		for i := range 1000 {
			guess := "guess-" + hex.EncodeToString([]byte{byte(i), byte(i >> 8)})
			_, err := Open(t.Context(), data, Options{Password: guess})
			if !errors.Is(err, ErrWrongPassword) || strings.Contains(err.Error(), guess) {
				t.Fatalf("%s with %s: %v", path, guess, err)
			}
		}
	}
}

// An Easy Save 3 file starts with a random IV, which can look like anything.
func TestEasySaveWithAMisleadingStart(t *testing.T) {
	for _, start := range []string{
		"{", `{"`, "[1", "\x78\x9c", "\x78\x01", "\xff\xfe", "\n{", "N4", "\x8c\x0d\x04\x09\x03", "\x00\x00",
	} {
		iv := append([]byte(start), noise(16-len(start))...)
		c, _ := es3Cipher("pw", iv)
		data := slices.Concat(iv, c.seal([]byte(strings.Repeat(" ", 4)+save)))
		if f, err := Open(t.Context(), data, Options{Password: "pw"}); err != nil || f.Doc.Root.Raw() != save {
			t.Errorf("IV starting %q: %v", start, err)
		}
	}
}

func TestForeignFormatsAreNamed(t *testing.T) {
	const nbt = "\x0a\x00\x00\x0a\x00\x04Data\x00\x00"
	for data, want := range map[string]string{
		"GVAS\x02\x00\x00\x00":                   "GVAS",
		nbt:                                      "NBT",
		string(wrapped(t, []byte(nbt), gzipped)): "inside gzip is an NBT",
		"\x00\x01\x00\x00\x00\xff\xff\xff\xff\x01": "BinaryFormatter",
		"BHBO\x01\x00":                             ".blob",
		"BHBL\x01\x00":                             "pre-release",
		"PK\x03\x04" + string(noise(60)):           "zip",
		"7z\xbc\xaf\x27\x1c":                       "7z",
		"\x8c\x0d\x04\x09\x03" + string(noise(59)): "OpenPGP",
		string(wrapped(t, []byte("level.json"+strings.Repeat("\x00", 247)+"ustar\x00"), gzipped)): "tar",
		string(noise(101)):                "unknown format",
		"[player]\nname=Ida\n":            "unknown format",
		"[player]\nbag=\n[1,2]\nx=1":      "unknown format",
		"save =\n{\n  gold = 1,\n}\n":     "unknown format",
		"<?xml version=\"1.0\"?><save/>":  "unknown format",
		"Just some words in a text file.": "unknown format",
	} {
		_, err := Open(t.Context(), []byte(data), Options{})
		if !errors.Is(err, ErrUnknownFormat) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.16q: got %v, want %s", data, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := []byte(save)
	for range MaxLayers {
		nested = wrapped(t, nested, gzipped)
	}
	mustOpen(t, nested, Options{})
	megabytes := bytes.Repeat([]byte("["), 16<<20)
	for name, data := range map[string][]byte{
		"nine wrappers":     wrapped(t, nested, gzipped),
		"gzip bomb":         bytes.Repeat(wrapped(t, megabytes, gzipped), 80),
		"zstd bomb":         bytes.Repeat(wrapped(t, megabytes, writeZstd), 80),
		"open brackets":     megabytes[:1e6],
		"false GCPF length": []byte("GCPF\x00\x00\x00\x00\x00\x10\x00\x00\xff\xff\xff\xffxxxx"),
		"false GDEC length": slices.Concat([]byte("GDEC\x01\x00\x00\x00"), noise(16), bytes.Repeat([]byte{0xff}, 24)),
	} {
		var err error
		used := allocated(func() { _, err = Open(t.Context(), data, Options{}) })
		if !errors.Is(err, ErrLimit) || used > 256<<20 {
			t.Errorf("%s: %v after allocating %d MB", name, err, used>>20)
		}
	}
}

func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func largeList(size int) string { return "[" + strings.Repeat(save+",", size/len(save)) + "0]" }

func TestPlainSaveIsNotCopied(t *testing.T) {
	data := []byte(bom + largeList(32<<20))
	used := allocated(func() {
		f := mustOpen(t, data, Options{})
		if err := f.Encode(t.Context(), io.Discard, set(t, f.Doc, "5.gold", "1")); err != nil || !f.Plain() {
			t.Error(err, f.Plain())
		}
	})
	if used > 4<<20 {
		t.Errorf("allocated %d MB", used>>20)
	}
}

func TestHighlyCompressedSaveOpens(t *testing.T) {
	text := largeList(20 << 20)
	if f := mustOpen(t, wrapped(t, []byte(text), writeZstd), Options{}); f.Doc.Text() != text {
		t.Error("the content differs")
	}
}

func TestVerifyNoticesOtherContent(t *testing.T) {
	f := mustOpen(t, wrapped(t, []byte(save), gzipped), Options{})
	edited := set(t, f.Doc, "gold", "7")
	written := encode(t, f, edited)
	for _, wrong := range [][]byte{f.original, written[:len(written)-1]} {
		if f.Verify(t.Context(), wrong, edited) == nil {
			t.Error("wrong bytes passed")
		}
	}
}

func TestHeaderLine(t *testing.T) {
	f := mustOpen(t, []byte("# version 25\n"+save), Options{})
	d := f.Doc
	d.Lead = strings.Replace(d.Lead, "25", "26", 1)
	got := string(encode(t, f, d))
	if got != "# version 26\n"+save || !slices.Equal(f.Fields(), []Field{{"Header", "# version 25"}}) {
		t.Errorf("got %s, %v", got, f.Fields())
	}
}

func TestJSONLines(t *testing.T) {
	f := mustOpen(t, []byte("{\"a\": 1}\r\n\r\n{\"b\":2}\n"), Options{})
	if got := string(encode(
		t, f, set(t, f.Doc, "1.b", "{\n  \"c\": 3\n}"),
	)); got != "{\"a\": 1}\r\n\r\n{\"b\":{\"c\": 3}}\n" {
		t.Errorf("got %q", got)
	}
	one, _ := f.Doc.Delete(doc.MustPath("0"))
	if got := string(encode(t, f, one)); got != "\r\n{\"b\":2}\n" {
		t.Errorf("got %q", got)
	}
	if _, err := f.Seal(set(t, f.Doc, "0", "5")); !errors.Is(err, ErrCannotHold) {
		t.Errorf("a bare number as a line: %v", err)
	}
	for _, two := range []string{save + save, "{\n\"a\":1}\n{\n\"a\":2}"} {
		if _, err := Open(t.Context(), []byte(two), Options{}); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: %v", two, err)
		}
	}
}

func TestEasySaveSpelling(t *testing.T) {
	f := openSample(t, containers, "es3-plain.es3")
	if got := f.Doc.Style.String("“é”/<\a").Raw(); got != "\"\\“é\\”\\/<\a\"" {
		t.Errorf("got %s", got)
	}
}
