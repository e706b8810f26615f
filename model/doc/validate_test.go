package doc

import (
	"strings"
	"testing"
)

func TestValidateCatchesWhatAnEditCanBreak(t *testing.T) {
	for _, filler := range []int{1, 40_000} {
		d, err := Parse(`{"list":[` + strings.Repeat("1, ", filler) + `{"a":1}],"text":""}`)
		if err != nil || d.Root.Validate() != nil {
			t.Fatal(err, d.Root.Validate())
		}
		deep, _ := ParseJSON(strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth))
		if edited, _ := d.Set(MustPath("list.0"), deep); edited.Root.Validate() == nil {
			t.Error("nesting past the limit went unnoticed")
		}
		d.Style.NoUnicodeEscapes = true
		if edited, _ := d.Set(MustPath("text"), d.Style.String("\x00\x00")); edited.Root.Validate() == nil {
			t.Error("zero bytes went unnoticed")
		}
	}
}
