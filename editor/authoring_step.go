package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
)

// DraftStep proposes the step from a save before a game update to one after, in their profile or a new one.
// The proposal is Empty if no generation went up.
func (w *Workspace) DraftStep(ctx context.Context, older, newer *View, a Authoring) (*Proposal, error) {
	if older.Profile != nil && newer.Profile != nil && older.Profile.Name != newer.Profile.Name {
		return nil, &InputError{fmt.Errorf("%s is from %s and %s is from %s; give two saves of one game", older.Title, older.Profile.Title, newer.Title, newer.Profile.Title)}
	}
	request := author.Request{Before: older.Document, After: newer.Document, Profile: cmp.Or(older.Profile, newer.Profile)}
	p, err := w.draft(ctx, author.DraftStep, request, a, older, newer)
	if err == nil && p.Steps == nil {
		p.Source, p.Conflicts, p.files = "", nil, nil
		p.Remarks = slices.DeleteFunc(p.Remarks, func(remark string) bool { return remark == copyOfBuiltIn })
	}
	return p, err
}

// StepFromEdits proposes the edits just made as a step to the next generation.
func (w *Workspace) StepFromEdits(ctx context.Context, v *View, a Authoring) (*Proposal, error) {
	return w.draft(ctx, author.StepFromEdits, author.Request{Before: v.beforeEdits(), After: v.Document, Profile: v.Profile}, a, v, v)
}

// FixFromEdits proposes the edits just made as a fix that the profile offers for any save.
func (w *Workspace) FixFromEdits(ctx context.Context, v *View, a Authoring) (*Proposal, error) {
	if v.Status == StatusOld {
		return nil, &InputError{errors.New("a fix runs on saves once they are migrated, and this one is old; migrate it, then make the edits")}
	}
	return w.draft(ctx, author.FixFromEdits, author.Request{Before: v.beforeEdits(), After: v.Document, Profile: v.Profile}, a, v, v)
}

type drafter func(context.Context, author.Request) (*author.Draft, error)

func (w *Workspace) draft(ctx context.Context, write drafter, r author.Request, a Authoring, older, newer *View) (p *Proposal, err error) {
	if err := refuseBundles(older, newer); err != nil {
		return nil, err
	} else if older.Status == StatusAmbiguous {
		return nil, older.Err
	}
	if r.File, r.Title = older.Path, strings.TrimSpace(a.Title); r.Profile != nil {
		p, r.Source, err = w.proposeFrom(ctx, r.Profile, a.Out)
	} else {
		p, r.Game, err = w.proposeNew(ctx, newer, a)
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
	p.Draft, p.Newer = *draft, r.After
	if p.setSource(draft.Source); draft.Fixture.Save == "" {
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
