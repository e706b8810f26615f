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
)

func (a activity) verb() string {
	if a == migrating {
		return "Migrating"
	}
	return "Reading"
}

// folderTab is the table of a folder's saves. All that it shows is derived from the first group of fields, in render.
type folderTab struct {
	folder           *batch.Folder // nil until the first scan ends
	err              error
	doing            activity
	outcome          look.Message
	outdated         bool            // the profiles changed since the scan
	unticked, opened map[string]bool // by path
	shown            []*batch.Row    // filtered and sorted
	sortBy           int
	descending       bool

	Host
	path    string
	options store.Options
	tab     shell.Tab
	lane    *work.Lane
	cancel  context.CancelFunc

	banner         *look.Banner
	filter         *look.Entry
	target         *look.Button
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
		banner:   look.NewBanner(),
	}
	t.buildTable()
	t.filter = look.NewEntry("Filter by name, game or state")
	t.filter.OnChanged = func(string) { t.arrange() }
	t.target = look.DropDownButton("", t.chooseTarget)
	space := look.Line()
	t.bar = look.Row(4,
		look.Sized(230, 0, t.filter),
		look.Tool("Select all", nil, func() { t.tickAll(true) }),
		look.Tool("Select none", nil, func() { t.tickAll(false) }),
		look.Tool("Scan again", theme.ViewRefreshIcon(), t.scan),
		look.Tool("Compare with another run…", nil, func() { t.CompareRuns(path) }),
		space,
		look.Rigid(look.Faint("Target")),
		t.target,
	)
	look.Grow(t.bar, space)
	t.details = findings.NewList(f.host.Runner, "")
	t.detailsTitle = look.Line()
	t.open = look.Tool("Open this save", theme.FolderOpenIcon(), t.openSelected)
	table := container.NewStack(t.table, container.NewBorder(nil, nil, t.ticks, nil))
	details := look.Above(look.Strip(look.Lead(4, t.detailsTitle, t.open)), t.details)
	t.layout = look.Above(look.Toolbar(t.bar), t.banner.Container, look.Split(true, &t.Settings.Folder, table, details))
	t.tab = shell.Tab{Title: filepath.Base(path) + "/", Content: t.layout, ConfirmClose: t.confirmClose}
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

func (t *folderTab) buildTable() {
	var columns []tree.Column
	for _, c := range folderColumns {
		columns = append(columns, c.Column)
	}
	t.table = tree.NewList(t.Runner, columns...)
	t.ticks = newTickStrip(t.table)
	t.table.Gutter = true
	t.table.Decorate = func(n tree.Node, row tree.Row) tree.Row {
		if r := rowOf(n); t.isTicked(r) {
			row.Sign = look.Symbol("☑", look.Accent)
		} else if r.Migratable() {
			row.Sign = look.Symbol("☐", look.Muted)
		}
		return row
	}
	t.table.OnSelect = func(tree.Node) {
		t.showDetails()
		if t.ticks.tapping {
			t.toggle()
		}
	}
	t.table.OnActivate = func(tree.Node, int) {
		if t.ticks.tapping {
			t.toggle()
		} else {
			t.openSelected()
		}
	}
	t.table.OnKey = func(key fyne.KeyName, _ bool) bool {
		if key == fyne.KeySpace {
			t.toggle()
		}
		return key == fyne.KeySpace
	}
	t.table.OnHeader = func(column int) {
		t.descending = column == t.sortBy && !t.descending
		t.sortBy = column
		t.arrange()
	}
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
	options := t.options
	t.render()
	work.Start(t.lane, doing.verb()+" saves", func(ctx context.Context) (T, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(stopped, stop)()
		return job(ctx, batch.Job{Options: options, Progress: shell.Progress(ctx, doing.verb())})
	}, func(result T, err error) {
		cancel()
		t.doing = idle
		done(result, err)
		t.arrange()
	})
}

func (t *folderTab) scan() {
	t.outdated = t.outdated && t.doing != idle
	t.read(t.options.Password, func(f *batch.Folder, err error) {
		t.folder = f
		t.err = err
	})
}

func (t *folderTab) read(password string, done func(*batch.Folder, error)) {
	run(t, reading, func(ctx context.Context, job batch.Job) (*batch.Folder, error) {
		job.Depth = batch.DryRun
		job.Password = password
		return batch.Run(ctx, t.Workspace, []string{t.path}, job)
	}, done)
}

func (t *folderTab) rows() []*batch.Row {
	if t.folder == nil {
		return nil
	}
	return t.folder.Rows
}

// arrange filters and sorts the table.
func (t *folderTab) arrange() {
	wanted := strings.ToLower(strings.TrimSpace(t.filter.Text))
	t.shown = slices.DeleteFunc(slices.Clone(t.rows()), func(r *batch.Row) bool {
		return wanted != "" && !strings.Contains(strings.ToLower(r.Name+"\n"+r.Game+"\n"+string(r.Status)), wanted)
	})
	if t.sortBy > 0 { // they come in the order of their names
		slices.SortStableFunc(t.shown, folderColumns[t.sortBy].order)
	}
	arrow := " ↓"
	if t.descending {
		slices.Reverse(t.shown)
		arrow = " ↑"
	}
	nodes := make([]tree.Node, len(t.shown))
	for i, r := range t.shown {
		nodes[i] = &saveRow{tree.Item[*batch.Row]{ID: r.Path, Value: r}}
	}
	for i, c := range folderColumns {
		if i == t.sortBy {
			c.Title += arrow
		}
		t.table.SetTitle(i, c.Title)
	}
	t.table.Placeholder = ""
	if len(t.rows()) > 0 {
		t.table.Placeholder = "No save matches the filter."
	}
	t.table.SetRows(nodes...)
	if t.table.Selected() == nil {
		t.table.Mark(0)
	}
	t.showDetails()
	t.render()
}

func (t *folderTab) isTicked(r *batch.Row) bool { return r.Migratable() && !t.unticked[r.Path] }

// selection is the ticked rows. One that the filter hides is never migrated.
func (t *folderTab) selection() []*batch.Row {
	return slices.DeleteFunc(slices.Clone(t.shown), func(r *batch.Row) bool { return !t.isTicked(r) })
}

func (t *folderTab) toggle() {
	if r := rowOf(t.table.Selected()); r != nil && r.Migratable() {
		t.unticked[r.Path] = !t.unticked[r.Path]
		t.table.Refresh()
		t.render()
	}
}

func (t *folderTab) tickAll(on bool) {
	for _, r := range t.shown {
		t.unticked[r.Path] = !on
	}
	t.table.Refresh()
	t.render()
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
	if targets := distinct(t.rows(), func(r *batch.Row) string { return r.Target }); len(targets) == 1 {
		t.target.SetLabel(look.Capital(targets[0]), 140)
	} else {
		t.target.SetText("Each game's own")
	}
	look.Enable(t.target, t.doing == idle && (t.options.Target != "" || len(distinct(t.rows(), profileOf)) == 1))
	look.Arrange(t.bar)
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
