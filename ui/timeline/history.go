package timeline

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/report"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/reportdialog"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

const chartHint = "Select a number below to chart both runs."

// chartSelected draws the value that is selected in the diff over all the snapshots.
func (t *timelineTab) chartSelected() {
	row, path := t.diff.Selected()
	if row == nil || !t.ready || row.Value().Opened().IsContainer() {
		return
	}
	options := batch.HistoryOptions{Path: path, Anchor: doc.Document{Root: t.diff.Root().After}}
	if !row.After.Exists() {
		options.Anchor.Root = t.diff.Root().Before
	}
	timeline := t.timeline
	marked := slices.Index(timeline.Snapshots, t.selected)
	read := func(ctx context.Context) ([]series.Series, error) { return timeline.History(ctx, options) }
	work.Start(t.charting, "Reading the snapshots", read, func(runs []series.Series, err error) {
		if err != nil {
			t.chart.Clear(shell.Explain(err))
			return
		}
		t.charted = path
		for i := range runs {
			runs[i].Name = t.names[i]
		}
		t.chart.Show([]look.Span{look.Place(path.String())}, runs, marked)
	})
}

// report shows the report of the two runs, with the chart that is on screen.
func (t *timelineTab) report() {
	timeline := t.timeline
	charted := t.charted
	makeReport := func(ctx context.Context, options report.Options, _ string) (reportdialog.Made, error) {
		runs, err := report.NewRuns(ctx, timeline, report.RunsOptions{Options: options, Chart: charted})
		return reportdialog.Made{Document: runs}, err
	}
	reportdialog.Open(t.Shell, reportdialog.Request{
		Title:     "Report on " + t.tab.Title,
		Suggested: filepath.Join(filepath.Dir(filepath.Clean(t.folders[0])), "runs-report"),
		Choices:   &t.reporting,
		Make:      makeReport,
	})
}
