package editor

import (
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestAReportIncludesTheLastWrite(t *testing.T) {
	b := newBench(t)
	s := b.open(b.sample("oldest"))
	before, err := s.View().Report(t.Context(), ReportOptions{})
	b.must(err)
	b.set(s, "hero.name", `"Robin"`)
	_, err = b.write(s, WriteOptions{Migrate: true})
	b.must(err)
	b.set(s, "hero.name", `"Heron"`)

	r, err := s.View().Report(t.Context(), ReportOptions{Redact: []doc.Path{doc.MustPath("hero.name")}})
	b.must(err)
	if r.Totals != before.Totals || r.Steps[0].Outcome != "written" || r.Written.Counts.Changed != before.Changes.Counts.Changed+1 || len(r.Edits.Listed) != 1 {
		t.Errorf("%s", r.Markdown())
	}
	for _, secret := range []string{"Wren", "wren@", "Robin", "Heron"} {
		if text := r.Markdown() + r.JSON(); strings.Contains(text, secret) {
			t.Errorf("%s is in\n%s", secret, text)
		}
	}

	b.must(s.Reload(t.Context(), false))
	if r, err = s.View().Report(t.Context(), ReportOptions{}); err != nil || r.Written != nil {
		t.Errorf("after a reload: %v, %+v", err, r)
	}
}
