package ui

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// comparePane compares the save, with its edits, to another.
type comparePane struct {
	tab           *saveTab
	page, box     *fyne.Container
	empty         fyne.CanvasObject
	diff          *diffview.View
	with, take    *look.Button
	export        *look.Button
	ignore        *look.Entry
	migrate       *look.Check
	hint, ahead   *look.Label
	aheadBox      *fyne.Container
	lane, opening *work.Lane

	other      *editor.Save
	otherName  string
	compared   comparisonKey
	comparison *editor.Comparison // nil while it is out of date
}

type comparisonKey struct {
	own, other *editor.View
	ignore     string
	migrate    bool
}

func newComparePane(t *saveTab) *comparePane {
	runner := t.app.Runner
	c := &comparePane{tab: t, page: container.NewStack(), diff: diffview.New(runner), hint: look.Line(), lane: runner.Lane(), opening: runner.Lane()}
	c.empty = look.Empty("Compare with another save", "See exactly where two saves differ, and take values from the other one. Neither file is changed by comparing.",
		look.Primary("Choose a file…", c.pick), look.Secondary("Choose a backup", func() { t.showPane(backupsPaneID) }))
	c.with = look.DropDownButton("Compare with", func() { t.app.DropDown(c.with, c.choices()...) })
	c.ignore = look.NewEntry("Paths to ignore, such as saved_at, log.#.time")
	c.ignore.OnChanged = func(string) { c.update() }
	c.migrate = look.NewCheck("Migrate both first", false, func(bool) { c.update() })
	c.take, c.export = look.Tool("Take the other's value", nil, c.takeSelected), look.Tool("Export patch…", nil, c.exportPatch)
	c.diff.Tree.OnSelect = func(tree.Node) { c.showSelection() }
	c.diff.Tree.OnMenu = func(tree.Node) []*fyne.MenuItem {
		_, path := c.diff.Selected()
		return t.app.Items(
			shell.Command{Label: "Take the other's value", Do: c.takeSelected, Enabled: c.canTake},
			shell.Command{Label: "Ignore this path", Do: func() { c.ignore.SetText(withPath(c.ignore.Text, path.General())) }, Enabled: func() bool { return len(path) > 0 }},
			shell.Command{Label: "Show under Data", Do: func() { t.reveal(path) }, Enabled: func() bool { return len(path) > 0 }})
	}
	options := look.Strip(look.Grow(look.Row(8, c.with, c.ignore, c.migrate), c.ignore))
	footer := look.Column(0, look.Rule(), look.Pad(10, 1, look.Lead(2, c.hint, c.take, c.export)))
	c.ahead = look.Paragraph().AtMost(3)
	c.aheadBox = look.Strip(c.ahead)
	c.aheadBox.Hide()
	c.box = look.Grow(look.Column(0, options, c.aheadBox, c.diff.Content, footer), c.diff.Content)
	return c
}

func (c *comparePane) content() fyne.CanvasObject { return c.page }

func (c *comparePane) focus() {
	if c.other != nil {
		look.Focus(c.diff.Tree)
	}
}

func (c *comparePane) choices() []shell.Command {
	choices := []shell.Command{
		{Label: "A file…", Do: c.pick},
		{Label: "A folder that is one save…", Do: func() { c.tab.app.PickFolder("Compare with", c.withFile) }},
		{Label: "A backup", Do: func() { c.tab.showPane(backupsPaneID) }},
		{Label: "This file as it is on disk", Do: c.withDisk},
	}
	for _, other := range c.tab.app.openSaves() {
		if other != c.tab {
			choices = append(choices, shell.Command{Label: "The open " + other.view.Title, Do: func() { c.use(other.save, other.view.Title) }})
		}
	}
	return choices
}

func (c *comparePane) pick()     { c.tab.app.PickFile("Compare with", c.withFile) }
func (c *comparePane) withDisk() { c.open(c.tab.view.Path, "On disk", c.tab.view.Options()) }

func (c *comparePane) withFile(path string) {
	name := filepath.Base(path)
	if name == c.tab.view.Title {
		name = filepath.Join(filepath.Base(filepath.Dir(path)), name)
	}
	c.open(path, name, c.tab.view.Options())
}

