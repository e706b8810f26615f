package note

import (
	"fmt"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func path(t *testing.T, text string) doc.Path {
	t.Helper()
	p, err := doc.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func history(t *testing.T) []Note {
	return []Note{
		{From: path(t, "units.#.hp"), Path: path(t, "units.#.stats.health"), Moved: true},
		{From: path(t, "name"), Path: path(t, "title")},
		{From: path(t, "units"), Path: path(t, "army"), Moved: true},
	}
}

func TestMovesChainBothWays(t *testing.T) {
	for before, after := range map[string]string{
		"units.3.hp":     "army.3.stats.health",
		"units.3.hp.max": "army.3.stats.health.max",
		"units.3.id":     "army.3.id",
		"name":           "name",
	} {
		if got := Destination(history(t), path(t, before)).String(); got != after {
			t.Errorf("%s goes to %s, want %s", before, got, after)
		}
		if got := Origin(history(t), path(t, after)).String(); got != before {
			t.Errorf("%s comes from %s, want %s", after, got, before)
		}
	}
}

func TestSpreadFollowsCopiesAndMovesInEitherDirection(t *testing.T) {
	for pattern, want := range map[string]string{
		"title":               "[title name]",
		"army.#.stats.health": "[army.#.stats.health units.#.stats.health units.#.hp army.#.hp]",
		"gold":                "[gold]",
	} {
		if got := fmt.Sprint(Spread(history(t), []doc.Path{path(t, pattern)})); got != want {
			t.Errorf("%s spreads to %s, want %s", pattern, got, want)
		}
	}
}
