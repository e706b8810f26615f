package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Edit is one change for Save.Apply. It can be run again, on the file that a game has written meanwhile.
type Edit struct {
	Label string   // such as "Set wallet.gold"
	Path  doc.Path // what it changes; nil if that is not one place

	run func(ctx context.Context, st *state, path doc.Path) (revision, error)
}

func edit(verb string, path doc.Path, change func(d doc.Document, path doc.Path) (doc.Document, error)) Edit {
	label := verb + " " + path.String()
	if len(path) == 0 {
		label = verb + " the whole save"
	}
	return Edit{label, append(doc.Path{}, path...), func(_ context.Context, st *state, path doc.Path) (revision, error) {
		d, err := change(st.document(), path)
		return revision{document: d}, err
	}}
}

// Set writes a value at every match of a path, creating it if it is missing. A fraction stays a fraction:
// 2 in place of 1.0 is written 2.0. The parts of a container or string that stay the same keep their bytes.
func Set(path doc.Path, v doc.Value) Edit {
	return edit("Set", path, func(d doc.Document, path doc.Path) (doc.Document, error) {
		if err := refuseQuirks(d, v); err != nil {
			return d, err
		}
		matched := false
		edited, _, err := d.Edit(path, func(m *doc.Match) (doc.Action, error) {
			if path.HasWildcard() && !m.Value.Exists() {
				return doc.Action{}, nil
			}
			matched = true
			return replace(m, keepKind(m.Value, v, m.Style))
		})
		if err == nil && !matched {
			err = &doc.PathError{Path: path, Err: doc.ErrNoValue}
		}
		return edited, err
	})
}

// replace keeps what it can of the old text, unless the user changed only spelling or key order.
func replace(m *doc.Match, v doc.Value) (doc.Action, error) {
	if v.Kind() == doc.String && m.Value.Kind() != doc.String {
		return doc.Write(v), nil
	} else if v.Kind() == doc.String {
		return m.Become(v)
	}
	merged, err := (&doc.Update{Style: m.Style, Margin: m.Margin, Visit: func(m *doc.Match) (doc.Action, error) { return m.Become(v) }}).Apply(m.Value)
	if err != nil || merged.Value.Compact() != v.Compact() {
		return doc.Write(v), nil //nolint:nilerr // duplicate keys cannot be merged, so the text is taken whole
	}
	return doc.Verbatim(merged.Value), nil
}

// Insert adds an entry to the container at path, before the one at position; past the end, it appends.
// The key is ignored for a list.
func Insert(path doc.Path, position int, key string, v doc.Value) Edit {
	return edit("Add to", path, func(d doc.Document, path doc.Path) (doc.Document, error) {
		if err := refuseQuirks(d, v); err != nil {
			return d, err
		}
		return d.Insert(path, position, key, v)
	})
}

// Rename gives a member another key.
func Rename(path doc.Path, key string) Edit {
	return edit("Rename", path, func(d doc.Document, path doc.Path) (doc.Document, error) { return d.Rename(path, key) })
}

// Delete removes every match of a path.
func Delete(path doc.Path) Edit { return edit("Delete", path, doc.Document.Delete) }

func entryAt(d doc.Document, path doc.Path) (parent doc.Path, e doc.Entry, err error) {
	if len(path) > 0 {
		parent = path[:len(path)-1]
		e, _ = d.Get(parent).Opened().Find(path[len(path)-1])
	}
	if !e.Value.Exists() {
		return nil, e, &doc.PathError{Path: path, Err: doc.ErrNoValue}
	}
	return parent, e, nil
}

// Duplicate puts a copy after an entry. A member's copy gets a numbered key.
func Duplicate(path doc.Path) Edit {
	return edit("Duplicate", path, func(d doc.Document, path doc.Path) (doc.Document, error) {
		parent, e, err := entryAt(d, path)
		if err != nil {
			return d, err
		}
		return d.Insert(parent, e.Position+1, FreeKey(d.Get(parent).Opened(), e.Key()), e.Value)
	})
}