func (c *comparePane) open(path, name string, options editor.Options) {
	app := c.tab.app
	work.Start(c.opening, "Opening "+filepath.Base(path), func(ctx context.Context) (*editor.Save, error) { return app.workspace.Open(ctx, path, options) },
		func(other *editor.Save, err error) {
			if needsPassword(err) {
				app.askPassword(path, err, func(password string) {
					options.Password = password
					c.open(path, name, options)
				})
			} else if !app.Fail(filepath.Base(path)+" cannot be compared", err) {
				c.use(other, name)
			}
		})
}

func (c *comparePane) use(other *editor.Save, name string) {
	c.other, c.otherName = other, name
	c.diff.Clear("Comparing…")
	c.compared = comparisonKey{}
	c.tab.showPane(comparePaneID)
}

func (c *comparePane) update() {
	if c.other == nil {
		look.Swap(c.page, c.empty)
		return
	}
	look.Swap(c.page, c.box)
	look.Enable(c.migrate, c.tab.view.Profile != nil)
	key := comparisonKey{c.tab.view, c.other.View(), c.ignore.Text, c.migrate.Checked && c.tab.view.Profile != nil}
	if key == c.compared {
		return
	}
	c.compared, c.comparison = key, nil
	c.showSelection()
	work.Quick(c.lane, "Comparing", func(ctx context.Context) (*editor.Comparison, error) {
		ignored, err := editor.ParsePaths(key.ignore)
		if err != nil {
			return nil, err
		}
		return editor.Compare(ctx, key.own, key.other, editor.CompareOptions{Ignore: ignored, Migrate: key.migrate})
	}, c.show)
}

func (c *comparePane) show(comparison *editor.Comparison, err error) {
	title := []look.Span{look.Strong(c.tab.view.Title), look.Faint("against"), look.Strong(c.otherName)}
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
	c.diff.Update(&diffview.Subject{Root: comparison.Root, Title: title, Before: "This save", After: c.otherName, Sides: true})
	c.showSelection()
}

// showAhead says which save could not be brought to the target, since none is migrated backwards.
func (c *comparePane) showAhead(comparison *editor.Comparison) {
	who := c.otherName + " is"
	if comparison.BeforeAhead && comparison.AfterAhead {
		who = "Both saves are"
	} else if comparison.BeforeAhead {
		who = "This save is"
	}
	c.ahead.Set(look.Text(who + " beyond the target, " + c.tab.targetName() + ", so generations may differ. Choose a later target to compare like with like.").In(look.Warn))
	look.Show(c.aheadBox, comparison.BeforeAhead || comparison.AfterAhead)
	look.Arrange(c.box)
}

func (c *comparePane) canTake() bool {
	row, _ := c.diff.Selected()
	return c.comparison != nil && row != nil && row.Kind != diff.Same && c.tab.canEdit()
}

func (c *comparePane) showSelection() {
	look.Enable(c.take, c.canTake())
	look.Enable(c.export, c.comparison != nil)
	if row, path := c.diff.Selected(); row != nil {
		c.hint.Set(look.Place(path.String()).In(look.Muted))
	} else {
		c.hint.Set()
	}
	c.tab.app.Update()
}

func (c *comparePane) takeSelected() {
	if row, path := c.diff.Selected(); c.canTake() {
		took := "Took "
		if c.compared.migrate && c.tab.view.Status == editor.StatusOld {
			took = "Migrated this save to " + c.tab.targetName() + ", and took "
		}
		c.tab.apply(c.comparison.Take(row), func() {
			c.tab.app.Say(took + path.String() + " from " + c.otherName + ". Nothing is written until you save.")
		})
	}
}

func (c *comparePane) exportPatch() {
	app, comparison := c.tab.app, c.comparison
	app.PickDestination("Export a JSON Patch", c.tab.view.Sibling("", ".patch.json"), func(path string) {
		work.Run(app.Runner.Lane(), "Exporting the patch", func(ctx context.Context) error { return app.workspace.ExportPatch(ctx, comparison, path) },
			func(err error) {
				if !app.Fail("The patch was not written", err) {
					app.Say("Wrote " + path)
				}
			})
	})
}

func (t *saveTab) applyPatch() {
	t.app.PickFile("Apply a JSON Patch", func(path string) {
		work.Queue(t.changing, "Reading the patch", func(ctx context.Context) (editor.Edit, error) { return editor.ReadPatch(ctx, path) },
			func(edit editor.Edit, err error) {
				if !t.app.Fail("Nothing was changed", err) {
					t.previewEdit(edit)
				}
			})
	})
}
