package editor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/mask"
)

// redaction is a twin of a view with its private values masked. The twin is migrated and checked in its own right,
// so whatever a step or a check would make of a private value, it makes of the stand-in.
type redaction struct {
	*mask.Masker
	twin    *View
	preview *Preview
	flaws   []migrate.Problem // what the twin has that the real save does not, errors first
}

// privatePaths returns the patterns to mask: the profile's, the user's, and wherever the effects take those values.
func (v *View) privatePaths(options ReportOptions, real *Preview) (picked, all []doc.Path, err error) {
	if !options.KeepPrivate {
		picked = v.PrivatePaths()
		for _, p := range v.Candidates {
			picked = append(picked, p.Private...)
		}
	}
	effects := slices.Concat(v.state.unsaved().effects, real.Effects)
	for _, path := range options.Redact {
		if !holdsAny(path, v.versions(real)...) {
			return nil, nil, &InputError{fmt.Errorf("there is nothing at %s to redact, so nothing was written; check its spelling", path)}
		}
		picked = append(picked, path)
	}
	all = slices.Clone(picked)
	for _, e := range slices.Backward(effects) {
		all = carry(all, e.Path, e.From)
	}
	for _, e := range effects {
		all = carry(all, e.From, e.Path)
	}
	return picked, all, nil
}

func holdsAny(pattern doc.Path, documents ...doc.Document) bool {
	for _, d := range documents {
		for _, value := range d.Root.Select(pattern) {
			if value.Exists() {
				return true
			}
		}
	}
	return false
}

// carry adds to the patterns the places that a move or copy links them to.
func carry(patterns []doc.Path, from, to doc.Path) []doc.Path {
	if from == nil || to == nil {
		return patterns
	}
	for _, p := range patterns {
		shared := min(len(p), len(from))
		if !slices.EqualFunc(p[:shared], from[:shared], func(a, b doc.Segment) bool { return a.Covers(b) || b.Covers(a) }) {
			continue
		}
		linked := to.Pair(from, p[:shared].Join(from[shared:]...)).Join(p[shared:]...)
		if !slices.ContainsFunc(patterns, func(known doc.Path) bool { return known.Contains(linked) }) {
			patterns = append(patterns, linked)
		}
	}
	return patterns
}

// redact tries each kind of stand-in until the twin behaves as the save does, and else returns the closest.
func (v *View) redact(ctx context.Context, private []doc.Path, real *Preview) (best *redaction, err error) {
	stem := v.freeStem()
	for _, keepWords := range []bool{false, true} {
		for _, style := range []mask.Style{mask.Plain, mask.Small, mask.Shaped} {
			m := mask.New(ctx, private, mask.Options{Style: style, Stem: stem, KeepWords: keepWords, Generations: v.generationPaths()})
			if !m.Learn(v.versions(real)...) && !slices.ContainsFunc(private, func(p doc.Path) bool { return holdsAny(p, v.OnDisk, v.Document) }) {
				return &redaction{Masker: m, twin: v, preview: real}, ctx.Err()
			}
			r, err := v.twin(ctx, m, real)
			for err == nil && r.followReferences() {
				r, err = v.twin(ctx, m, real)
			}
			if err != nil || len(r.flaws) == 0 {
				return r, err
			}
			if best == nil || best.broken() && !r.broken() {
				best = r
			}
		}
	}
	return best, nil
}

func (r *redaction) broken() bool { return len(r.flaws) > 0 && r.flaws[0].Severity == migrate.Error }

// freeStem keeps the stand-ins of a second redaction apart from those of the first.
func (v *View) freeStem() string {
	for stem := "redacted-"; ; stem = "re-" + stem {
		taken := false
		for chunk := range v.Document.Chunks {
			taken = taken || strings.Contains(chunk, stem)
		}
		if !taken || len(stem) > 30 {
			return stem
		}
	}
}

