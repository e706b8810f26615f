package ui

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/assets"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
)

// Icon is the program's icon.
var Icon = fyne.NewStaticResource("icon.png", assets.Icon)

// welcomeView is shown while nothing is open.
type welcomeView struct {
	app    *App
	tab    shell.Tab
	recent *tree.View
}

func newWelcomeView(a *App) *welcomeView {
	w := &welcomeView{app: a, recent: tree.NewLinks(a.Runner, "RECENT", a.OpenPath)}
	w.recent.Placeholder = "The saves you open will be listed here."
	w.showRecent()

	icon := canvas.NewImageFromResource(Icon)
	icon.SetMinSize(fyne.NewSquareSize(60))
	name := look.Column(0, look.Line(look.Span{Text: "Savewright", Face: look.Display}),
		look.Line(look.Faint("See what is in a game save, bring it up to date, and never lose the original.")))
	page := look.Sized(640, 0, look.Column(20,
		look.Grow(look.Row(16, icon, name), name),
		look.Row(10, w.buttons()...),
		look.Column(14, w.sections()...),
	))
	w.tab = shell.Tab{
		Content: container.NewVScroll(container.NewCenter(look.Pad(16, 16, page))),
		OnPaste: a.openClipboard,
		Status:  "Opening a save changes nothing. Every write is previewed first, and keeps a backup.",
	}
	w.tab.OnShown = a.folders.LookForSaves
	return w
}

func (w *welcomeView) showRecent() {
	var rows []tree.Node
	for _, path := range w.app.Settings.Recent {
		rows = append(rows, tree.Link(path, filepath.Base(path), filepath.Dir(path)))
	}
	w.recent.Clear()
	w.recent.SetRows(rows...)
}

// resized lays the view out again after a section has changed its height.
func (w *welcomeView) resized() { w.tab.Content.Refresh() }

func (w *welcomeView) sampleList() *tree.View {
	var rows []tree.Node
	for _, sample := range Samples {
		rows = append(rows, tree.Link(sample.File, sample.Title, sample.About))
	}
	list := tree.NewLinks(w.app.Runner, "TRY A SAMPLE", w.app.openSample)
	list.SetRows(rows...)
	return list
}
