package overview

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor/authoring"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/work"
)

// AskPin asks for a name, and pins the value at a path under it.
func AskPin(host *pane.Host, path doc.Path) {
	view := host.View
	suggest := func(context.Context) (string, error) { return overview.Of(view).SuggestedLabel(path), nil }
	work.Queue(host.Changing, "", suggest, func(suggested string, err error) {
		if host.Fail("Nothing was pinned", err) {
			return
		}
		name := look.NewEntry("")
		name.SetText(suggested)
		pin := func(_ context.Context, label string) error { return overview.Of(view).SetPin(path, label) }
		pinned := func() {
			host.LabelsChanged()
			host.Say("Pinned. It is on the Overview of every save of this game.")
		}
		host.Form(
			"Pin to Overview", "Pin", name, pin, pinned, look.Line(look.Place(path.String())), look.Field("Name", name),
		)
		name.SelectAll()
	})
}

func (p *Pane) pin(path doc.Path, label string) {
	p.changePins(func(o *overview.Overview) error { return o.SetPin(path, label) })
}

func (p *Pane) unpin(path doc.Path) {
	p.changePins(func(o *overview.Overview) error { return o.Unpin(path) })
}

func (p *Pane) changePins(change func(*overview.Overview) error) {
	p.KeepEdit()
	o := p.content.overview
	work.Run(p.host.Changing, "", func(context.Context) error { return change(o) }, func(err error) {
		if !p.host.Fail("The pins were not changed", err) {
			p.host.LabelsChanged()
		}
	})
}

// sharePins writes a profile with the pins as its cards, for others to import.
func (p *Pane) sharePins() {
	host := p.host
	view := host.View
	name := authoring.SuggestedGame(view)
	if view.Profile != nil {
		name = view.Profile.Name
	}
	suggested := filepath.Join(filepath.Dir(view.Path), name+".star")
	host.PickDestination("Save the pins as a profile", suggested, func(out string) {
		write := func(ctx context.Context) (*authoring.Proposal, error) {
			return authoring.SharePins(ctx, host.Workspace, view, out)
		}
		work.Queue(host.Changing, "Writing the profile", write, func(written *authoring.Proposal, err error) {
			if !host.Fail("No profile was written", err) {
				look.Tell(host.Canvas(), "The pins are a profile now", sharingAdvice(written))
			}
		})
	})
}

func sharingAdvice(written *authoring.Proposal) string {
	what := filepath.Base(written.Path)
	if others := len(written.Files()) - 1; others > 0 {
		what += " and the " + look.Count(others, "file") + " written with it"
	}
	return "Send " + what + " to anyone. With Profile › Import a profile…, they get these cards on the game's saves."
}
