package migrate

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

type fataler interface{ Fatal(...any) }

func tryLoad(source string) (*Profile, error) {
	files := fstest.MapFS{"game.star": {Data: []byte(source)}, "table.json": {Data: []byte("\ufeff{\"a\": 1}\r\n")}}
	return Load(context.Background(), files, "game.star", "game.star")
}

func open(t fataler, source, save string) (Game, doc.Document) {
	p, err := tryLoad(source)
	if err != nil {
		t.Fatal(err)
	}
	d, err := doc.Parse(save)
	if err != nil {
		t.Fatal(err)
	}
	g, err := p.Game("slot.json", d)
	if err != nil {
		t.Fatal(err)
	}
	return g, d
}

// oneStep is a profile whose only step has the given body, from its line 3 on.
func oneStep(body string) string {
	return "profile(name = 'game')\ndef up(s):\n    " + strings.ReplaceAll(body, "\n", "\n    ") +
		"\ndomain('Save', generation = 'g', payload = 'v', current = 2, steps = [step(1, 2, up)])\n"
}

func migrate(t *testing.T, source, save, target string) *Result {
	t.Helper()
	g, d := open(t, source, save)
	to, err := g.ParseTarget(target)
	if err != nil {
		t.Fatal(err)
	}
	return g.Run(t.Context(), d, to, RunOptions{KeepDocuments: true})
}

func summary(effects []note.Note) string {
	var lines []string
	for _, e := range effects {
		lines = append(lines, fmt.Sprintf("%s %s %d", e.Kind, e.Path, e.Count))
	}
	return strings.Join(lines, "; ")
}
