// Package timeline is the tab that shows where two runs of snapshots diverge.
package timeline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/settings"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/chart"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/reportdialog"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// Host is what a timeline needs of the rest of the window.
type Host struct {
	*shell.Shell
	Workspace *editor.Workspace
}

// timelineTab is two runs of snapshots, with the diff of the selected pair.
type timelineTab struct {
	Host
	folders, names [2]string
	options        batch.TimelineOptions
	timeline       *batch.Timeline
	selected       *batch.Snapshot // the one in the diff
	ready          bool            // its diff has arrived
	wanted         string          // the path to reveal when it does
	charted        doc.Path        // the value in the chart
	resumeAt       string          // the snapshot to select once they are compared, if not the first that differs
	reporting      reportdialog.Choices

	tab              shell.Tab
	loading, diffing *work.Lane
	charting         *work.Lane
	chart            *chart.Chart
	reportButton     *look.Button
	banner           *look.Banner
	list             *tree.View
	diff             *diffview.View
	ignore           *look.Entry
	layout           *fyne.Container
}

// AskRuns asks for two folders of snapshots, of which folder may be the first, and shows where they diverge.
// It is a form, since not every platform's folder picker can say which of the two it asks for.
func AskRuns(host Host, folder string) {
	a := look.NewEntry("Such as the one played straight through")
	b := look.NewEntry("Such as the one reloaded midway")
	a.SetText(folder)
	dialog := &look.Dialog{
		Title: "Find where two runs diverge",
		Width: 680,
		Focus: look.FirstEmpty(a, b),
		Body: look.Column(10,
			look.Paragraph(look.Text(
				"Choose two folders of snapshots of one campaign. Saves with the same name are compared, in the "+
					"order of their names.",
			)),
			look.PathField("First run", a, host.PickFolder), look.PathField("Second run", b, host.PickFolder)),
	}
	dialog.Actions = []look.Action{look.Primary("Compare", func() {
		Resume(host, settings.Tab{Path: a.Path(), Other: b.Path()})
	})}
	dialog.Open(host.Canvas())
	changed := func(string) {
		look.Enable(dialog.Primary, a.Path() != "" && b.Path() != "")
	}
	a.OnChanged = changed
	b.OnChanged = changed
	dialog.SubmitOnEnter()
	changed("")
}

// Resume opens the tab of two runs as a point describes it.
func Resume(host Host, point settings.Tab) {
	a, b := disk.Resolve(point.Path), disk.Resolve(point.Other)
	t := &timelineTab{
		Host:    host,
		folders: [2]string{a, b},
		names:   [2]string{filepath.Base(a), filepath.Base(b)},
		loading: host.Runner.Lane(),
		diffing: host.Runner.Lane(),
		banner:  look.NewBanner(),
		diff:    diffview.New(host.Runner),

		charting: host.Runner.Lane(),
		chart:    chart.New(chartHint),
		resumeAt: point.Selected,
	}
	t.options.Migrate = point.Migrate
	t.diff.Tree.OnSelect = func(tree.Node) { t.chartSelected() }
	if t.names[0] == t.names[1] {
		t.names = [2]string{"A", "B"}
	}
	t.list = tree.NewList(host.Runner,
		tree.Column{Title: "Snapshot", Weight: 18},
		tree.Column{Title: "Changes", Weight: 27},
		tree.Column{Title: "Lists far apart", Weight: 17},
		tree.Column{Title: "Top-level keys that differ", Weight: 38},
	)
	t.list.Gutter = true
	t.list.OnSelect = func(n tree.Node) {
		s, _ := tree.ValueOf[*batch.Snapshot](n)
		t.show(s)
	}
	t.ignore = look.NewEntry("Paths to ignore, such as saved_at, rng.*")
	t.ignore.Text = point.Ignore
	t.ignore.OnSubmitted = func(string) { t.load() }
	both := look.NewCheck("Migrate both first", point.Migrate, func(on bool) {
		t.options.Migrate = on
		t.load()
	})
	t.reportButton = look.Tool("Report", theme.FileTextIcon(), t.report)
	bar := look.Lead(8, t.ignore, both, look.Tool("Compare again", nil, t.load), t.reportButton)
	above := look.Split(false, new(0.68), t.list, t.chart.Content)
	t.layout = look.Above(
		look.Toolbar(bar), t.banner.Container, look.Split(true, &host.Settings.Timeline, above, t.diff.Content),
	)
	t.tab = shell.Tab{
		Title:   filepath.Base(a) + " and " + filepath.Base(b),
		Content: t.layout,
		Status:  a + "  and  " + b,
		OnShown: func() { look.Focus(t.list) },
		Resume:  t.resumePoint,
	}
	t.tab.OnClosed = func() {
		t.loading.Stop()
		t.charting.Stop()
		t.show(nil)
	}
	host.Open(&t.tab)
	t.load()
}

