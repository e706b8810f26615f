package wrap

import (
	"bytes"
	"slices"
	"testing"
)

// An unedited save is given back as it was read, which proves nothing about the encoders. So this one is forgotten.
func TestEncodingAfreshKeepsTheInnermostBytes(t *testing.T) {
	for name := range containerFormats {
		t.Run(name, func(t *testing.T) {
			data := readFile(t, containers, name)
			f := mustOpen(t, data, passwordOf(name))
			f.original = nil
			written := encode(t, f, f.Doc)
			before, after := unwrap(t, data, passwordOf(name)), unwrap(t, written, passwordOf(name))
			if after.Text != before.Text || !slices.Equal(labels(after.layers), labels(before.layers)) {
				t.Errorf("it now holds %v › %q", labels(after.layers), after.Text)
			}
			hasOneEncoding := len(f.layers) == 0 || f.hasLayer("utf-16")
			if hasOneEncoding && !bytes.Equal(written, data) {
				t.Error("its bytes changed")
			}
		})
	}
}

func unwrap(t *testing.T, data []byte, opts Options) *Unwrapped {
	t.Helper()
	u, err := Unwrap(t.Context(), data, opts)
	if err != nil {
		t.Fatal(err)
	}
	return u
}
