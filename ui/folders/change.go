package folders

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/input"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

func (t *folderTab) changeCommands() []shell.Command {
	offered := func(r *batch.Row) bool { return r.ProblemCount > 0 }
	commands := []shell.Command{
		{Label: "Set a value…", Do: t.askValue},
		{Label: "Apply a patch…", Do: t.askPatch},
		{},
		{
			Label:   "Fix what the checks found…",
			Do:      func() { t.previewChange(batch.ChangeByOfferedFixes()) },
			Enabled: func() bool { return slices.ContainsFunc(t.selection(), offered) },
		},
	}
	for _, title := range t.choices.Fixes {
		do := func() { t.previewChange(batch.ChangeByFix(title)) }
		commands = append(commands, shell.Command{Label: menuLabel(title + "…"), Do: do})
	}
	return commands
}

// askValue starts from the newest column, which is most often what the saves were found by.
func (t *folderTab) askValue() {
	path := look.NewCodeEntry("")
	if len(t.values) > 0 {
		path.Text = t.values[len(t.values)-1].Path.String()
	}
	value := look.NewCodeEntry("")
	adding := look.NewCheck("Add this number to the value that each save has", false, nil)
	var change *batch.Change
	read := func() func(context.Context) error {
		var err error
		change, err = t.valueChange(strings.TrimSpace(path.Text), value.Text, adding.Checked)
		return func(context.Context) error { return err }
	}
	t.FormOf(
		"Set a value in "+look.Count(len(t.selection()), "save"),
		"Preview",
		look.FirstEmpty(path, value),
		read,
		func() { t.previewChange(change) },
		look.Field("Path, such as wallet.gold, or an Overview label", path),
		look.Field("Value", value),
		adding,
	)
}

// valueChange reads the typed value as the kind that each save has there, so text needs no quotes.
func (t *folderTab) valueChange(where, typed string, adding bool) (*batch.Change, error) {
	column, err := t.choices.Column(where)
	if err != nil {
		return nil, err
	}
	path := column.Path
	if len(path) == 0 {
		return nil, errors.New("type the path of the value to set, such as wallet.gold")
	}
	if adding {
		amount, err := input.Parse(strings.TrimPrefix(strings.TrimSpace(typed), "+"), doc.Number, nil)
		increase := func(doc.Value) (editor.Edit, error) { return editor.Increase(path, amount), nil }
		return batch.ChangeAt(path, false, increase), err
	}
	return batch.ChangeAt(path, false, func(old doc.Value) (editor.Edit, error) {
		kind := old.Kind()
		if kind == doc.Null {
			kind = doc.Missing
		}
		value, err := input.Parse(typed, kind, new(doc.Style))
		return editor.Set(path, value), err
	}), nil
}

func (t *folderTab) askPatch() {
	t.PickFile("Choose a JSON Patch", func(path string) {
		read := func(ctx context.Context) (editor.Edit, error) { return editor.ReadPatch(ctx, path) }
		work.Start(t.Runner.Lane(), "Reading the patch", read, func(patch editor.Edit, err error) {
			if !t.Fail("The patch could not be read", err) {
				t.previewChange(batch.ChangeByPatch(patch))
			}
		})
	})
}

// sweep is a change, with the rows of its preview.
type sweep struct {
	change   *batch.Change
	narrowed bool
	rows     []*batch.Row
}

func (s sweep) run(ctx context.Context, w *editor.Workspace, job batch.Job) ([]*batch.Row, error) {
	job.Change = s.change
	job.Narrowed = s.narrowed
	return batch.RunRows(ctx, w, s.rows, job)
}

func (t *folderTab) previewChange(change *batch.Change) {
	s := sweep{change: change, rows: t.selection()}
	s.narrowed = t.filter.Text != "" || len(s.rows) < look.HowMany(t.rows(), canTick)
	run(t, reading, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
		job.Depth = batch.DryRun
		return s.run(ctx, t.Workspace, job)
	}, func(previewed []*batch.Row, err error) {
		if _, mixed := errors.AsType[*batch.MixedError](err); mixed {
			look.Tell(t.Canvas(), "Tick the saves of one game", shell.Explain(err)+" The filter finds a game by name.")
		} else if !t.Fail("Nothing was changed", err) {
			s.rows = previewed
			t.confirmChange(s)
		}
	})
}

