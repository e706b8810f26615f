package jsontext_test

import (
	"crypto/md5"
	"fmt"
	"testing"

	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/formattest"
)

func TestAProvedTrailingHashOpensAndIsRecomputed(t *testing.T) {
	for _, layout := range []string{"%s%x", "%s%x\n", "%s%x\x00", "%s\n%x\n"} {
		signed := func(json string) string { return fmt.Sprintf(layout, json, md5.Sum([]byte(json))) }
		f := formattest.MustOpen(t, []byte(signed(`{"gold":1}`)), format.Options{})
		if got := string(formattest.Encode(t, f, formattest.Set(t, f.Doc, "gold", "2"))); got != signed(`{"gold":2}`) {
			t.Errorf("%q: got %q", layout, got)
		}
	}
}
