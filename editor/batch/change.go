package batch

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Change is one edit for many saves.
type Change struct {
	// editFor returns the edit for one save, or a *misfitError.
	editFor func(v *editor.View) (editor.Edit, error)
}

// misfitError says why a change is not for a file. That is no failure: the file is left alone.
type misfitError struct{ reason string }

func (e *misfitError) Error() string { return e.reason }

func misfitf(format string, args ...any) error {
	return &misfitError{reason: fmt.Sprintf(format, args...)}
}

// ChangeAt changes the saves that hold a path, with the edit that suits the value at its first match.
// With create, it also changes those that lack the path.
func ChangeAt(path doc.Path, create bool, edit func(old doc.Value) (editor.Edit, error)) *Change {
	return &Change{editFor: func(v *editor.View) (editor.Edit, error) {
		old := FirstMatch(v, path)
		if !old.Exists() && (!create || path.HasWildcard()) {
			return editor.Edit{}, misfitf("it has no %s", path)
		}
		return edit(old)
	}}
}

// ChangeByPatch changes the saves that a patch applies to.
func ChangeByPatch(patch editor.Edit) *Change {
	return &Change{editFor: func(*editor.View) (editor.Edit, error) { return patch, nil }}
}

// ChangeByFix changes the saves whose profile has a fix with a title.
func ChangeByFix(title string) *Change {
	return &Change{editFor: func(v *editor.View) (editor.Edit, error) { return FixTitled(v, title) }}
}

// FixTitled returns the edit that runs a fix of the save's profile.
func FixTitled(v *editor.View, title string) (editor.Edit, error) {
	if v.Profile == nil {
		return editor.Edit{}, misfitf("it has no profile, and so no fix %q", title)
	}
	titles := []string{}
	for _, fix := range v.Profile.Fixes {
		if fix.Title == title {
			return editor.Fix(fix), nil
		}
		titles = append(titles, fix.Title)
	}
	return editor.Edit{}, misfitf("the profile has no fix %q; it has %q", title, titles)
}

// ChangeByOfferedFixes applies the fixes that each save's checks offer.
func ChangeByOfferedFixes() *Change {
	return &Change{editFor: func(v *editor.View) (editor.Edit, error) {
		if v.Profile == nil {
			return editor.Edit{}, misfitf("it has no profile, and so no checks")
		}
		return editor.FixAll(), nil
	}}
}

// ChangeByRemovingBOM takes the byte order mark off each save that has one.
func ChangeByRemovingBOM() *Change {
	return &Change{editFor: func(*editor.View) (editor.Edit, error) { return editor.RemoveBOM(), nil }}
}

// FirstMatch returns the first value that a path leads to in a save, or a missing one.
func FirstMatch(v *editor.View, path doc.Path) doc.Value {
	for _, match := range v.Document.Root.Select(path) {
		return match
	}
	return doc.Value{}
}

// Result is what a Change comes to in one save. It is empty if that failed.
type Result string

// The results.
const (
	ResultPending   Result = "to change"
	ResultChanged   Result = "changed"
	ResultSame      Result = "no change needed"
	ResultLeftAlone Result = "left alone" // the row's Remark says why
)

// change is migrate for a job with a Change. It also tries a save that is not selected, for keepToOneGame.
func (p *pass) change(ctx context.Context, save *editor.Save, row, shown *Row) error {
	before := save.View()
	row.identity = identityOf(before, p.Profile != "")
	edit, err := p.Change.apply(ctx, save)
	if misfit, ok := errors.AsType[*misfitError](err); ok {
		row.leaveAlone(misfit.reason)
		return nil
	}
	row.fits = true
	if err != nil || row.unselected {
		return err
	}
	v := save.View()
	onlyAdds, err := row.recordChanges(ctx, editor.Diff(before.Document, v.Document, nil))
	if err != nil {
		return err
	}
	picked := len(p.Where) > 0 || p.Narrowed || row.source.named
	if onlyAdds && v.Profile == nil && !picked {
		row.fits = false
		row.leaveAlone("the change only adds to its top level, and no profile or condition says that it is a save")
		return nil
	}
	if edit.Path != nil {
		row.advise(before.Cautions(ctx, edit.Path, FirstMatch(v, edit.Path)))
	}
	pending, err := p.prepare(ctx, v, row)
	if err != nil {
		return err
	}
	row.Result = ResultSame
	if pending.Needed {
		row.Result = ResultPending
	}
	if err := p.commit(ctx, save, pending, row, shown); err != nil {
		row.Result = ""
		return err
	}
	return nil
}

// apply makes the edit in memory.
func (c *Change) apply(ctx context.Context, save *editor.Save) (editor.Edit, error) {
	edit, err := c.editFor(save.View())
	if err != nil {
		return edit, err
	}
	err = save.Apply(ctx, edit)
	cause := err
	if save.View().ReadOnly != nil { // it is refused only if the change is meant for it
		_, _, cause = save.View().Try(ctx, edit)
	}
	if patch, ok := errors.AsType[*diff.PatchError](cause); ok && !errors.Is(cause, diff.ErrGrowth) {
		const text = "operation %d (%q at %q) does not apply: %v"
		return edit, misfitf(text, patch.Number, patch.Op, patch.Path, patch.Err)
	}
	return edit, err
}

// changesKept bounds what one row lists.
const changesKept = 5

// recordChanges keeps the first changes and counts all. It reports whether there are some, and each only adds an entry
// to the root, which would work on any file.
func (r *Row) recordChanges(ctx context.Context, root *diff.Node) (onlyAdds bool, err error) {
	added := 0
	err = root.Changes(ctx, func(n *diff.Node) bool {
		r.ChangeCount++
		if n.Parent == root && !n.Before.Exists() {
			added++
		}
		if len(r.Changes) < changesKept {
			r.Changes = append(r.Changes, differenceAt(n))
		}
		return true
	})
	return added > 0 && added == r.ChangeCount, err
}

func differenceAt(n *diff.Node) Difference {
	return Difference{
		Path: strings.Clone(n.Path().String()),
		A:    display.BriefJSON(n.Before),
		B:    display.BriefJSON(n.After),
	}
}

// leaveAlone takes back all that a row said of a change.
func (r *Row) leaveAlone(reason string) {
	r.Result = ResultLeftAlone
	r.Remark = strings.Clone(reason)
	r.Failure = nil
	r.Out = ""
	r.Advice = nil
	r.Changes = nil
	r.ChangeCount = 0
	r.Notes = r.Notes[:0]
	r.Problems = r.Problems[:0]
	r.ProblemCount = 0
}

// ChangeSummary spells the first changes in one line, such as "wallet.gold 900 → 400".
func (r *Row) ChangeSummary(limit int) string {
	var parts []string
	for _, d := range r.Changes[:min(len(r.Changes), limit)] {
		switch {
		case d.A == "":
			parts = append(parts, fmt.Sprintf("%s added: %s", d.Path, d.B))
		case d.B == "":
			parts = append(parts, d.Path+" removed")
		default:
			parts = append(parts, fmt.Sprintf("%s %s → %s", d.Path, d.A, d.B))
		}
	}
	if more := r.ChangeCount - len(parts); more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, "; ")
}
