package savetab

import (
	"context"
	"math"
	"strings"

	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/report"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

var (
	reportForms      = []string{"Web page", "Markdown", "JSON"}
	reportExtensions = []string{".html", ".md", ".json"}
)

// reportDialog shows a report as it will leave the machine, and lets the user mask more of it.
type reportDialog struct {
	*look.Dialog
	host    *pane.Host
	private *look.Check
	masked  *look.Entry
	form    *look.Choice
	text    *tree.View
	outcome *look.Label
	lane    *work.Lane

	report   *report.Report // nil while it is being made
	markdown string
	buttons  []*look.Button
}

// maskInReports adds a path, for every item of its lists, to what this save's reports mask.
func (t *Tab) maskInReports(path doc.Path) {
	t.masked = withPath(t.masked, path.General())
	t.window.Say(path.General().String() + " will be masked in reports and redacted copies.")
}

func withPath(list string, path doc.Path) string {
	return strings.TrimPrefix(list+", "+path.String(), ", ")
}

// Report shows the report for a ticket.
func (t *Tab) Report() {
	t.keepEdits()
	d := &reportDialog{
		host:    t.host,
		outcome: look.Line(),
		lane:    t.window.Runner.Lane(),
		text:    tree.NewList(t.window.Runner, tree.Column{Weight: 1}),
	}
	private := ""
	for _, path := range t.View.PrivatePaths() {
		private = withPath(private, path)
	}
	label := "Mask e-mail addresses, Steam ids and home folders"
	if private != "" {
		label += ", and what the profile marks as private: " + private
	}
	label, _ = look.Body.Fit(label, 820)
	d.private = look.NewCheck(label, true, func(bool) { d.prepare() })
	d.masked = look.NewEntry(
		"Paths, such as hero.name, party.#.email. Or right-click a row under Data and choose Mask in reports.",
	)
	d.masked.Text = t.masked
	d.masked.OnChanged = func(text string) {
		t.masked = text
		d.prepare()
	}
	d.form = look.NewChoice(reportForms, nil)
	d.buttons = []*look.Button{
		look.NewButton("Save report…", nil, d.saveReport),
		look.NewButton("Save a redacted copy of the save…", nil, d.saveCopy),
	}
	frame := look.Framed(d.text)
	space := look.Line()
	body := look.Grow(look.Column(8,
		d.private, look.Grow(look.Row(8, look.Rigid(look.Text("Mask these values")), d.masked), d.masked), frame,
		look.Grow(look.Row(6, d.form, d.buttons[0], space, d.buttons[1]), space), d.outcome), frame)
	d.Dialog = &look.Dialog{
		Title: "Report on " + t.View.Title, Body: body, Large: true, Cancel: "Close", Stay: true, OnCancel: d.lane.Stop,
		Actions: []look.Action{look.Primary("Copy as Markdown", d.copy)},
	}
	d.Open(t.window.Canvas())
	d.buttons = append(d.buttons, d.Primary)
	d.prepare()
}

func (d *reportDialog) set(report *report.Report) {
	d.report = report
	for _, b := range d.buttons {
		look.Enable(b, report != nil)
	}
}

func (d *reportDialog) say(tone look.Tone, text string) {
	d.outcome.Set(look.Sign(tone), look.Text(text).In(tone))
}

func (d *reportDialog) prepare() {
	d.set(nil)
	d.text.Placeholder = "Making the report…"
	save := d.host.Save
	masked := d.masked.Text
	keep := !d.private.Checked
	var markdown string
	work.Quick(d.lane, "Making the report", func(ctx context.Context) (*report.Report, error) {
		paths, err := input.ParsePaths(masked)
		if err != nil {
			return nil, err
		}
		report, err := report.New(ctx, save.View(), report.Options{Redact: paths, KeepPrivate: keep})
		if err == nil {
			markdown = report.Markdown()
		}
		return report, err
	}, func(report *report.Report, err error) {
		if err != nil {
			d.say(look.Bad, shell.Explain(err))
			return
		}
		d.markdown = markdown
		d.showText()
		d.set(report)
		d.outcome.Set(look.Faint("This is what the report will say. The save itself is not changed."))
	})
}

// showText wraps long lines, since all that leaves the machine must be there to read.
func (d *reportDialog) showText() {
	const margins = 32
	var rows []tree.Row
	for _, line := range look.Mono.Wrap(d.markdown, d.text.Size().Width-margins, math.MaxInt) {
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Code(line)}}})
	}
	d.text.SetRows(tree.Numbered(rows)...)
}

func (d *reportDialog) copy() {
	d.host.Copy("Copied the report.", d.markdown)
	d.say(look.Good, "Copied. Paste it into the ticket.")
}

func (d *reportDialog) saveReport() {
	d.export("Save the report", d.host.View.Sibling("-report", reportExtensions[d.form.Selected]), d.report.Write, nil)
}

func (d *reportDialog) saveCopy() {
	d.export("Save a redacted copy", d.host.View.Sibling("-redacted", ""), d.report.WriteCopy, d.report.CopyWarnings())
}

func (d *reportDialog) export(title, suggested string, write func(context.Context, string) error, warnings []string) {
	d.host.PickDestination(title, suggested, func(path string) {
		work.Run(
			d.host.Runner.Lane(),
			"Writing",
			func(ctx context.Context) error { return write(ctx, path) },
			func(err error) {
				if d.host.Fail("Nothing was written", err) {
					return
				}
				d.say(look.Good, "Wrote "+path)
				if len(warnings) > 0 {
					look.Tell(
						d.host.Canvas(),
						"The copy was written, with warnings that the save does not have",
						strings.Join(warnings, "\n"),
					)
				}
			},
		)
	})
}
