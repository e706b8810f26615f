package folders

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/settings"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// activity is the one job that a folder's tab has under way.
type activity int

const (
	idle activity = iota
	reading
	migrating
	changing
	undoing
)

func (a activity) verb() string {
	return [...]string{reading: "Reading", migrating: "Migrating", changing: "Changing", undoing: "Restoring"}[a]
}

func (a activity) writes() bool { return a > reading }

// folderTab is the table of a folder's saves. All that it shows is derived from the first group of fields, in render.
type folderTab struct {
	folder           *batch.Folder // nil until the first scan ends
	err              error
	doing            activity
	outcome          look.Message
	outdated         bool            // the profiles changed since the scan
	unticked, opened map[string]bool // by path
	shown            []*batch.Row    // filtered and sorted
	values           []batch.Column  // that the rows have, besides what every row has
	hidden           map[string]bool // by a column's key
	visible          []column
	sortBy           string // a column's key; empty for the names
	descending       bool
	choices          batch.Choices

	Host
	path    string
	options store.Options
	tab     shell.Tab
	lane    *work.Lane
	cancel  context.CancelFunc

	banner         *look.Banner
	filter         *look.Entry
	target, change *look.Button
	targetBox      *fyne.Container
	table, details *tree.View
	ticks          *tickStrip
	detailsTitle   *look.Label
	open           *look.Button
	bar, layout    *fyne.Container
}

// Open lists every save in and below a folder, in a tab.
func (f *Folders) Open(path string, options store.Options) {
	if t := f.tabs[path]; t != nil {
		f.host.Show(&t.tab)
		return
	}
	t := &folderTab{
		Host:     f.host,
		path:     path,
		options:  options,
		lane:     f.host.Runner.Lane(),
		unticked: map[string]bool{},
		opened:   map[string]bool{},
		hidden:   map[string]bool{},
		banner:   look.NewSteadyBanner(),
	}
	t.buildTable()
	t.buildToolbar()
	t.details = findings.NewList(f.host.Runner, "")
	t.detailsTitle = look.Line()
	t.open = look.Tool("Open this save", theme.FolderOpenIcon(), t.openSelected)
	list := container.NewStack(t.table, container.NewBorder(nil, nil, t.ticks, nil))
	details := look.Above(look.Strip(look.Lead(4, t.detailsTitle, t.open)), t.details)
	t.layout = look.Above(look.Toolbar(t.bar), t.banner.Container, look.Split(true, &t.Settings.Folder, list, details))
	t.tab = shell.Tab{Title: filepath.Base(path) + "/", Path: path, Content: t.layout, ConfirmClose: t.confirmClose}
	t.tab.Resume = func() settings.Tab { return settings.NewTab(path, t.options) }
	t.tab.OnShown = func() {
		look.Focus(t.table)
		t.recheckOpened()
	}
	t.tab.OnClosed = func() {
		t.lane.Stop()
		delete(f.tabs, path)
	}
	f.tabs[path] = t
	t.showDetails()
	f.host.Open(&t.tab)
	t.scan()
}

// run does one job on the folder at a time. Cancel, in the banner or the status bar, keeps what was done.
func run[T any](t *folderTab, doing activity, job func(context.Context, batch.Job) (T, error), done func(T, error)) {
	if t.doing != idle {
		return
	}
	stopped, cancel := context.WithCancel(context.Background())
	t.doing = doing
	t.cancel = cancel
	t.outcome = look.Message{}
	base := batch.Job{Options: t.options, Columns: t.values}
	t.render()
	work.Start(t.lane, doing.verb()+" saves", func(ctx context.Context) (T, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(stopped, stop)()
		base.Progress = shell.Progress(ctx, doing.verb())
		return job(ctx, base)
	}, func(result T, err error) {
		cancel()
		t.doing = idle
		done(result, err)
		t.arrange()
	})
}

func (t *folderTab) scan() {
	t.outdated = t.outdated && t.doing != idle
	t.read(func(*batch.Job) {}, t.adopt)
}

// table is what a scan gives.
type table struct {
	folder  *batch.Folder
	choices batch.Choices
}

// read scans the folder, with a job that adjust may change off the UI thread.
func (t *folderTab) read(adjust func(*batch.Job), done func(table, error)) {
	run(t, reading, func(ctx context.Context, job batch.Job) (table, error) {
		adjust(&job)
		return t.readTable(ctx, job)
	}, done)
}

func (t *folderTab) readTable(ctx context.Context, job batch.Job) (table, error) {
	job.Depth = batch.DryRun
	folder, err := batch.Run(ctx, t.Workspace, []string{t.path}, job)
	if err != nil {
		return table{folder: folder}, err
	}
	choices, err := batch.ChoicesFor(ctx, t.Workspace, folder.Rows, job.Options)
	return table{folder: folder, choices: choices}, err
}

func (t *folderTab) adopt(read table, err error) {
	t.folder = read.folder
	t.choices = read.choices
	t.err = err
}

// isReady reports whether the table is whole and up to date, so that its saves may be written.
func (t *folderTab) isReady() bool { return t.doing == idle && t.err == nil && !t.outdated }

func (t *folderTab) rows() []*batch.Row {
	if t.folder == nil {
		return nil
	}
	return t.folder.Rows
}

func (t *folderTab) openSelected() {
	if r := rowOf(t.table.Selected()); r != nil {
		t.opened[r.Path] = true
		t.OpenSave(r.Path, t.options)
	}
}

func (t *folderTab) showDetails() {
	r := rowOf(t.table.Selected())
	look.Enable(t.open, r != nil)
	t.details.Placeholder = ""
	if r == nil {
		t.detailsTitle.Set()
		t.details.Clear()
		return
	}
	facts := slices.DeleteFunc([]string{r.Format, look.Bytes(r.Size), look.Date(r.Modified)}, func(s string) bool {
		return s == ""
	})
	if r.Steps > 0 {
		facts = append(facts, look.Count(r.Steps, "step")+" to "+r.Target)
	}
	t.detailsTitle.Set(look.Strong(r.Name), look.Faint(strings.Join(facts, " · ")))
	t.details.Placeholder = "No lossy notes and no problems."
	t.details.Clear()
	t.details.SetRows(tree.Numbered(detailsOf(r))...)
}

func (t *folderTab) render() {
	t.banner.Set(t.message())
	t.tab.Status = t.path
	if t.folder != nil {
		t.tab.Status = t.folder.Summary() + "  ·  " + t.path
	}
	t.renderToolbar()
	look.Arrange(t.layout)
	t.Update()
}

func profileOf(r *batch.Row) string { return r.Profile }

// distinct returns the values that the rows have, without the empty one.
func distinct(rows []*batch.Row, value func(*batch.Row) string) (values []string) {
	for _, r := range rows {
		if v := value(r); v != "" && !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	return values
}
