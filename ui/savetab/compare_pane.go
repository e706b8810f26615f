package savetab

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// comparePane compares the save, with its edits, to another.
type comparePane struct {
	host          *pane.Host
	openSaves     func() []*editor.Save
	page, box     *fyne.Container
	empty         fyne.CanvasObject
	diff          *diffview.View
	with, take    *look.Button
	export, swap  *look.Button
	direction     *look.Label // of a patch
	search        *searchBar
	ignore        *look.Entry
	migrate       *look.Check
	hint, ahead   *look.Label
	aheadBox      *fyne.Container
	lane, opening *work.Lane

	source       *compareSource // nil until one is chosen
	other        *editor.Save   // nil while it cannot be read
	stale        bool           // the other's file may have changed since it was read
	fileVersion  int            // of this save, when stale was last brought up to date
	stopWatching context.CancelFunc
	reversed     bool // a patch leads from the other save to this one

	compared   comparisonKey
	comparison *editor.Comparison // nil while it is out of date
}

type comparisonKey struct {
	own, other *editor.View
	ignore     string
	migrate    bool
}

func newComparePane(host *pane.Host, openSaves func() []*editor.Save) *comparePane {
	runner := host.Runner
	c := &comparePane{
		host:      host,
		openSaves: openSaves,
		page:      container.NewStack(),
		diff:      diffview.New(runner),
		hint:      look.Line(),
		lane:      runner.Lane(),
		opening:   runner.Lane(),
	}
	c.empty = look.Empty(
		"Compare with another save",
		"See exactly where two saves differ, and take values from the other one. Neither file is changed by comparing.",
		look.Primary("Choose a file…", c.pick),
		look.Secondary("Choose a backup", func() { host.ShowPane(pane.Backups) }),
		look.Secondary("Compare with the disk", c.withDisk),
	)
	c.with = look.DropDownButton("Compare with", func() { host.DropDown(c.with, c.choices()...) })
	c.ignore = look.NewEntry("Paths to ignore, such as saved_at, log.#.time")
	c.ignore.OnChanged = func(string) { c.Update() }
	c.migrate = look.NewCheck("Migrate both first", false, func(bool) { c.Update() })
	c.take = look.Tool("Take the other's value", nil, c.takeSelected)
	c.export = look.Tool("Export patch…", nil, c.exportPatch)
	c.diff.Tree.OnSelect = func(tree.Node) { c.showSelection() }
	c.diff.Tree.OnMenu = func(tree.Node) []*fyne.MenuItem {
		_, path := c.diff.Selected()
		return host.Items(
			shell.Command{Label: "Take the other's value", Do: c.takeSelected, Enabled: c.canTake},
			shell.Command{
				Label:   "Ignore this path",
				Do:      func() { c.ignore.SetText(input.WithPath(c.ignore.Text, path.WithWildcards())) },
				Enabled: func() bool { return len(path) > 0 },
			},
			shell.Command{Label: "Show under Data", Do: func() { host.Reveal(path) }, Enabled: func() bool {
				return len(path) > 0
			}})
	}
	options := look.Strip(look.Grow(look.Row(8, c.with, c.ignore, c.migrate), c.ignore))
	c.direction = look.Line()
	c.swap = look.Tool("Swap", nil, c.swapDirection)
	c.search = newDiffSearch(host.Shell, c.diff, c.diff.Content)
	footer := look.Column(0,
		look.Rule(), look.Pad(10, 1, look.Lead(2, c.hint, c.take)),
		look.Rule(), look.Pad(10, 1, look.Lead(2, c.direction, c.swap, c.export)))
	c.ahead = look.Paragraph().AtMost(3)
	c.aheadBox = look.Strip(c.ahead)
	c.aheadBox.Hide()
	c.box = look.Grow(look.Column(0, options, c.aheadBox, c.search.box, footer), c.search.box)
	return c
}

func (c *comparePane) Content() fyne.CanvasObject { return c.page }

func (c *comparePane) Focus() {
	c.Update() // the other save may have been edited in its own tab
	if c.source != nil {
		look.Focus(c.diff.Tree)
	}
}

func (c *comparePane) Update() {
	if c.source == nil {
		look.Swap(c.page, c.empty)
		return
	}
	look.Swap(c.page, c.box)
	c.direction.Set(look.Faint("A patch turns"), look.Strong(c.patchFrom()),
		look.Faint("into"), look.Strong(c.patchTo()))
	c.noteOwnWrites()
	if c.stale && c.source.isFile() {
		c.readAgain()
	}
	if c.other == nil {
		return
	}
	look.Enable(c.migrate, c.host.View.Profile != nil)
	key := comparisonKey{
		own:     c.host.View,
		other:   c.other.View(),
		ignore:  c.ignore.Text,
		migrate: c.migrate.Checked && c.host.View.Profile != nil,
	}
	if key == c.compared {
		return
	}
	c.compared = key
	c.comparison = nil
	c.showSelection()
	work.Quick(c.lane, "Comparing", key.compare, c.show)
}

