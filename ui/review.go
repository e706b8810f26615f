package ui

import (
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
)

// review is the last look before a change: its diff, its notes and the problems in its result.
type review struct {
	title    string
	text     []string
	changes  changes
	problems []migrate.Problem
	refusal  string // why it cannot go ahead
	consent  bool   // a note must be accepted first
	verb     string
	do       func(accepted bool)
	copy     func(accepted bool) // writes elsewhere; may be nil
}

const consentLabel = "I have read the notes that must be accepted, and accept that loss"

func mustAccept(e migrate.Effect) bool { return e.Confirm }

func (a *App) review(r review) {
	var spans []look.Span
	for _, text := range r.text {
		spans = append(spans, look.Text(text))
	}
	if r.refusal != "" {
		spans = []look.Span{look.Strong(r.refusal).In(look.Bad)}
	}
	split := 0.5
	view := newChangesView(a.Runner, &split)
	r.changes.title = []look.Span{look.Strong("Changes")}
	view.show(r.changes, func(*diffview.Subject) {})
	view.setFindings(r.changes.effects, r.problems)
	frame := look.Framed(look.On(look.Chrome, view.box))
	body := look.Grow(look.Column(10, look.Paragraph(spans...).AtMost(3), frame), frame)

	accepted := false
	stop := func() { view.lane.Stop(); view.diff.Clear("") }
	dialog := &look.Dialog{Title: r.title, Body: body, Width: 920, Height: 640, OnCancel: stop}
	if r.copy != nil {
		dialog.Actions = []look.Action{secondary("Save as a copy…", func() { stop(); r.copy(accepted) })}
	}
	dialog.Actions = append(dialog.Actions, primary(r.verb, func() { stop(); r.do(accepted) }))
	if r.consent && r.refusal == "" {
		consent := look.NewCheck(consentLabel, false, func(on bool) {
			accepted = on
			dialog.Allow(on)
		})
		body.Add(consent)
		dialog.Focus = consent
	}
	dialog.Open(a.Canvas())
	dialog.Allow(!r.consent && r.refusal == "")
}

// setFindings lists problems along with the notes: first those that block, last the others.
func (c *changesView) setFindings(effects []migrate.Effect, problems []migrate.Problem) {
	var first, last []tree.Node
	for i, row := range problemRows(problems[:min(len(problems), mostProblems)]) {
		if problems[i].Blocks {
			first = append(first, row)
		} else {
			last = append(last, row)
		}
	}
	c.setNotes(slices.Concat(first, noteRows(effects), last))
}