func (t *timelineTab) resumePoint() settings.Tab {
	point := settings.Tab{
		Path:     t.folders[0],
		Other:    t.folders[1],
		Ignore:   t.ignore.Text,
		Migrate:  t.options.Migrate,
		Selected: t.resumeAt,
	}
	if t.selected != nil {
		point.Selected = t.selected.Name
	}
	return point
}

func (t *timelineTab) say(m look.Message) {
	t.banner.Set(m)
	look.Arrange(t.layout)
}

func (t *timelineTab) load() {
	t.charting.Stop()
	t.charted = nil
	t.chart.Clear(chartHint)
	look.Enable(t.reportButton, false)
	var err error
	t.options.Ignore, err = input.ParsePaths(t.ignore.Text)
	if err != nil {
		t.say(look.Message{Tone: look.Bad, Title: "Those paths cannot be read", Text: shell.Explain(err)})
		return
	}
	t.say(look.Message{
		Tone:  look.Accent,
		Title: "Comparing the snapshots…",
		Text:  "They are paired by name. Nothing is written.",
	})
	options := t.options
	work.Start(t.loading, "Comparing snapshots", func(ctx context.Context) (*batch.Timeline, error) {
		options.Progress = shell.Progress(ctx, "Comparing")
		return batch.NewTimeline(ctx, t.Workspace, t.folders[0], t.folders[1], options)
	}, func(timeline *batch.Timeline, err error) {
		t.list.Clear()
		t.show(nil)
		if err != nil {
			t.say(look.Message{
				Tone:    look.Bad,
				Title:   "The runs were not compared",
				Text:    shell.Explain(err),
				Actions: []look.Action{look.Primary("Compare again", t.load)},
			})
			return
		}
		t.timeline = timeline
		t.list.SetRows(t.rows()...)
		t.say(t.verdict())
		look.Enable(t.reportButton, true)
		t.goToStart()
	})
}

// goToStart selects the snapshot that the user was at, or else the first difference, which fills the chart.
func (t *timelineTab) goToStart() {
	snapshots := t.timeline.Snapshots
	at := slices.IndexFunc(snapshots, func(s *batch.Snapshot) bool { return s.Name == t.resumeAt })
	t.resumeAt = ""
	start := cmp.Or(t.timeline.FirstDivergence(), snapshots[0])
	if at >= 0 {
		start = snapshots[at]
	}
	if start.First == nil {
		t.goTo(start, "")
		return
	}
	t.goTo(start, start.First.Path)
}

func (t *timelineTab) rows() (rows []tree.Node) {
	first := t.timeline.FirstDivergence()
	for _, s := range t.timeline.Snapshots {
		row := tree.Row{Sign: look.Sign(look.Good), Cells: []tree.Cell{{look.Text(s.Name)}, {look.Faint("the same")}}}
		if s.Failure != nil {
			row.Sign = look.Sign(look.Bad)
			row.Cells[1] = tree.Cell{look.Text("not compared").In(look.Bad)}
		} else if s.Differs {
			var lists tree.Cell
			for _, list := range s.Resized {
				lists = append(lists, look.Strong(list.String()).In(look.Bad))
			}
			row.Sign = look.Sign(look.Warn)
			row.Cells = []tree.Cell{
				row.Cells[0], diffview.Tally(s.Counts), lists, {look.Code(display.Some(s.Keys, 20))},
			}
		}
		if s == first {
			row.Tint = look.Warn
			row.Cells[0] = tree.Cell{look.Strong(s.Name), look.Text("first").In(look.Warn)}
		}
		rows = append(rows, &tree.Item[*batch.Snapshot]{ID: s.Name, Value: s, Shown: row})
	}
	for side, names := range [][]string{t.timeline.OnlyA, t.timeline.OnlyB} {
		for _, name := range names {
			rows = append(
				rows,
				&tree.Item[*batch.Snapshot]{
					ID:    name,
					Shown: tree.Row{Cells: []tree.Cell{{look.Faint(name)}, {look.Faint("only in " + t.names[side])}}},
				},
			)
		}
	}
	slices.SortStableFunc(rows, func(a, b tree.Node) int { return display.NaturalOrder(a.Key(), b.Key()) })
	return rows
}

