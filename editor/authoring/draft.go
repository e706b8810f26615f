package authoring

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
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
	p, err := draft(ctx, w, author.DraftStep, request, a, older, newer)
	if err == nil && p.Steps == nil {
		p.Source = ""
		p.Conflicts = nil
		p.files = nil
		p.Remarks = slices.DeleteFunc(p.Remarks, func(remark string) bool { return remark == copyOfBuiltIn })
	}
	return p, err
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
	if r.Profile != nil {
		p, r.Source, err = proposeFrom(ctx, w, r.Profile, a.Out)
	} else {
		p, r.Game, err = proposeNew(ctx, w, newer, a)
	}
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
