package savetab

import (
	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
)

// toolbarButton is a row of toolbarButtons.
type toolbarButton struct {
	label   string
	icon    fyne.Resource
	do      func()
	enabled func() bool // always, if nil
}

// toolbar holds the everyday commands, and the choice of game and target.
type toolbar struct {
	state        *pane.State
	box, row     *fyne.Container
	enabled      map[*look.Button]func() bool
	game, target *look.Button
	targetLabel  *look.Label
}

func newToolbar(t *Tab) *toolbar {
	b := &toolbar{
		state:       &t.State,
		enabled:     map[*look.Button]func() bool{},
		targetLabel: look.Rigid(look.Faint("Target")),
	}
	var objects []fyne.CanvasObject
	for _, each := range t.toolbarButtons() {
		button := look.Tool(each.label, each.icon, each.do)
		objects = append(objects, button)
		if each.enabled != nil {
			b.enabled[button] = each.enabled
		}
	}
	b.game = look.DropDownButton("", func() { t.chooseGame(b.game) })
	b.target = look.DropDownButton("", func() { t.chooseTarget(b.target) })
	space := look.Line()
	gap := look.Sized(6, 0, look.Line())
	objects = append(objects, space, look.Rigid(look.Faint("Game")), b.game, gap, b.targetLabel, b.target)
	b.row = look.Grow(look.Row(4, objects...), space)
	b.box = look.Toolbar(b.row)
	return b
}

func (b *toolbar) update() {
	for button, enabled := range b.enabled {
		look.Enable(button, enabled())
	}
	view := b.state.View
	hasTargets := view.Profile != nil && view.Status != editor.StatusNoSteps
	look.Show(b.target, hasTargets)
	look.Show(b.targetLabel, hasTargets)
	if view.Profile == nil {
		b.game.SetLabel("Unknown", 140)
	} else {
		b.game.SetLabel(view.Profile.Title, 140)
		b.target.SetLabel(look.Capital(view.Target.Title), 140)
	}
	look.Arrange(b.row)
}
