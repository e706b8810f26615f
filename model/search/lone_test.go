package search

import (
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestAQueryForAListWorksOnALoneItem(t *testing.T) {
	root, err := doc.ParseTyped(`{"bag":[{"i":{"n":1<*>}<*>}<*>,{"i":[{"n":2<*>}<*>,{"n":3<*>}<*>]<*>}<*>]<*>}`)
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"bag.#.i.#.n":      "[[1],[2,3]]",
		"bag.#.i.#":        "[1,2]",
		"bag.#.i.0.n":      "[1,2]",
		"bag.0.i.#(n<2).n": "1",
	} {
		if result, err := Query(t.Context(), root, query); err != nil || result.Text() != want {
			t.Errorf("%s: %s, %v", query, result.Text(), err)
		}
	}
}
