// Package reportdialog shows a report as it will leave the machine, and lets the user add to it and mask more of it.
package reportdialog

import (
	"cmp"
	"context"
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/report"
	"github.com/savewright/savewright/editor/ticket"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

var forms = []struct {
	report.Form
	name, copy string
}{
	{Form: report.AsMarkdown, name: "Markdown", copy: "Copy as Markdown"},
	{Form: report.AsNote, name: "Short note", copy: "Copy the note"},
	{Form: report.AsHTML, name: "Web page", copy: "Copy as HTML"},
	{Form: report.AsJSON, name: "JSON", copy: "Copy as JSON"},
}

// Choices are what the user has typed and chosen. A tab keeps them from one report to the next.
type Choices struct {
	Masked string // paths
	Ticket report.Ticket

	form int
}

// Made is a report, and what the user should know about it.
type Made struct {
	report.Document
	Remark string
}

// Request is what to report on.
type Request struct {
	Title     string
	Suggested string     // the path of the report's file, without an extension
	Private   []doc.Path // that the profile masks
	Choices   *Choices
	// Make runs off the UI thread.
	Make func(ctx context.Context, options report.Options, ticket string) (Made, error)
	// CopyPath is the suggested path of a redacted copy. If it is set, Make must give a *report.Report.
	CopyPath string
	// KeepTicket, if set, is called once a ticket number is settled: the report is copied or saved, or closed.
	KeepTicket func(number string)
}

type dialog struct {
	*look.Dialog
	Request
	window  *shell.Shell
	private *look.Check
	number  *look.Entry
	text    *tree.View
	outcome *look.Label
	buttons []*look.Button
	lane    *work.Lane

	made  Made   // empty while it is being made
	shown string // in the chosen form
}

// Open shows the dialog.
func Open(window *shell.Shell, request Request) {
	d := &dialog{
		Request: request,
		window:  window,
		outcome: look.Line(),
		lane:    window.Runner.Lane(),
		text:    tree.NewList(window.Runner, tree.Column{Weight: 1}),
	}
	d.text.Placeholder = "Making the report…"
	d.private = look.NewCheck(privateLabel(request.Private), true, func(bool) { d.prepare() })
	frame := look.Framed(d.text)
	body := look.Column(8, d.private, d.maskRow(), d.ticketRow(), d.formRow(), frame, d.outcome)
	d.Dialog = &look.Dialog{
		Title:   request.Title,
		Body:    look.Grow(body, frame),
		Large:   true,
		Cancel:  "Close",
		Stay:    true,
		Actions: []look.Action{look.Primary(forms[0].copy, d.copy)},
		OnCancel: func() {
			d.lane.Stop()
			d.keepTicket()
		},
	}
	d.Dialog.Open(window.Canvas())
	d.buttons = append(d.buttons, d.Primary)
	d.prepare()
}

func privateLabel(private []doc.Path) string {
	listed := ""
	for _, path := range private {
		listed = input.WithPath(listed, path)
	}
	label := "Mask e-mail addresses, Steam ids and home folders"
	if listed != "" {
		label += ", and what the profile marks as private: " + listed
	}
	label, _ = look.Body.Fit(label, 820)
	return label
}

func (d *dialog) maskRow() *fyne.Container {
	masked := look.NewEntry(
		"Paths, such as hero.name, party.#.email. Or right-click a row under Data and choose Mask in reports.",
	)
	masked.Text = d.Choices.Masked
	masked.OnChanged = func(text string) {
		d.Choices.Masked = text
		d.prepare()
	}
	return look.Grow(look.Row(8, look.Rigid(look.Text("Mask these values")), masked), masked)
}

func (d *dialog) ticketRow() *fyne.Container {
	d.number = look.NewEntry("Such as 4821")
	d.number.Text = d.Choices.Ticket.Number
	d.number.OnChanged = func(string) { d.prepare() }
	words := look.NewEntry("What you found or did. It goes first, as you type it.")
	words.Text = d.Choices.Ticket.Text
	words.OnChanged = func(text string) {
		d.Choices.Ticket.Text = text
		d.show()
	}
	number := look.Sized(120, 0, d.number)
	row := look.Row(8, look.Rigid(look.Text("Ticket")), number, look.Rigid(look.Text("Your words")), words)
	return look.Grow(row, words)
}

func (d *dialog) formRow() *fyne.Container {
	var names []string
	for _, form := range forms {
		names = append(names, form.name)
	}
	choice := look.NewChoice(names, func(i int) {
		d.Choices.form = i
		d.show()
	})
	choice.Selected = d.Choices.form
	d.buttons = []*look.Button{look.NewButton("Save report…", nil, d.saveReport)}
	if d.CopyPath != "" {
		d.buttons = append(d.buttons, look.NewButton("Save a redacted copy of the save…", nil, d.saveCopy))
	}
	space := look.Line()
	row := look.Row(6, choice, space)
	for _, button := range d.buttons {
		row.Add(button)
	}
	return look.Grow(row, space)
}

func (d *dialog) set(made Made) {
	d.made = made
	for _, b := range d.buttons {
		look.Enable(b, made.Document != nil)
	}
}

func (d *dialog) say(tone look.Tone, text string) {
	d.outcome.Set(look.Sign(tone), look.Text(text).In(tone))
}

func (d *dialog) prepare() {
	d.set(Made{})
	paths, pathsErr := input.ParsePaths(d.Choices.Masked)
	number, numberErr := ticket.Parse(d.number.Text)
	if err := cmp.Or(pathsErr, numberErr); err != nil {
		d.lane.Stop()
		d.say(look.Bad, shell.Explain(err))
		return
	}
	d.Choices.Ticket.Number = number
	options := report.Options{Redact: paths, KeepPrivate: !d.private.Checked}
	job := func(ctx context.Context) (Made, error) { return d.Make(ctx, options, number) }
	work.Quick(d.lane, "Making the report", job, func(made Made, err error) {
		if err != nil {
			d.say(look.Bad, shell.Explain(err))
			return
		}
		d.set(made)
		d.show()
	})
}

// show wraps long lines, since all that leaves the machine must be there to read.
func (d *dialog) show() {
	form := forms[d.Choices.form]
	d.Primary.SetText(form.copy)
	d.Dialog.Refresh()
	if d.made.Document == nil {
		return
	}
	d.shown = form.Text(d.document())
	const margins = 32
	var rows []tree.Row
	for _, line := range look.Mono.Wrap(d.shown, d.text.Size().Width-margins, math.MaxInt) {
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Code(line)}}})
	}
	d.text.SetRows(tree.Numbered(rows)...)
	if d.made.Remark != "" {
		d.say(look.Warn, d.made.Remark)
	} else {
		d.outcome.Set(look.Faint("This is what the report will say. The save itself is not changed."))
	}
}

