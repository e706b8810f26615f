// Package tryout puts another save in place of the user's own, and reminds them until theirs is back.
package tryout

import (
	"context"
	"path/filepath"

	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/editor/swap"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// Subject is the save that the user is looking at. It may be empty.
type Subject struct {
	Path    string
	Options store.Options
	Unsaved bool
	Ticket  string
}

// Ask asks which save takes the place of which, shows what that replaces, and does it if the user agrees.
func (r *Reminder) Ask(subject Subject) {
	theirs := look.NewEntry("A player's save, even a damaged one")
	theirs.SetText(subject.Path)
	mine := look.NewEntry("The file that the game loads, or its folder")
	mine.SetText(r.window.Settings.MySave)
	with := look.NewEntry("Such as the game's list of slots")
	pick := r.window.PickFile
	if disk.IsFolder(subject.Path) {
		pick = r.window.PickFolder
	}
	var plan *swap.Plan
	read := func() func(context.Context) error {
		request := swap.Request{Theirs: theirs.Path(), Mine: mine.Path(), Options: subject.Options}
		if file := with.Path(); file != "" {
			request.With = []string{file}
		}
		return func(ctx context.Context) (err error) {
			plan, err = swap.Prepare(ctx, r.workspace, request)
			return err
		}
	}
	r.window.FormOf("Try a save in the game", "Show what it replaces", look.FirstEmpty(theirs, mine), read,
		func() { r.confirm(plan, subject) },
		look.PathField("The save to try", theirs, pick),
		look.PathField("In place of my save", mine, pick),
		look.PathField("Another file that goes with it, if any", with, r.window.PickFile))
}

func (r *Reminder) confirm(plan *swap.Plan, subject Subject) {
	text := []look.Span{look.Strong(describeMine(plan)), look.Faint("In " + filepath.Dir(plan.Mine))}
	if subject.Unsaved && disk.SamePath(subject.Path, plan.Theirs) {
		text = append(text, look.Text("The file is tried as it is on disk, without your unsaved edits.").In(look.Warn))
	}
	text = append(
		text, look.Text("Close the game first. Your files are kept, and a reminder stays until they are back."),
	)
	dialog := &look.Dialog{
		Title: "Try " + filepath.Base(plan.Theirs) + " in place of " + filepath.Base(plan.Mine) + "?",
		Width: 760,
	}
	text = append(text, findings.AskConsent(dialog, plan.Notes)...)
	dialog.Body = look.Column(10, look.Paragraph(text...), look.Framed(r.moveList(plan)))
	dialog.Actions = []look.Action{look.Primary("Put it in the game", func() {
		r.commit(plan, dialog.Consented(), subject.Ticket)
	})}
	dialog.Open(r.window.Canvas())
}

func describeMine(plan *swap.Plan) string {
	name := filepath.Base(plan.Mine)
	switch {
	case plan.Earlier != nil:
		return name + " holds another save that you are trying. Your own is still kept."
	case plan.Replaced == nil:
		return "You have no " + name + " yet."
	}
	return "Your " + review.DescribeReplaced(name, plan.Replaced)
}

func (r *Reminder) moveList(plan *swap.Plan) *tree.View {
	list := tree.NewList(r.window.Runner, tree.Column{Title: "File", Weight: 1}, tree.Column{Title: "Is", Weight: 2})
	list.FitRows = 8
	var rows []tree.Row
	for _, m := range plan.Moves {
		what := map[swap.Action]tree.Cell{
			swap.Replace:  {look.Text("replaced by"), look.Place(m.From)},
			swap.Add:      {look.Text("added from"), look.Place(m.From)},
			swap.SetAside: {look.Text("set aside, as the game might load it instead")},
			swap.Keep:     {look.Faint("left, and put back if the game changes it")},
		}[m.Action]
		rows = append(rows, tree.Row{Cells: []tree.Cell{{look.Text(filepath.Base(m.Path))}, what}})
	}
	list.SetRows(tree.Numbered(rows)...)
	return list
}

func (r *Reminder) commit(plan *swap.Plan, accepted bool, ticket string) {
	write := func(ctx context.Context) (store.Written, error) {
		return plan.Commit(disk.ForTicket(ctx, ticket), accepted)
	}
	work.Queue(r.lane, "Putting the save in the game", write, func(written store.Written, err error) {
		r.Refresh()
		if r.window.Fail("The save was not put in the game", err) {
			return
		}
		r.window.Settings.MySave = plan.Mine
		r.window.Remember()
		if written.Unchanged {
			r.window.Say("The game already has this very save, so nothing was written.")
		} else {
			r.window.Say("Start the game and load " + filepath.Base(plan.Mine) + ".")
		}
	})
}
