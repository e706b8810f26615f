package doc

import (
	"strings"
	"testing"
)

// Runs that the scanner calls ordinary are skipped, which must never hide a quirk, wherever it lies in a run.
func TestQuirksInLargeContainers(t *testing.T) {
	const ordinary = `{"id":1,"name":"Zoë","pos":{"x":1,"y":2}},`
	for item, kind := range map[string]QuirkKind{
		`{"x":NaN}`:                 NonFinite,
		`-inf`:                      NonFinite,
		`{x:1}`:                     BareKey,
		`{[1]:1}`:                   BareKey,
		`{"a":1,"b":{"c":1},"a":2}`: DuplicateKey,
		`{"a":1,"\u0061":2}`:        DuplicateKey,
		`{"a/":1,"a\/":2}`:          DuplicateKey,
		`"\u12"`:                    OddEscape,
		`{"":1,"":2}`:               DuplicateKey,
		"{" + numbered(`"k%d":1`, 40) + `,"k39":2}`: DuplicateKey,
		`"\q"`:          OddEscape,
		"\"a\tb\"":      OddEscape,
		"{\"a\x01\":1}": OddEscape,
		"\"\xe9\"":      NotUTF8,
	} {
		counts := []int{0, 1, 3 * lookaheadAfter / len(ordinary)}
		for nearCut := range 6 {
			counts = append(counts, runSize/len(ordinary)-3+nearCut)
		}
		for _, count := range counts {
			list := "[" + strings.Repeat(ordinary, count) + item + "," + strings.Repeat(ordinary, 500) + "0]"
			quirks, err := mustParse(t, `{"list":`+list+"}").Root.Quirks(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			found := quirks[kind]
			if found.Count != 1 || found.Paths[0][1] != Index(count) {
				t.Errorf("%q after %d items: got %v", item, count, found)
			}
		}
	}
}
