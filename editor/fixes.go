package editor

import (
	"context"
	"slices"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Fix runs one of the profile's Fixes, or the Fix of one of a Preview's Problems.
// Both are written for the target's generation, so a pending migration is applied with it.
func Fix(fix *note.Fix) Edit {
	return Edit{Label: fix.Title, run: func(ctx context.Context, st *state, _ doc.Path) (Revision, error) {
		if st.game == nil || len(st.game.Roots) == 0 {
			return Revision{}, failure.ErrNoProfile
		}
		r := Revision{Document: st.document()}
		if v := newView(ctx, *st); len(v.Steps) > 0 || v.Err != nil {
			p, err := v.migration(ctx)
			if err == nil {
				r = p.revision(st.target)
			} else if failure.Classify(err) != failure.ToMigrate { // else the checks ran on the document as it is
				return Revision{}, err
			}
		}
		fixed, effects, err := st.game.Apply(ctx, fix, r.Document, st.target)
		r.Document = fixed
		r.Effects = slices.Concat(r.Effects, effects)
		return r, err
	}}
}

// fixBudget ends a run of fixes that gets nowhere. A fix makes headway if it is the first at a value that was there
// at the start, or leaves the save smaller than it has ever been. Only so many may do neither.
type fixBudget struct {
	start    doc.Document
	smallest int
	fixed    map[string]bool // by path
	spare    int
}

func (b *fixBudget) allows(problem note.Problem, after doc.Document) bool {
	path := problem.Path.String()
	// A fix may also supply a missing key, but not one more item of a list each time.
	owner := problem.Path
	if len(owner) > 0 && owner[len(owner)-1].Index < 0 {
		owner = owner[:len(owner)-1]
	}
	if after.Size() >= b.smallest && (b.fixed[path] || !b.start.Get(owner).Exists()) {
		b.spare--
	}
	b.smallest = min(b.smallest, after.Size())
	b.fixed[path] = true
	return b.spare >= 0
}

// FixAll applies the fixes that the checks offer. It checks again after each, since one may shift or settle others.
func FixAll() Edit {
	return Edit{Label: "Apply the profile's fixes", run: func(
		ctx context.Context, st *state, _ doc.Path,
	) (Revision, error) {
		scratch := st.scratch()
		tried := map[string]bool{}
		var budget *fixBudget
		for {
			problems, _ := newView(ctx, *scratch).Check(ctx) // a save that cannot be migrated may still be fixed
			i := slices.IndexFunc(problems, func(p note.Problem) bool {
				return p.Fix != nil && !tried[problemKey(p)]
			})
			if i < 0 {
				return scratch.gathered(), ctx.Err()
			}
			size := scratch.document().Size()
			if err := scratch.apply(ctx, Fix(problems[i].Fix)); err != nil {
				return Revision{}, err
			}
			after := scratch.document()
			// If it dropped something, the same path may be another value now.
			tried[problemKey(problems[i])] = after.Size() >= size
			if budget == nil { // the first fix also migrates, so paths are those of its result
				budget = &fixBudget{
					start:    after,
					smallest: after.Size(),
					fixed:    map[string]bool{},
					spare:    100 + 2*len(problems),
				}
			}
			if !budget.allows(problems[i], after) {
				return Revision{}, &failure.UnsettledError{Problem: problems[i]}
			}
		}
	}}
}

func problemKey(p note.Problem) string { return p.Path.String() + "\x00" + p.Message }
