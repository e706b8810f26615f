package wrap

import (
	"crypto/md5"
	"fmt"
	"testing"
)

func TestAProvedTrailingHashOpensAndIsRecomputed(t *testing.T) {
	for _, layout := range []string{"%s%x", "%s%x\n", "%s%x\x00", "%s\n%x\n"} {
		signed := func(json string) string { return fmt.Sprintf(layout, json, md5.Sum([]byte(json))) }
		f := mustOpen(t, []byte(signed(`{"gold":1}`)), Options{})
		if got := string(encode(t, f, set(t, f.Doc, "gold", "2"))); got != signed(`{"gold":2}`) {
			t.Errorf("%q: got %q", layout, got)
		}
	}
}