// namedComparison is a comparison, and what the values of each side are called.
type namedComparison struct {
	*editor.Comparison
	ownNames, otherNames *overview.Overview
}

func (key comparisonKey) compare(ctx context.Context) (namedComparison, error) {
	ignored, err := input.ParsePaths(key.ignore)
	if err != nil {
		return namedComparison{}, err
	}
	options := editor.CompareOptions{Ignore: ignored, Migrate: key.migrate}
	comparison, err := editor.Compare(ctx, key.own, key.other, options)
	if err != nil {
		return namedComparison{}, err
	}
	names := overview.Of(key.own)
	return namedComparison{
		Comparison: comparison,
		ownNames:   names.With(comparison.Before),
		otherNames: names.With(comparison.After),
	}, nil
}

func (c *comparePane) show(named namedComparison, err error) {
	comparison := named.Comparison
	title := []look.Span{look.Strong(c.host.View.Title), look.Faint("against"), look.Strong(c.source.name)}
	if err != nil {
		c.showAhead(new(editor.Comparison))
		c.diff.Clear(shell.Explain(err), title...)
		return
	}
	if comparison.HeaderDiffers() {
		title = append(title, look.Sign(look.Warn), look.Text("their header lines differ too").In(look.Warn))
	}
	c.showAhead(comparison)
	c.comparison = comparison
	c.diff.Update(&diffview.Subject{
		Root: comparison.Root, Title: title, Before: "This save", After: c.source.name, Sides: true,
		NamesBefore: named.ownNames, NamesAfter: named.otherNames,
	})
	c.showSelection()
}

// showAhead says which save could not be brought to the target, since none is migrated backwards.
func (c *comparePane) showAhead(comparison *editor.Comparison) {
	who := c.source.name + " is"
	if comparison.BeforeAhead && comparison.AfterAhead {
		who = "Both saves are"
	} else if comparison.BeforeAhead {
		who = "This save is"
	}
	c.ahead.Set(look.Text(who + " beyond the target, " + c.host.TargetName() +
		", so generations may differ. Choose a later target to compare like with like.").In(look.Warn))
	look.Show(c.aheadBox, comparison.BeforeAhead || comparison.AfterAhead)
	look.Arrange(c.box)
}

func (c *comparePane) canTake() bool {
	row, _ := c.diff.Selected()
	return c.comparison != nil && row != nil && row.Kind != diff.Same && c.host.View.CanEdit()
}

func (c *comparePane) showSelection() {
	look.Enable(c.take, c.canTake())
	look.Enable(c.export, c.comparison != nil)
	if row, path := c.diff.Selected(); row != nil {
		c.hint.Set(look.Place(path.String()).In(look.Muted))
	} else {
		c.hint.Set()
	}
	c.host.Update()
}

func (c *comparePane) takeSelected() {
	row, path := c.diff.Selected()
	if c.canTake() {
		took := "Took "
		if c.compared.migrate && c.host.View.Status == editor.StatusOld {
			took = "Migrated this save to " + c.host.TargetName() + ", and took "
		}
		c.host.Apply(c.comparison.Take(row), func() {
			c.host.Say(took + path.String() + " from " + c.source.name + ". Nothing is written until you save.")
		})
	}
}

func (c *comparePane) swapDirection() {
	c.reversed = !c.reversed
	c.Update()
}

func (c *comparePane) patchFrom() string { return c.sideName(c.reversed) }
func (c *comparePane) patchTo() string   { return c.sideName(!c.reversed) }

func (c *comparePane) sideName(other bool) string {
	switch {
	case !other:
		return "this save"
	case c.source.ownFile:
		return "the file on disk"
	}
	return c.source.name
}

func (c *comparePane) exportPatch() {
	host := c.host
	comparison := c.comparison
	reversed := c.reversed
	direction := "turns " + c.patchFrom() + " into " + c.patchTo()
	suggested := c.host.View.Sibling("", ".patch.json")
	host.PickDestination("Export a JSON Patch that "+direction, suggested, func(path string) {
		export := func(ctx context.Context) error {
			if reversed {
				return host.Workspace.ExportPatch(ctx, comparison.Reversed(), path)
			}
			return host.Workspace.ExportPatch(ctx, comparison, path)
		}
		work.Run(host.Runner.Lane(), "Exporting the patch", export, func(err error) {
			if !host.Fail("The patch was not written", err) {
				host.Say("Wrote a patch that " + direction + ": " + path)
			}
		})
	})
}

// noteOwnWrites marks the other save as stale once this tab has written or reloaded, since it may be the same file.
func (c *comparePane) noteOwnWrites() {
	if c.fileVersion != c.host.FileVersion {
		c.fileVersion = c.host.FileVersion
		c.stale = true
	}
}

func (c *comparePane) searchBar() *searchBar {
	if c.source == nil {
		return nil
	}
	return c.search
}