func (t *timelineTab) verdict() look.Message {
	m := look.Message{Tone: look.Good, Title: "The runs do not diverge"}
	var text []string
	if first := t.timeline.FirstDivergence(); first == nil {
		text = []string{"Every pair of snapshots that was compared is the same."}
	} else {
		d := first.First
		m.Tone = look.Warn
		m.Title = fmt.Sprintf("The runs first diverge in %s, at %s", first.Name, look.Place(d.Path).Text)
		text = []string{fmt.Sprintf(
			"It is %s in %s, and %s in %s.", cmp.Or(d.A, "missing"), t.names[0], cmp.Or(d.B, "missing"), t.names[1],
		)}
		if len(first.Resized) > 0 {
			list := first.Resized[0]
			text = append(
				text,
				fmt.Sprintf(
					"The list %s has %s in %s, but %s in %s.",
					list.Path,
					look.Count(list.A, "item"),
					t.names[0],
					look.Number(list.B),
					t.names[1],
				),
			)
			label, _ := look.Bold.Fit("Show "+list.Path, 160)
			m.Actions = append(m.Actions, look.Secondary(label, func() { t.goTo(first, list.Path) }))
		}
		m.Actions = append(m.Actions, look.Primary("Show the first difference", func() { t.goTo(first, d.Path) }))
	}
	if doubt := t.timeline.Doubt(); doubt != "" {
		m.Tone = look.Warn
		text = append(text, doubt+" could not be compared, so they may have diverged there.")
	}
	if n := len(t.timeline.OnlyA) + len(t.timeline.OnlyB); n > 0 {
		text = append(text, "Unpaired: "+look.Count(n, "snapshot")+".")
	}
	m.Text = strings.Join(text, " ")
	return m
}

// goTo selects a snapshot, and a path in its diff.
func (t *timelineTab) goTo(s *batch.Snapshot, path string) {
	for row := range t.list.Len() {
		if t.list.Node(row).Key() == s.Name {
			t.list.Select(row)
		}
	}
	t.wanted = path
	t.reveal()
}

func (t *timelineTab) reveal() {
	if path, err := doc.ParsePath(t.wanted); t.ready && t.wanted != "" && err == nil {
		t.wanted = ""
		t.diff.Reveal(path)
	}
}

func (t *timelineTab) show(s *batch.Snapshot) {
	if s == t.selected && s != nil {
		return
	}
	t.diffing.Stop()
	t.selected = s
	t.ready = false
	t.wanted = ""
	if s == nil {
		t.diff.Clear("Select a snapshot that both runs have.")
		return
	}
	t.diff.Clear("Comparing…", look.Strong(s.Name))
	timeline := t.timeline
	compare := func(ctx context.Context) (*editor.Comparison, error) { return timeline.Compare(ctx, s) }
	work.Start(t.diffing, "Comparing "+s.Name, compare, func(c *editor.Comparison, err error) {
		if err != nil {
			t.diff.Clear(shell.Explain(err), look.Strong(s.Name))
			return
		}
		t.diff.Show(&diffview.Subject{
			Root:   c.Root,
			Title:  []look.Span{look.Strong(s.Name)},
			Before: t.names[0],
			After:  t.names[1],
		})
		t.ready = true
		t.reveal()
	})
}
