package editor

import (
	"fmt"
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

func TestAReportIncludesEveryWrite(t *testing.T) {
	b := newBench(t)
	s := b.open(b.sample("oldest"))
	b.set(s, "account.email", `"only-in-the-first"`)
	b.set(s, "day", "88")
	_, err := b.write(s, WriteOptions{Migrate: true})
	b.must(err)
	b.set(s, "account.email", `"only-in-the-second"`)
	b.set(s, "day", "87")
	_, err = b.write(s, WriteOptions{})
	b.must(err)

	r := b.report(s)
	var days []string
	for _, c := range r.Written.Listed {
		if c.Path == "day" {
			days = append(days, fmt.Sprintf("%d: %s to %s", c.Write, c.Before, c.After))
		}
	}
	if got := strings.Join(days, ", "); got != "1: 87 to 88, 2: 88 to 87" {
		t.Errorf("got %s", got)
	}
	if len(r.Steps) != 5 || r.Steps[0].Outcome != "written" || len(r.Notes) == 0 || len(r.Edits.Listed) > 0 {
		t.Errorf("%s", r.Markdown())
	}
	b.wantNone(everyForm(r), "only-in", "wren@")
}
