package ui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// Icon is the program's icon.
var Icon = fyne.NewStaticResource("icon.png", assets.Icon)

// samples are the embedded saves, in the order that a newcomer should try them.
var samples = []struct{ file, title, about string }{
	{"coin-quest-oldest.save", "An old save", "Every step runs, and some lose data"},
	{"coin-quest-mixed.save", "A partly migrated save", "Its parts are at different generations"},
	{"coin-quest-current.save", "A current save", "Nothing to migrate: try editing it"},
	{"coin-quest-too-new.save", "A save from a newer build", "It opens read-only"},
}

// welcomeView is shown while nothing is open.
type welcomeView struct {
	app             *App
	tab             shell.Tab
	recent, samples *tree.View
	// sections is the column of lists.
	sections *fyne.Container
}

func newWelcomeView(a *App) *welcomeView {
	w := &welcomeView{
		app:     a,
		recent:  a.newLinks("RECENT", a.OpenPath),
		samples: a.newLinks("TRY A SAMPLE", a.openSample),
	}
	w.recent.Placeholder = "The saves you open will be listed here."
	var rows []tree.Node
	for _, s := range samples {
		rows = append(rows, linkRow(s.file, s.title, s.about))
	}
	w.samples.SetRows(rows...)
	w.sections = look.Column(14, look.Framed(w.recent), look.Framed(w.samples))
	w.showRecent()

	icon := canvas.NewImageFromResource(Icon)
	icon.SetMinSize(fyne.NewSquareSize(60))
	name := look.Column(0, look.Line(look.Span{Text: "Savewright", Face: look.Display}),
		look.Line(look.Faint("See what is in a game save, bring it up to date, and never lose the original.")))
	open := look.NewButton("Open a save…", theme.FolderOpenIcon(), a.pickSave)
	open.Importance = widget.HighImportance
	start := look.Row(
		10,
		open,
		look.NewButton("Open a folder…", nil, a.pickFolder),
		look.Rigid(look.Faint("or drop one on this window")),
	)
	page := look.Sized(640, 0, look.Column(20, look.Grow(look.Row(16, icon, name), name), start, w.sections))
	w.tab = shell.Tab{
		Content: container.NewVScroll(container.NewCenter(look.Pad(16, 16, page))),
		Status:  "Opening a save changes nothing. Every write is previewed first, and keeps a backup.",
	}
	w.tab.OnShown = a.library.LookForSaves
	w.sections.Objects = slices.Insert(w.sections.Objects, 0, a.library.FoundSaves(w.tab.Content.Refresh))
	return w
}

// newLinks returns a titled list of linkRows, each of which opens on a click or Enter.
func (a *App) newLinks(title string, open func(string)) *tree.View {
	list := tree.NewList(a.Runner, tree.Column{Title: title, Width: 250}, tree.Column{Weight: 1})
	list.FitRows = 6
	list.Links = true
	list.OnActivate = func(n tree.Node, _ int) { open(n.Key()) }
	return list
}

func linkRow(target, title, about string) tree.Node {
	return &tree.Item[string]{
		ID:    target,
		Shown: tree.Row{Cells: []tree.Cell{{look.Text(title).In(look.Accent)}, {look.Faint(about)}}},
	}
}

func (w *welcomeView) showRecent() {
	var rows []tree.Node
	for _, path := range w.app.Settings.Recent {
		rows = append(rows, linkRow(path, filepath.Base(path), filepath.Dir(path)))
	}
	w.recent.Clear()
	w.recent.SetRows(rows...)
}
