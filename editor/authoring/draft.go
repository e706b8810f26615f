package authoring

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
)

// DraftStep proposes the step from a save before a game update to one after, in their profile or a new one.
// The proposal is Empty if no generation went up.
func DraftStep(ctx context.Context, w *editor.Workspace, older, newer *editor.View, a Request) (*Proposal, error) {
	if older.Profile != nil && newer.Profile != nil && older.Profile.Name != newer.Profile.Name {
		return nil, failure.Inputf(
			"%s is from %s and %s is from %s; give two saves of one game",
			older.Title,
			older.Profile.Title,
			newer.Title,
			newer.Profile.Title,
		)
	}
	request := author.Request{
		Before:  older.Document,
		After:   newer.Document,
		Profile: cmp.Or(older.Profile, newer.Profile),
	}
	saysNothing := request.Profile == nil && a.Game == "" && a.Name == "" && a.Version == nil && a.Out == ""
	if saysNothing {
		request.Profile = ownLookalike(older, newer)
	}
	p, err := draft(ctx, w, author.DraftStep, request, a, older, newer)
	if err == nil && saysNothing && request.Profile != nil {
		p.Remarks = append(p.Remarks, "The saves resemble those of your profile "+request.Profile.Name+
			", so the step is drafted there. If they are from another game, give that game's title.")
	}
	if err == nil && p.Steps == nil {
		p.Source = ""
		p.Conflicts = nil
		p.files = nil
		p.Remarks = slices.DeleteFunc(p.Remarks, func(remark string) bool { return remark == copyOfBuiltIn })
	}
	return p, err
}

// ownLookalike returns the one profile of the user's that both saves resemble, or nil. Without it, each draft for a
// game that has only common keys would start another profile.
func ownLookalike(older, newer *editor.View) *migrate.Profile {
	var found []*migrate.Profile
	for _, p := range older.Suggested {
		isSame := func(other *migrate.Profile) bool { return other.Name == p.Name }
		if !p.BuiltIn && slices.ContainsFunc(newer.Suggested, isSame) {
			found = append(found, p)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// StepFromEdits proposes the edits just made as a step to the next generation.
func StepFromEdits(ctx context.Context, w *editor.Workspace, v *editor.View, a Request) (*Proposal, error) {
	return draft(
		ctx,
		w,
		author.StepFromEdits,
		author.Request{Before: v.BeforeEdits(), After: v.Document, Profile: v.Profile},
		a,
		v,
		v,
	)
}

// FixFromEdits proposes the edits just made as a fix that the profile offers for any save.
func FixFromEdits(ctx context.Context, w *editor.Workspace, v *editor.View, a Request) (*Proposal, error) {
	if v.Status == editor.StatusOld {
		return nil, failure.Input(errors.New(
			"a fix runs on saves once they are migrated, and this one is old; migrate it, then make the edits",
		))
	}
	return draft(
		ctx,
		w,
		author.FixFromEdits,
		author.Request{Before: v.BeforeEdits(), After: v.Document, Profile: v.Profile},
		a,
		v,
		v,
	)
}

type drafter func(context.Context, author.Request) (*author.Draft, error)

// propose settles which profile a draft goes into, and completes the request with its source or its game.
func propose(
	ctx context.Context, w *editor.Workspace, r *author.Request, a Request, newer *editor.View,
) (p *Proposal, err error) {
	claimant := r.Profile
	if claimant != nil && a.Version != nil && !readsVersionAt(claimant, a.Version) {
		if !claimant.BuiltIn {
			const format = "the profile %s reads this save's version from another place than %s; " +
				"change its generation, or choose the profile none to start a new one"
			return nil, failure.Inputf(format, claimant.Name, a.Version)
		}
		r.Profile = nil
	}
	if r.Profile == nil {
		p, r.Game, err = proposeNew(ctx, w, newer, a)
		if err == nil && claimant != nil {
			p.Remarks = append(p.Remarks, alsoRecognises(claimant))
		}
		return p, err
	}
	if len(r.Profile.Domains) == 0 {
		r.Game.Domains, err = a.domains(newer.Document)
		if err != nil {
			return nil, err
		}
	}
	p, r.Source, err = proposeFrom(ctx, w, r.Profile, a.Out)
	return p, err
}

// readsVersionAt reports whether a profile agrees with the user on a save's version field, or has no view of it.
func readsVersionAt(p *migrate.Profile, field doc.Path) bool {
	isThere := func(d *migrate.Domain) bool { return d.GenerationPath().Matches(field) }
	return len(p.Domains) == 0 || slices.ContainsFunc(p.Domains, isThere)
}

func alsoRecognises(other *migrate.Profile) string {
	return "The profile " + other.Name + " recognises this save too, so you will be asked which to use."
}

func draft(
	ctx context.Context, w *editor.Workspace, write drafter, r author.Request, a Request, older, newer *editor.View,
) (p *Proposal, err error) {
	if err := refuseBundles(older, newer); err != nil {
		return nil, err
	}
	if older.Status == editor.StatusAmbiguous {
		return nil, older.Err
	}
	r.File = older.Path
	r.Title = strings.TrimSpace(a.Title)
	p, err = propose(ctx, w, &r, a, newer)
	if err != nil {
		return nil, err
	}
	if r.Profile != nil && !r.Profile.Recognises(ctx, r.File, r.After) {
		r.Source = author.AlsoRecognise(r.Source, r.After)
	}
	draft, err := write(ctx, r)
	if err != nil {
		return nil, asInput(err)
	}
	draft.Remarks = append(p.Remarks, draft.Remarks...)
	p.Draft = *draft
	p.Newer = r.After
	p.setSource(draft.Source)
	if draft.Fixture.Save == "" {
		return p, nil
	}
	for i, name := range []string{draft.Fixture.Save, draft.Fixture.Expected} {
		data, err := older.Store().Encode(ctx, []doc.Document{r.Before, draft.Result}[i])
		if err != nil {
			return nil, err
		}
		p.add(name, data)
	}
	return p, nil
}