func (v *View) generationPaths() (paths []doc.Path) {
	if v.Profile != nil {
		for _, d := range v.Profile.Domains {
			if len(d.GenerationPath()) > 0 {
				paths = append(paths, d.GenerationPath())
			}
		}
	}
	return paths
}

func (v *View) twin(ctx context.Context, m *mask.Masker, real *Preview) (_ *redaction, err error) {
	if err := v.maskDerived(ctx, m); err != nil {
		return nil, err
	}
	st := v.state
	masked, err := m.Mask(v.Document)
	if st.onDisk = masked; v.Dirty && err == nil {
		st.onDisk, err = m.Mask(v.OnDisk)
	}
	if err != nil {
		return nil, err
	}
	st.history, st.current, st.saved = []revision{{document: masked}}, 0, 0
	r := &redaction{Masker: m, twin: newView(ctx, st)}
	if r.preview, err = r.twin.lean(ctx); err != nil {
		return nil, err
	}
	switch {
	case r.preview.Err != nil && real.Err == nil:
		r.flaws = []migrate.Problem{{Severity: migrate.Error, Message: r.preview.Err.Error()}}
	case v.Profile != nil && !v.Profile.Recognises(ctx, st.name, masked) && v.Profile.Recognises(ctx, st.name, v.Document):
		r.flaws = []migrate.Problem{{Severity: migrate.Error, Message: "its profile no longer recognises it"}}
	default:
		_, r.flaws = counterparts(real.Problems, r.preview.Problems, r.problemKey)
	}
	return r, nil
}

// maskDerived makes private whatever an unsaved migration has computed from a private value.
func (v *View) maskDerived(ctx context.Context, m *mask.Masker) error {
	st := &v.state
	for i := min(st.saved, st.current) + 1; i <= st.current && st.game != nil; i++ {
		if st.history[i].steps == nil {
			continue
		}
		before, err := m.Mask(st.history[i-1].document)
		if err != nil {
			return err
		}
		after, err := m.Mask(st.history[i].document)
		if err != nil {
			return err
		}
		target, err := st.game.ParseTarget(st.history[i].target)
		if err != nil { // the profile has changed since
			target = v.Target
		}
		err = Diff(st.game.Run(ctx, before, target, migrate.RunOptions{}).Document, after, nil).Changes(ctx, func(n *diff.Node) bool {
			if path := n.Path().General(); n.After.Exists() && n.Differs() && !slices.ContainsFunc(m.Private, func(p doc.Path) bool { return p.Contains(path) }) {
				m.Private = append(slices.Clip(m.Private), path)
			}
			return true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// followReferences finds short references, such as an id of 7, where a check misses what they referred to.
func (r *redaction) followReferences() (found bool) {
	for _, flaw := range r.flaws {
		path := migrate.Origin(r.preview.Effects, flaw.Path)
		value := r.twin.Document.Get(path)
		if !value.IsContainer() && r.StandIn(value.Text()) != "" && !slices.ContainsFunc(r.References, func(p doc.Path) bool { return p.Matches(path) }) {
			r.References, found = append(r.References, path.General()), true
		}
	}
	return found
}

func (r *redaction) problemKey(p migrate.Problem) string {
	return string(p.Severity) + " " + r.Path(p.Path).String()
}

// counterparts pairs each real item with the twin's that has the same key, or nil. It also returns the twin's others.
func counterparts[T any](real, twin []T, key func(T) string) (paired []*T, others []T) {
	waiting, taken := map[string][]int{}, make([]bool, len(twin))
	for i, item := range twin {
		k := key(item)
		waiting[k] = append(waiting[k], i)
	}
	paired = make([]*T, len(real))
	for i, item := range real {
		if k := key(item); len(waiting[k]) > 0 {
			paired[i], taken[waiting[k][0]], waiting[k] = &twin[waiting[k][0]], true, waiting[k][1:]
		}
	}
	for i, item := range twin {
		if !taken[i] {
			others = append(others, item)
		}
	}
	return paired, others
}
