package profiles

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
func (m *Manager) ask(
	dialog *look.Dialog, body *fyne.Container, read func() proposer, proposed func(*authoring.Proposal),
) {
	var form *look.Form
	lane := m.Runner.Lane()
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
	form = look.OpenForm(m.Canvas(), dialog, body)
}

const fillInReasons = "Fill in each TODO in it."

// DraftStep asks for a save from before a game update and one from after, and drafts the step between them.
func (m *Manager) DraftStep() {
	older := look.NewEntry("A save from before the update")
	newer := look.NewEntry("A save from after it")
	title := look.NewEntry("Such as: Move coins into a wallet")
	game := look.NewEntry("Only if it has no profile yet")
	var options store.Options
	if v := m.FrontView(); v != nil {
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
		look.PathField("Older save", older, m.PickFile), look.PathField("Newer save", newer, m.PickFile),
		look.Field("What the step does (optional)", title), look.Field("The game's title (optional)", game))
	m.ask(&look.Dialog{
		Title: "Draft a step from two saves",
		Width: 680,
		Focus: look.FirstEmpty(older, newer),
	}, body, func() proposer {
		paths := []string{older.Path(), newer.Path()}
		request := authoring.Request{Title: title.Text, Game: game.Text}
		return func(ctx context.Context) (*authoring.Proposal, error) {
			if paths[0] == "" || paths[1] == "" {
				return nil, errors.New("choose both saves")
			}
			views, err := authoring.Views(ctx, m.Workspace, options, paths...)
			if err != nil {
				return nil, err
			}
			return authoring.DraftStep(ctx, m.Workspace, views[0], views[1], request)
		}
	}, func(p *authoring.Proposal) {
		m.review(p, "Add this step to "+p.Name+"?", "Add the step", fillInReasons)
	})
}

// StepFromEdits turns the edits of the save in front into a step of its profile.
func (m *Manager) StepFromEdits() {
	m.fromEdits(
		"step",
		"It will run on every save of this generation, and raise the generation.",
		authoring.StepFromEdits,
		fillInReasons+" Undo your edits in this save to see the step make them.",
	)
}

// FixFromEdits turns the edits of the save in front into a fix of its profile.
func (m *Manager) FixFromEdits() {
	m.fromEdits(
		"fix",
		"It will be offered for any save of this game, and runs only when someone chooses it.",
		authoring.FixFromEdits,
		"The fix is now offered for this game's saves.",
	)
}

type editsProposer func(
	context.Context, *editor.Workspace, *editor.View, authoring.Request,
) (*authoring.Proposal, error)

func (m *Manager) fromEdits(noun, about string, propose editsProposer, next string) {
	v := m.FrontView()
	title := look.NewEntry("Such as: Refill health")
	body := look.Column(
		10,
		look.Paragraph(look.Text("Your edits to "+v.Title+" become a "+noun+" in its profile. "+about)),
		look.Field("What the "+noun+" does", title),
	)
	m.ask(&look.Dialog{Title: "Turn my edits into a " + noun, Width: 600, Focus: title}, body, func() proposer {
		request := authoring.Request{Title: title.Text}
		return func(ctx context.Context) (*authoring.Proposal, error) { return propose(ctx, m.Workspace, v, request) }
	}, func(p *authoring.Proposal) { m.review(p, "Add this "+noun+" to "+p.Name+"?", "Add the "+noun, next) })
}

// FreezeShape records the shape of a folder of samples in the profile of the save in front.
func (m *Manager) FreezeShape() {
	v := m.FrontView()
	samples := look.NewEntry("")
	domain := look.NewEntry("The whole save's")
	samples.SetText(filepath.Dir(v.Path))
	body := look.Column(10,
		look.Paragraph(look.Text(
			"A frozen shape records the keys and types that a generation has, so that a step or a save that departs "+
				"from it is caught. Every "+v.Profile.Title+" save in the folder is a sample.",
		)),
		look.PathField("Samples", samples, m.PickFolder), look.Field("Domain (optional)", domain))
	m.ask(&look.Dialog{Title: "Freeze a shape from samples", Width: 680, Focus: samples}, body, func() proposer {
		folder := samples.Path()
		name := strings.TrimSpace(domain.Text)
		return func(ctx context.Context) (*authoring.Proposal, error) {
			views, err := authoring.SamplesIn(ctx, m.Workspace, v.Options(), v.Profile.Name, folder)
			if err != nil {
				return nil, err
			}
			return authoring.FreezeShape(ctx, m.Workspace, name, "", views...)
		}
	}, func(p *authoring.Proposal) {
		m.review(
			p, "Add this shape to "+p.Name+"?", "Add the shape", "The shape is checked whenever a save is migrated.",
		)
	})
}