func (d *dialog) document() report.Document { return d.made.WithTicket(d.Choices.Ticket) }

func (d *dialog) keepTicket() {
	if d.KeepTicket != nil {
		d.KeepTicket(d.Choices.Ticket.Number)
	}
}

func (d *dialog) copy() {
	d.window.Copy("Copied the report.", d.shown)
	d.say(look.Good, "Copied. Paste it into the ticket.")
	d.keepTicket()
}

func (d *dialog) saveReport() {
	d.export("Save the report", d.Suggested+string(forms[d.Choices.form].Form), d.document().Write, nil)
}

func (d *dialog) saveCopy() {
	r := d.made.Document.(*report.Report)
	d.export("Save a redacted copy", d.CopyPath, r.WriteCopy, r.CopyWarnings())
}

func (d *dialog) export(title, suggested string, write func(context.Context, string) error, warnings []string) {
	d.window.PickDestination(title, suggested, func(path string) {
		job := func(ctx context.Context) error { return write(ctx, path) }
		work.Run(d.window.Runner.Lane(), "Writing", job, func(err error) {
			if d.window.Fail("Nothing was written", err) {
				return
			}
			d.say(look.Good, "Wrote "+path)
			d.keepTicket()
			if len(warnings) > 0 {
				const title = "The copy was written, with warnings that the save does not have"
				look.Tell(d.window.Canvas(), title, strings.Join(warnings, "\n"))
			}
		})
	})
}
