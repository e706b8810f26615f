package profiles

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/authoring"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// review shows a proposal, and installs it if the user agrees. next says what to do after that.
func (m *Manager) review(p *authoring.Proposal, title, verb, next string) {
	page := container.NewStack()
	diff := diffview.New(m.Runner)
	var pages []fyne.CanvasObject
	var titles []string
	add := func(title string, content fyne.CanvasObject) {
		pages = append(pages, content)
		titles = append(titles, title)
	}
	if p.Result.Root.Exists() {
		list := findings.NewList(m.Runner, "The two saves have the same shape.")
		list.SetRows(tree.Numbered(draftFindings(p))...)
		add("Rules", list)
		add("What is still different", diff.Content)
		work.Start(m.Runner.Lane(), "Comparing", func(context.Context) (*diffview.Subject, error) {
			return &diffview.Subject{
				Root: editor.Diff(p.Result, p.Newer, nil), Before: "With the draft", After: "Wanted",
				Title: []look.Span{look.Faint("Play between the saves shows here too. It is never made a rule.")},
			}, nil
		}, func(subject *diffview.Subject, _ error) { diff.Show(subject) })
	}
	if !p.Empty() {
		add(filepath.Base(p.Path), m.sourceView(p.Source))
	}
	bar := look.NewChoice(titles, func(i int) { look.Swap(page, pages[i]) })
	bar.OnSelect(0)

	frame := look.Framed(look.On(look.Chrome, look.Above(bar, page)))
	body := look.Grow(look.Column(10, look.Paragraph(introduction(p)...).AtMost(2), frame), frame)
	dialog := &look.Dialog{Title: title, Body: body, Large: true}
	if p.Empty() {
		dialog.Title = "There is no step to draft"
		dialog.Cancel = "Close"
		dialog.Open(m.Canvas())
		return
	}
	dialog.Actions = []look.Action{look.Primary(verb, func() { m.install(p, next) })}
	if p.Conflicts != nil {
		names := make([]string, len(p.Conflicts))
		for i, path := range p.Conflicts {
			names[i] = filepath.Base(path)
		}
		dialog.Consent, _ = look.Body.Fit("Replace my own "+display.Some(names, 3)+", keeping a backup", 800)
	}
	dialog.Open(m.Canvas())
}

func introduction(p *authoring.Proposal) (spans []look.Span) {
	where := "It is written to " + p.Path
	if !p.Empty() {
		if p.Extends {
			where = "It is added to " + p.Path + ", which is backed up first"
		}
		if p.Fixture.Save != "" {
			where += ". A copy of the older save goes beside it, as its fixture"
		} else if n := len(p.Files()) - 1; n > 0 {
			where += ", with " + look.Count(n, "data file")
		}
		spans = append(spans, look.Text(where+". No save is changed."))
	}
	for _, remark := range p.Remarks {
		spans = append(spans, look.Text(remark))
	}
	return spans
}

// draftFindings lists first what the draft leaves unexplained, then its rules.
func draftFindings(p *authoring.Proposal) (rows []tree.Row) {
	play := 0
	for _, d := range p.Unexplained {
		if d.Play {
			play += d.Count
		} else {
			rows = append(
				rows,
				findings.Remark(
					look.Bad,
					"No rule makes this change. See it under What is still different, and write its rule in "+
						"the profile.",
					look.Strong("Not explained").In(look.Bad),
					look.Place(d.Path.String()),
					look.Faint(fmt.Sprint("· ", d.Kind, " · ", look.Count(d.Count, "value"))),
				),
			)
		}
	}
	rules := func(rules []author.Rule) {
		for _, rule := range rules {
			call := look.Code(strings.Join(strings.Fields(rule.String()), " "))
			if strings.HasPrefix(rule.Why, author.ToDo) {
				rows = append(
					rows,
					findings.Remark(
						look.Warn,
						"A guess. It stays flagged in every migration; write its reason in the profile.",
						call,
					),
				)
			} else {
				rows = append(rows, findings.Remark(look.Good, "", call))
			}
		}
	}
	for _, step := range p.Steps {
		rows = append(
			rows,
			findings.Remark(
				look.Plain,
				"",
				look.Strong(fmt.Sprint(step.Domain, " ", step.From, " → ", step.To)),
				look.Faint(look.Count(len(step.Rules), "rule")),
			),
		)
		rules(step.Rules)
	}
	if p.Steps == nil {
		rules(p.Rules)
	}
	if play > 0 {
		rows = append(
			rows,
			findings.Remark(
				look.Plain, "", look.Faint("Taken for ordinary play, and left out: "+look.Count(play, "value")+"."),
			),
		)
	}
	return rows
}

func (m *Manager) sourceView(source string) *tree.View {
	list := tree.NewList(m.Runner, tree.Column{Width: 56, Right: true}, tree.Column{Weight: 1})
	var rows []tree.Row
	for line := range strings.Lines(source) {
		number := strconv.Itoa(len(rows) + 1)
		row := tree.Row{
			Cells: []tree.Cell{{look.Code(number).In(look.Muted)}, {look.Code(strings.TrimRight(line, "\r\n"))}},
		}
		if strings.Contains(line, author.ToDo) {
			row.Tint = look.Warn
		}
		rows = append(rows, row)
	}
	list.SetRows(tree.Numbered(rows)...)
	return list
}

func (m *Manager) install(p *authoring.Proposal, next string) {
	work.Run(m.Runner.Lane(), "Writing the profile", func(ctx context.Context) error {
		_, err := authoring.Install(ctx, m.Workspace, p, p.Conflicts != nil)
		return err
	}, func(err error) {
		if !m.Fail("The profile was not written", err) {
			m.ReloadProfiles()
			look.Tell(m.Canvas(), "The profile "+p.Name+" is ready", next+" Its file is "+p.Path+
				". Edit it in any text editor, and it reloads by itself.",
				look.Secondary("Show in folder", m.ShowProfileFolder))
		}
	})
}
