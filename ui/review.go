package ui

import (
	"slices"

	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
)

// review is the last look before a change: its diff, its notes and the problems in its result.
type review struct {
	title    string
	text     []string
	changes  changes
	notes    []note.Note // listed after those of the changes, which they do not explain
	risks    []note.Note // notes on the write itself, such as a hard link or an unproved checksum
	problems []note.Problem
	refusal  string // why it cannot go ahead
	consent  bool   // a note must be accepted first
	verb     string
	do       func(accepted bool)
	copy     func(accepted bool) // writes elsewhere; may be nil
}

func mustAccept(e note.Note) bool { return e.Confirm }

func (a *App) review(r review) {
	var spans []look.Span
	for _, text := range r.text {
		spans = append(spans, look.Text(text))
	}
	if r.refusal != "" {
		spans = []look.Span{look.Strong(r.refusal).In(look.Bad)}
	}
	var split float64
	view := newChangesView(a.Runner, &split)
	r.changes.title = []look.Span{look.Strong("Changes")}
	view.show(r.changes, func(*diffview.Subject) {})
	view.setFindings(slices.Concat(r.changes.effects, r.notes), r.problems)
	view.putFirst(riskRows(r.risks))
	split = max(0.85-0.08*float64(view.notes.Len()), 0.5) // few notes leave more room for the changes
	frame := look.Framed(look.On(look.Chrome, view.box))
	body := look.Grow(look.Column(10, look.Paragraph(spans...).AtMost(3), frame), frame)

	stop := func() {
		view.lane.Stop()
		view.diff.Clear("")
	}
	dialog := &look.Dialog{Title: r.title, Body: body, Large: true, OnCancel: stop}
	if r.copy != nil {
		dialog.Actions = []look.Action{look.Secondary("Save as a copy…", func() {
			stop()
			r.copy(dialog.Consented())
		})}
	}
	dialog.Actions = append(dialog.Actions, look.Primary(r.verb, func() {
		stop()
		r.do(dialog.Consented())
	}))
	if r.consent && r.refusal == "" {
		dialog.Consent = findings.Consent
	}
	dialog.Open(a.Canvas())
	if r.refusal != "" {
		dialog.Allow(false)
	}
}