// FreeKey returns key if an object does not have it, or else the first numbered one like it that is free.
func FreeKey(object doc.Value, key string) string {
	number, err := strconv.Atoi(key)
	for free, n := key, 2; ; n++ {
		if !object.Member(free).Exists() {
			return free
		}
		if free = fmt.Sprintf("%s_%d", key, n); err == nil { // a dictionary keyed by numbers can hold no other key
			free = strconv.Itoa(number + n - 1)
		}
	}
}

// Reorder moves an entry within its container: up for a negative offset, down for a positive one.
func Reorder(path doc.Path, offset int) Edit {
	return edit("Move", path, func(d doc.Document, path doc.Path) (doc.Document, error) {
		parent, e, err := entryAt(d, path)
		if err != nil {
			return d, err
		}
		return d.Reorder(parent, e.Position, max(0, min(e.Position+offset, d.Get(parent).Opened().Len()-1)))
	})
}

// Patch applies the text of an RFC 6902 JSON Patch.
func Patch(patch doc.Value) Edit {
	return Edit{Label: "Apply a patch", run: func(ctx context.Context, st *state, _ doc.Path) (revision, error) {
		d, err := diff.ApplyPatch(ctx, st.document(), patch)
		if err != nil && ctx.Err() == nil {
			err = &InputError{err}
		}
		return revision{document: d}, err
	}}
}

// Migrate runs the migration in memory, so that its result can be edited before the write.
func Migrate(label string) Edit {
	return Edit{Label: label, run: func(ctx context.Context, st *state, _ doc.Path) (revision, error) {
		p, err := newView(ctx, *st).migration(ctx)
		if err != nil {
			return revision{}, err
		}
		return p.revision(st.target), nil
	}}
}

// Fix runs one of the profile's Fixes, or the Fix of one of a Preview's Problems.
// Both are written for the target's generation, so a pending migration is applied with it.
func Fix(fix *migrate.Fix) Edit {
	return Edit{Label: fix.Title, run: func(ctx context.Context, st *state, _ doc.Path) (revision, error) {
		if st.game == nil || len(st.game.Roots) == 0 {
			return revision{}, ErrNoProfile
		}
		r := revision{document: st.document()}
		if v := newView(ctx, *st); len(v.Steps) > 0 || v.Err != nil {
			if p, err := v.migration(ctx); err == nil {
				r = p.revision(st.target)
			} else if Classify(err) != FailedToMigrate { // else the checks ran on the document as it is
				return revision{}, err
			}
		}
		var err error
		var effects []migrate.Effect
		r.document, effects, err = st.game.Apply(ctx, fix, r.document, st.target)
		r.effects = append(r.effects[:len(r.effects):len(r.effects)], effects...)
		return r, err
	}}
}

// FixAll applies the fixes that the checks offer. It checks again after each, since one may shift or settle others.
func FixAll() Edit {
	return Edit{Label: "Apply the profile's fixes", run: func(ctx context.Context, st *state, _ doc.Path) (revision, error) {
		scratch, tried := *st, map[string]bool{}
		scratch.history, scratch.current, scratch.saved = []revision{{document: st.document()}}, 0, 0
		for {
			problems, _ := newView(ctx, scratch).Check(ctx) // a save that cannot be migrated may still be fixed
			i := slices.IndexFunc(problems, func(p migrate.Problem) bool { return p.Fix != nil && !tried[p.Path.String()+p.Message] })
			if i < 0 {
				all := scratch.unsaved()
				all.document = scratch.document()
				return all, ctx.Err()
			}
			tried[problems[i].Path.String()+problems[i].Message] = true
			size := scratch.document().Size()
			if err := scratch.apply(ctx, Fix(problems[i].Fix)); err != nil {
				return revision{}, err
			} else if scratch.document().Size() < size { // it dropped something, so the same path may be another value now
				delete(tried, problems[i].Path.String()+problems[i].Message)
			}
		}
	}}
}

// Try returns what an edit would make of the view's document, and its effects, for a preview.
func (v *View) Try(ctx context.Context, e Edit) (doc.Document, []migrate.Effect, error) {
	st := v.state
	r, err := e.run(ctx, &st, e.Path)
	return r.document, r.effects, err
}

var errOutdatedComparison = errors.New("the save has changed since this comparison; compare again")
