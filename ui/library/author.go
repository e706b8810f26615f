package library

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/authoring"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

type proposer func(context.Context) (*authoring.Proposal, error)

// ask is a form that stays open, with the reason, until its fields give a proposal. read takes their content on the
// UI thread, and returns the job.
func (l *Library) ask(
	dialog *look.Dialog, body *fyne.Container, read func() proposer, proposed func(*authoring.Proposal),
) {
	var form *look.Form
	lane := l.Runner.Lane()
	dialog.OnCancel = lane.Stop
	dialog.Actions = []look.Action{look.Primary("Preview…", func() {
		work.Start(lane, "Drafting", work.Job[*authoring.Proposal](read()), func(p *authoring.Proposal, err error) {
			if err != nil {
				form.Say(look.Bad, shell.Explain(err))
				return
			}
			dialog.Close()
			proposed(p)
		})
	})}
	form = look.OpenForm(l.Canvas(), dialog, body)
}

// pathField is a field for a path, with a button that fills it from a picker.
func pathField(label string, entry *look.Entry, pick func(title string, chosen func(string))) fyne.CanvasObject {
	return look.Field(label, look.Lead(6, entry, look.NewButton("Choose…", nil, func() { pick(label, entry.SetText) })))
}

func firstEmpty(a, b *look.Entry) *look.Entry {
	if a.Text == "" {
		return a
	}
	return b
}

const fillInReasons = "Fill in each TODO in it."

// DraftStep asks for a save from before a game update and one from after, and drafts the step between them.
func (l *Library) DraftStep() {
	older := look.NewEntry("A save from before the update")
	newer := look.NewEntry("A save from after it")
	title := look.NewEntry("Such as: Move coins into a wallet")
	game := look.NewEntry("Only if it has no profile yet")
	var options store.Options
	if v := l.host.Current(); v != nil {
		options = v.Options()
		if v.Status == editor.StatusTooNew {
			newer.SetText(v.Path)
		} else {
			older.SetText(v.Path)
		}
	}
	body := look.Column(10,
		look.Paragraph(look.Text(
			"The best pair is one campaign, saved just before the game's update and just after. Renames, moves, new "+
				"fields and dropped ones become rules. What play changed does not.",
		)),
		pathField("Older save", older, l.PickFile), pathField("Newer save", newer, l.PickFile),
		look.Field("What the step does (optional)", title), look.Field("The game's title (optional)", game))
	l.ask(&look.Dialog{
		Title: "Draft a step from two saves",
		Width: 680,
		Focus: firstEmpty(older, newer),
	}, body, func() proposer {
		paths := []string{strings.TrimSpace(older.Text), strings.TrimSpace(newer.Text)}
		a := authoring.Request{Title: title.Text, Game: game.Text}
		return func(ctx context.Context) (*authoring.Proposal, error) {
			if paths[0] == "" || paths[1] == "" {
				return nil, errors.New("choose both saves")
			}
			views, err := authoring.Views(ctx, l.workspace, options, paths...)
			if err != nil {
				return nil, err
			}
			return authoring.DraftStep(ctx, l.workspace, views[0], views[1], a)
		}
	}, func(p *authoring.Proposal) {
		l.review(p, "Add this step to "+p.Name+"?", "Add the step", fillInReasons)
	})
}

func (l *Library) stepFromEdits() {
	l.fromEdits(
		"step",
		"It will run on every save of this generation, and raise the generation.",
		authoring.StepFromEdits,
		fillInReasons+" Undo your edits in this save to see the step make them.",
	)
}

func (l *Library) fixFromEdits() {
	l.fromEdits(
		"fix",
		"It will be offered for any save of this game, and runs only when someone chooses it.",
		authoring.FixFromEdits,
		"The fix is now offered for this game's saves.",
	)
}

type editsProposer func(
	context.Context, *editor.Workspace, *editor.View, authoring.Request,
) (*authoring.Proposal, error)

func (l *Library) fromEdits(noun, about string, propose editsProposer, next string) {
	v := l.host.Current()
	title := look.NewEntry("Such as: Refill health")
	body := look.Column(
		10,
		look.Paragraph(look.Text("Your edits to "+v.Title+" become a "+noun+" in its profile. "+about)),
		look.Field("What the "+noun+" does", title),
	)
	l.ask(&look.Dialog{Title: "Turn my edits into a " + noun, Width: 600, Focus: title}, body, func() proposer {
		a := authoring.Request{Title: title.Text}
		return func(ctx context.Context) (*authoring.Proposal, error) { return propose(ctx, l.workspace, v, a) }
	}, func(p *authoring.Proposal) { l.review(p, "Add this "+noun+" to "+p.Name+"?", "Add the "+noun, next) })
}

func (l *Library) freezeShape() {
	v := l.host.Current()
	samples, domain := look.NewEntry(""), look.NewEntry("The whole save's")
	samples.SetText(filepath.Dir(v.Path))
	body := look.Column(10,
		look.Paragraph(look.Text(
			"A frozen shape records the keys and types that a generation has, so that a step or a save that departs "+
				"from it is caught. Every "+v.Profile.Title+" save in the folder is a sample.",
		)),
		pathField("Samples", samples, l.PickFolder), look.Field("Domain (optional)", domain))
	l.ask(&look.Dialog{Title: "Freeze a shape from samples", Width: 680, Focus: samples}, body, func() proposer {
		folder, name := strings.TrimSpace(samples.Text), strings.TrimSpace(domain.Text)
		return func(ctx context.Context) (*authoring.Proposal, error) {
			views, err := authoring.SamplesIn(ctx, l.workspace, v.Options(), v.Profile.Name, folder)
			if err != nil {
				return nil, err
			}
			return authoring.FreezeShape(ctx, l.workspace, name, "", views...)
		}
	}, func(p *authoring.Proposal) {
		l.review(
			p, "Add this shape to "+p.Name+"?", "Add the shape", "The shape is checked whenever a save is migrated.",
		)
	})
}