func isPending(r *batch.Row) bool { return r.Result == batch.ResultPending }

// confirmChange is the last look: what becomes of each ticked save.
func (t *folderTab) confirmChange(s sweep) {
	previewed := s.rows
	s.rows = slices.DeleteFunc(slices.Clone(previewed), func(r *batch.Row) bool { return !isPending(r) })
	list := tree.NewList(t.Runner,
		tree.Column{Title: "Save", Weight: 2}, tree.Column{Title: "Result", Width: 160}, tree.Column{Weight: 5})
	var nodes []tree.Node
	for _, r := range previewed {
		nodes = append(nodes, &resultRow{tree.Item[*batch.Row]{ID: r.Path, Value: r}})
	}
	list.SetRows(nodes...)

	frame := look.Framed(list)
	body := look.Grow(look.Column(10, look.Paragraph(look.Text(changeIntroduction(previewed))), frame), frame)
	if all, _ := totalFindings(s.rows); len(all) > 0 {
		notes := findings.NewList(t.Runner, "")
		notes.SetRows(tree.Numbered(all)...)
		body.Add(look.Sized(0, min(160, 10+50*float32(len(all))), look.Framed(notes)))
	}
	count := look.Count(len(s.rows), "save")
	dialog := &look.Dialog{Title: "Change " + count + "?", Body: body, Large: true, Consent: consentFor(s.rows)}
	if len(s.rows) > 0 {
		dialog.Actions = []look.Action{look.Primary("Change "+count, func() { t.commitChange(s, dialog.Consented()) })}
	} else {
		dialog.Title = "No save would change"
		dialog.Cancel = "Close"
	}
	dialog.Open(t.Canvas())
}

func changeIntroduction(previewed []*batch.Row) string {
	pending := look.HowMany(previewed, isPending)
	if pending == 0 {
		return "Each row says why."
	}
	text := "Each save is backed up first, and the whole batch can be undone."
	if others := len(previewed) - pending; others > 0 {
		text += " Not written: " + look.Count(others, "other ticked save") + "."
	}
	migrates := func(r *batch.Row) bool { return isPending(r) && r.Steps > 0 }
	if migrated := look.HowMany(previewed, migrates); migrated > 0 {
		text += " A fix is written for the target, so this also migrates " + look.Count(migrated, "save") + "."
	}
	return text
}

// resultRow is a row of the preview. It is worded only when it is drawn.
type resultRow struct{ tree.Item[*batch.Row] }

func (n *resultRow) Row() tree.Row {
	r := n.Value
	result := look.Faint(string(r.Result))
	detail := look.Faint(r.Remark)
	if r.Failure != nil {
		result = look.Text("refused").In(look.Bad)
		detail = look.Text(r.Failure.Message)
	} else if isPending(r) {
		result = result.In(look.Accent)
		detail = look.Code(r.ChangeSummary(3))
	}
	return tree.Row{Cells: []tree.Cell{{look.Text(r.Name)}, {result}, {detail}}}
}

func (t *folderTab) commitChange(s sweep, accepted bool) {
	run(t, changing, func(ctx context.Context, job batch.Job) ([]*batch.Row, error) {
		write := job
		write.Depth = batch.Write
		write.AcceptLoss = accepted
		written, err := s.run(ctx, t.Workspace, write)
		return t.asListed(context.WithoutCancel(ctx), job, written), err
	}, func(after []*batch.Row, err error) {
		t.folder.Replace(slices.DeleteFunc(slices.Clone(after), isPending))
		t.outcome = t.outcomeOf("Changed", after, err)
	})
}

// asListed reads the saves that a change has reached again, since the table's rows tell of a migration.
// Each keeps what its write came to.
func (t *folderTab) asListed(ctx context.Context, job batch.Job, changed []*batch.Row) []*batch.Row {
	reached := slices.DeleteFunc(slices.Clone(changed), isPending)
	job.Depth = batch.DryRun
	listed, _ := batch.RunRows(ctx, t.Workspace, reached, job) // a row that cannot be read again stays as it is
	for i, r := range listed {
		r.Written = reached[i].Written
		r.Backups = reached[i].Backups
		r.Failure = cmp.Or(reached[i].Failure, r.Failure)
	}
	all := &batch.Folder{Rows: slices.Clone(changed)}
	all.Replace(listed)
	return all.Rows
}
