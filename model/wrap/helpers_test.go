package wrap

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

const (
	containers = "../../testdata/containers"
	beasty     = "../../testdata/beasty"
)

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func passwordOf(name string) Options {
	switch {
	case strings.Contains(name, "aes"):
		return Options{Password: "turnip-moon"}
	case strings.Contains(name, "-encrypted"):
		return Options{Password: "moss-and-ember"}
	case strings.HasPrefix(name, "encrypted"):
		return Options{Password: "nine-herons-at-dawn"}
	}
	return Options{}
}

func mustOpen(t testing.TB, data []byte, opts Options) *File {
	t.Helper()
	f, err := Open(t.Context(), data, opts)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func openSample(t testing.TB, dir, name string) *File {
	t.Helper()
	return mustOpen(t, readFile(t, dir, name), passwordOf(name))
}

// encode writes d and verifies what it wrote.
func encode(t testing.TB, f *File, d doc.Document) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := f.Encode(t.Context(), &out, d); err != nil {
		t.Fatal(err)
	}
	if err := f.Verify(t.Context(), out.Bytes(), d); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func set(t testing.TB, d doc.Document, path, json string) doc.Document {
	t.Helper()
	value, err := doc.ParseJSON(json)
	if err == nil {
		d, err = d.Set(doc.MustPath(path), value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wrapped(t testing.TB, content []byte, outsideIn ...wrapper) []byte {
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

// firstNumber returns the path of the first number under v.
func firstNumber(v doc.Value) (doc.Path, bool) {
	for entry := range v.Opened().Entries {
		if entry.Value.Kind() == doc.Number && entry.Key() != "beasty" {
			return doc.Path{entry.Segment()}, true
		}
		if rest, ok := firstNumber(entry.Value); ok {
			return doc.Path{entry.Segment()}.Join(rest...), true
		}
	}
	return nil, false
}

// roundTrip checks that an unedited save keeps its bytes, and that after one edit only that value differs.
func roundTrip(t *testing.T, data []byte, opts Options, format string) *File {
	t.Helper()
	f := mustOpen(t, data, opts)
	if f.Format() != format {
		t.Errorf("format %q, want %q", f.Format(), format)
	}
	if !bytes.Equal(encode(t, f, f.Doc), data) {
		t.Error("an unedited save changed")
	}
	path, _ := firstNumber(f.Doc.Root)
	again := mustOpen(t, encode(t, f, set(t, f.Doc, path.String(), "4242")), opts)
	if got := again.Doc.Get(path).Raw(); got != "4242" || again.Format() != format {
		t.Errorf("reopened as %s with %s = %s", again.Format(), path, got)
	}
	undone, err := again.Seal(set(t, again.Doc, path.String(), f.Doc.Get(path).Raw()))
	if err != nil || !undone.Identical(f.Doc) {
		t.Errorf("the edit of %s changed something else (%v)", path, err)
	}
	if named := mustOpen(t, data, Options{Password: opts.Password, Stack: f.Stack()}); !named.Doc.Identical(f.Doc) {
		t.Error("the file's own stack opens it differently")
	}
	return f
}

// apply runs content through the wrapper in memory.
func (wrap wrapper) apply(content []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := wrap(&out)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}
