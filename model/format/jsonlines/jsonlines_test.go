package jsonlines_test

import (
	"errors"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/wrap"
)

func TestJSONLines(t *testing.T) {
	f := formattest.MustOpen(t, []byte("{\"a\": 1}\r\n\r\n{\"b\":2}\n"), format.Options{})
	if got := string(formattest.Encode(
		t, f, formattest.Set(t, f.Doc, "1.b", "{\n  \"c\": 3\n}"),
	)); got != "{\"a\": 1}\r\n\r\n{\"b\":{\"c\": 3}}\n" {
		t.Errorf("got %q", got)
	}
	one, _ := f.Doc.Delete(doc.MustPath("0"))
	if got := string(formattest.Encode(t, f, one)); got != "\r\n{\"b\":2}\n" {
		t.Errorf("got %q", got)
	}
	if _, err := f.Seal(formattest.Set(t, f.Doc, "0", "5")); !errors.Is(err, wrap.ErrCannotHold) {
		t.Errorf("a bare number as a line: %v", err)
	}
	for _, two := range []string{formattest.Save + formattest.Save, "{\n\"a\":1}\n{\n\"a\":2}"} {
		if _, err := format.Open(t.Context(), []byte(two), format.Options{}); !errors.Is(err, wrap.ErrDamaged) {
			t.Errorf("%q: %v", two, err)
		}
	}
}
