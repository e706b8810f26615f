package folders

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor/discover"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// searchTab lists the saves in the usual folders of engines and Steam, by game.
type searchTab struct {
	Host
	tab    shell.Tab
	lane   *work.Lane
	banner *look.Banner
	list   *tree.View
	layout *fyne.Container
}

// Search looks for saves on this computer, in a tab.
func (f *Folders) Search() {
	if f.search != nil {
		f.host.Show(&f.search.tab)
		return
	}
	t := &searchTab{Host: f.host, lane: f.host.Runner.Lane(), banner: look.NewBanner()}
	t.list = tree.New(t.Runner,
		tree.Column{Title: "Game", Weight: 2},
		tree.Column{Title: "Where", Weight: 3},
		tree.Column{Title: "Modified", Width: 140, Right: true},
		tree.Column{Width: 90, Right: true},
	)
	t.list.OnActivate = func(n tree.Node, _ int) { t.open(n) }
	t.list.OnMenu = func(n tree.Node) []*fyne.MenuItem {
		found, _ := tree.ValueOf[place](n)
		return t.Items(
			shell.Command{Label: "Open", Do: func() { t.open(n) }},
			shell.Command{Label: "Show in folder", Do: func() { t.ShowFolder(found.folder) }},
			shell.Command{Label: "Copy the path", Do: func() { t.Copy("The path was copied.", found.path) }},
		)
	}
	t.layout = look.Above(t.banner.Container, t.list)
	t.tab = shell.Tab{Title: "Found saves", Content: t.layout, Status: "The search goes by names, and changes nothing."}
	t.tab.OnShown = func() { look.Focus(t.list) }
	t.tab.OnClosed = func() {
		t.lane.Stop()
		f.search = nil
	}
	f.search = t
	f.host.Open(&t.tab)
	t.search()
}

// place is what a row opens.
type place struct{ path, folder string }

func (t *searchTab) open(n tree.Node) {
	if found, ok := tree.ValueOf[place](n); ok {
		t.OpenSave(found.path, store.Options{})
	}
}

func (t *searchTab) say(m look.Message) {
	t.banner.Set(m)
	look.Arrange(t.layout)
}

func (t *searchTab) search() {
	const where = "The usual folders of Unity, Godot, Unreal, RPG Maker, LÖVE, GameMaker, Steam and Proton."
	t.say(look.NewMessage(look.Accent, "Looking for saves…", where, look.Secondary("Cancel", t.lane.Cancel)))
	find := func(ctx context.Context) ([]tree.Node, error) {
		games, err := discover.Find(ctx, t.Workspace.Library, discover.ThisMachine(), shell.Progress(ctx, "Searching"))
		var nodes []tree.Node
		for _, game := range games {
			nodes = append(nodes, gameNode(game))
		}
		return nodes, err
	}
	work.Start(t.lane, "Looking for saves", find, func(games []tree.Node, err error) {
		t.list.SetRows(games...)
		t.list.Mark(0)
		m := look.NewMessage(look.Good, "Found the saves of "+look.Count(len(games), "game"),
			"Double-click a game for the table of its saves, or open its row and double-click one.",
			look.Secondary("Search again", t.search))
		if err != nil {
			m.Tone = look.Warn
			m.Title = "The search was cancelled"
			m.Text = "The list has only what it had reached."
		} else if len(games) == 0 {
			m.Tone = look.Accent
			m.Title = "No saves were found"
			m.Text = "Searched: " + where + " For a game that keeps them elsewhere, use File › Open folder."
		}
		t.say(m)
	})
}

func gameNode(game discover.Game) tree.Node {
	folder := game.Folder()
	node := &tree.Item[place]{ID: game.Title, Value: place{path: folder, folder: folder}}
	node.Shown.Cells = []tree.Cell{
		{look.Strong(game.Title), look.Faint(game.Engine)},
		{look.Faint(shortPath(folder))},
		{look.Text(look.Date(game.Saves[0].Modified))},
		{look.Faint(look.Count(len(game.Saves), "file"))},
	}
	for _, save := range game.Saves {
		item := &tree.Item[place]{ID: save.Path, Value: place{path: save.Path, folder: filepath.Dir(save.Path)}}
		item.Shown.Cells = []tree.Cell{
			{look.Text(filepath.Base(save.Path))},
			{look.Faint(shortPath(filepath.Dir(save.Path)))},
			{look.Faint(look.Date(save.Modified))},
			{look.Faint(look.Bytes(save.Size))},
		}
		node.Below = append(node.Below, item)
	}
	return node
}

// shortPath keeps the end of a path, which is what tells folders apart.
func shortPath(path string) string {
	const kept = 4
	parts := strings.Split(path, string(filepath.Separator))
	if len(parts) <= kept+1 {
		return path
	}
	return filepath.Join(append([]string{"…"}, parts[len(parts)-kept:]...)...)
}
