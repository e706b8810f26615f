package savetab

import (
	"context"
	"log"
	"path/filepath"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// compareSource is where the other save of a comparison comes from. A file is read again whenever it changes.
type compareSource struct {
	name    string
	path    string // empty for an open tab or a backup
	options store.Options
	ownFile bool // it is the tab's file, also after a save-as
	earlier bool // it is an earlier state of this save, so a patch leads from it unless that is swapped
}

func (s *compareSource) isFile() bool { return s.path != "" }

func (c *comparePane) choices() []shell.Command {
	choices := []shell.Command{
		{Label: "A file…", Do: c.pick},
		{Label: "A folder that is one save…", Do: func() { c.host.PickFolder("Compare with", c.withFile) }},
		{Label: "A backup", Do: func() { c.host.ShowPane(pane.Backups) }},
		{Label: "This file as it is on disk", Do: c.withDisk},
	}
	for _, other := range c.openSaves() {
		if other == c.host.Save {
			continue
		}
		title := other.View().Title
		use := func() { c.use(&compareSource{name: title}, other) }
		choices = append(choices, shell.Command{Label: "The open " + title, Do: use})
	}
	return choices
}

func (c *comparePane) pick() { c.host.PickFile("Compare with", c.withFile) }

func (c *comparePane) withDisk() {
	view := c.host.View
	c.open(compareSource{name: "On disk", path: view.Path, options: view.Options(), ownFile: true, earlier: true})
}

func (c *comparePane) withFile(path string) {
	name := filepath.Base(path)
	if name == c.host.View.Title {
		name = filepath.Join(filepath.Base(filepath.Dir(path)), name)
	}
	c.open(compareSource{name: name, path: path, options: c.host.View.Options()})
}

func (c *comparePane) read(source compareSource, done func(*editor.Save, error)) {
	workspace := c.host.Workspace
	open := func(ctx context.Context) (*editor.Save, error) {
		return workspace.Open(ctx, source.path, source.options)
	}
	work.Start(c.opening, "Opening "+filepath.Base(source.path), open, done)
}

func (c *comparePane) open(source compareSource) {
	host := c.host
	c.noteOwnWrites()
	c.stale = false // reading the old source again would drop this job
	c.unwatch()
	c.read(source, func(other *editor.Save, err error) {
		if err == nil {
			c.use(&source, other)
			return
		}
		c.stale = true // the old source stays, and was not watched meanwhile
		if !failure.NeedsPassword(err) {
			host.Fail(filepath.Base(source.path)+" cannot be compared", err)
			return
		}
		host.AskPassword(source.path, err, func(password string) {
			source.options.Password = password
			c.open(source)
		})
	})
}

func (c *comparePane) use(source *compareSource, other *editor.Save) {
	c.opening.Stop()
	c.noteOwnWrites()
	c.source = source
	c.other = other
	c.stale = false
	c.reversed = source.earlier
	c.compared = comparisonKey{}
	c.diff.Clear("Comparing…")
	c.watch()
	c.host.ShowPane(pane.Compare)
}

// readAgain replaces the other save with what its file holds now. Nothing can be taken or exported meanwhile.
func (c *comparePane) readAgain() {
	if c.source.ownFile {
		c.source.path = c.host.View.Path
	}
	c.lane.Stop()
	c.stale = false
	c.other = nil
	c.comparison = nil
	c.showSelection()
	c.read(*c.source, func(other *editor.Save, err error) {
		if err != nil {
			c.diff.Clear(shell.Explain(err), look.Strong(c.source.name), look.Faint("cannot be read now"))
			return
		}
		c.other = other
		c.watch()
		c.Update()
	})
}

// watch marks the other save as stale when its file changes.
func (c *comparePane) watch() {
	c.unwatch()
	if !c.source.isFile() {
		return
	}
	var ctx context.Context
	ctx, c.stopWatching = context.WithCancel(context.Background())
	runner := c.host.Runner
	other := c.other
	changed := func(state editor.DiskState) {
		runner.Post(func() {
			if ctx.Err() == nil && (state != editor.DiskSame || c.other == nil) {
				c.stale = true
				c.host.Refresh()
			}
		})
	}
	start := func(context.Context) error {
		err := other.Watch(ctx, changed)
		if state := other.DiskState(ctx); state != editor.DiskSame { // since it was read
			changed(state)
		}
		return err
	}
	work.Run(runner.Lane(), "", start, func(err error) {
		if err != nil {
			log.Print(err) // Reload still reads it again
		}
	})
}

func (c *comparePane) unwatch() {
	if c.stopWatching != nil {
		c.stopWatching()
	}
}

func (c *comparePane) Close() {
	c.unwatch()
	c.opening.Stop()
	c.lane.Stop()
	c.other = nil
	c.compared = comparisonKey{}
	c.comparison = nil
	c.diff.Clear("")
	c.search.release()
}
