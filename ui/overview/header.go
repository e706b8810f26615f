package overview

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// header names the game, filters the cards, and says what stands between the user and their names.
type header struct {
	pane    *Pane
	box     *fyne.Container
	bar     *fyne.Container
	title   *look.Label
	folder  *look.Button
	share   *look.Button
	filter  *look.Entry
	notice  *fyne.Container
	message *look.Label
	action  *look.Button
}

func newHeader(p *Pane) *header {
	h := &header{pane: p, title: look.Line(), message: look.Paragraph().AtMost(3)}
	h.folder = look.Tool("Game folder…", nil, h.chooseFolder)
	h.share = look.Tool("Share pins…", nil, p.sharePins)
	h.filter = look.NewEntry("Filter by name")
	h.filter.OnChanged = func(string) { p.render() }
	h.filter.OnEscape = func() { h.filter.SetText("") }
	h.action = look.NewButton("", nil, nil)
	h.bar = look.Lead(6, h.title, h.share, h.folder, withWidth(190, h.filter))
	h.notice = look.Strip(look.Lead(10, h.message, h.action))
	h.box = look.On(look.Surface, look.Column(0, look.Strip(h.bar), h.notice))
	h.folder.Hide()
	h.share.Hide()
	h.notice.Hide()
	return h
}

func (h *header) update() {
	o := h.pane.content.overview
	view := h.pane.host.View
	switch {
	case view.Profile == nil:
		h.title.Set(look.Faint("Right-click any row under Data to pin it here."))
	case o.Game != "":
		h.title.Set(look.Strong(o.Game), look.Faint(view.Profile.Title))
	default:
		h.title.Set(look.Strong(view.Profile.Title))
	}
	look.Show(h.folder, o.Folder != "")
	look.Show(h.share, len(o.Pins) > 0)
	look.Arrange(h.bar)

	switch {
	case o.Err != nil:
		h.say(look.Text(look.Sentence(o.Err.Error())).In(look.Warn), look.Action{})
	case o.UsesFolder && o.Folder == "":
		const text = "The game's files are not near this save, so things are shown by number."
		h.say(look.Text(text), look.Secondary("Choose the game's folder…", h.chooseFolder))
	case view.Status == editor.StatusOld:
		h.say(look.Faint("This is the save before migration, so some fields may be missing."), look.Action{})
	default:
		h.notice.Hide()
	}
}

func (h *header) say(text look.Span, action look.Action) {
	h.message.Set(text)
	h.action.SetText(action.Label)
	h.action.OnTapped = action.Do
	look.Show(h.action, action.Label != "")
	h.notice.Show()
}

func (h *header) chooseFolder() {
	host := h.pane.host
	o := h.pane.content.overview
	host.PickFolder("Choose the game's folder", func(folder string) {
		use := func(context.Context) error { return o.UseFolder(folder) }
		work.Run(host.Changing, "", use, func(err error) {
			if !host.Fail("No names were found", err) {
				host.LabelsChanged()
			}
		})
	})
}
