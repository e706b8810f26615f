package report

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/align"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/mask"
	"github.com/savewright/savewright/model/note"
)

// redaction is a twin of a view with its private values masked. The twin is migrated and checked in its own right,
// so whatever a step or a check would make of a private value, it makes of the stand-in.
type redaction struct {
	*mask.Masker
	twin    *editor.View
	preview *editor.Preview
	flaws   []note.Problem // what the twin has that the real save does not, errors first
}

// maxWordTrials bounds the search for the words that a game needs, as each trial migrates and checks the save.
const maxWordTrials = 48

// redact tries each kind of stand-in until the twin behaves as the save does, and else returns the closest.
func redact(ctx context.Context, v *editor.View, private *privacy, real *editor.Preview) (*redaction, error) {
	options := mask.Options{Stem: freeStem(v), Personal: private.personal, Generations: generationPaths(ctx, v, real)}
	try := func(options mask.Options) (*redaction, error) {
		return maskedTwin(ctx, v, private.patterns, options, real)
	}
	best, err := bestStyle(options, try)
	if err != nil || !best.broken() {
		return best, err
	}
	// Perhaps a private value is also a word of the game, such as "hard". Spare all words, then as few as will do.
	words := best.Words()
	options.GameWords = setOf(words)
	spared, err := bestStyle(options, try)
	if err != nil || spared.broken() {
		return best, err
	}
	trials := 0
	for groups := [][]string{words}; len(groups) > 0; trials++ {
		if trials == maxWordTrials {
			return best, nil
		}
		group := groups[0]
		groups = groups[1:]
		fewer := spared.Options
		fewer.GameWords = maps.Clone(fewer.GameWords)
		for _, word := range group {
			delete(fewer.GameWords, word)
		}
		r, err := try(fewer)
		switch {
		case err != nil:
			return nil, err
		case !r.broken():
			spared = r
		case len(group) > 1:
			groups = append(groups, group[:len(group)/2], group[len(group)/2:])
		}
	}
	return spared, nil
}

func setOf(words []string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words {
		set[word] = true
	}
	return set
}

func bestStyle(options mask.Options, try func(mask.Options) (*redaction, error)) (*redaction, error) {
	var best *redaction
	for _, style := range []mask.Style{mask.Plain, mask.Small, mask.Shaped} {
		options.Style = style
		r, err := try(options)
		if err != nil || len(r.flaws) == 0 {
			return r, err
		}
		if best == nil || best.broken() && !r.broken() {
			best = r
		}
	}
	return best, nil
}

// maskedTwin makes the twin with one set of options.
func maskedTwin(
	ctx context.Context, v *editor.View, private []doc.Path, options mask.Options, real *editor.Preview,
) (*redaction, error) {
	m := mask.New(ctx, private, options)
	isHeld := func(pattern doc.Path) bool { return holdsAny(pattern, v.OnDisk, v.Document) }
	if !m.Learn(versions(v, real)...) && !slices.ContainsFunc(private, isHeld) {
		return &redaction{Masker: m, twin: v, preview: real}, ctx.Err()
	}
	r, err := newTwin(ctx, v, m, real)
	for err == nil && r.followReferences() {
		r, err = newTwin(ctx, v, m, real)
	}
	return r, err
}

func (r *redaction) broken() bool { return len(r.flaws) > 0 && r.flaws[0].Severity == note.Error }

// freeStem keeps the stand-ins of a second redaction apart from those of the first.
func freeStem(v *editor.View) string {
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

func generationPaths(ctx context.Context, v *editor.View, real *editor.Preview) (paths []doc.Path) {
	if v.Game() == nil {
		return nil
	}
	for _, d := range versions(v, real) {
		for _, path := range v.Game().GenerationPaths(ctx, d) {
			if !slices.ContainsFunc(paths, func(known doc.Path) bool { return slices.Equal(known, path) }) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func newTwin(ctx context.Context, v *editor.View, m *mask.Masker, real *editor.Preview) (_ *redaction, err error) {
	if err := maskDerived(ctx, v, m); err != nil {
		return nil, err
	}
	masked, err := m.Mask(v.Document)
	onDisk := masked
	if v.Dirty && err == nil {
		onDisk, err = m.Mask(v.OnDisk)
	}
	if err != nil {
		return nil, err
	}
	r := &redaction{Masker: m, twin: v.WithDocuments(ctx, onDisk, masked)}
	r.preview, err = preview(ctx, r.twin)
	if err != nil {
		return nil, err
	}
	switch {
	case r.preview.Err != nil && real.Err == nil:
		r.flaws = []note.Problem{{Severity: note.Error, Message: r.preview.Err.Error()}}
	case v.Profile != nil && !v.Profile.Recognises(ctx, v.Name(), masked) &&
		v.Profile.Recognises(ctx, v.Name(), v.Document):
		r.flaws = []note.Problem{{Severity: note.Error, Message: "its profile no longer recognises it"}}
	default:
		_, r.flaws = counterparts(real.Problems, r.preview.Problems, r.problemKey)
	}
	return r, nil
}

// maskDerived makes private whatever an unsaved migration has computed from a private value.
func maskDerived(ctx context.Context, v *editor.View, m *mask.Masker) error {
	history := v.Revisions()
	for i := 1; i < len(history) && v.Game() != nil; i++ {
		if history[i].Steps == nil {
			continue
		}
		before, err := m.Mask(history[i-1].Document)
		if err != nil {
			return err
		}
		after, err := m.Mask(history[i].Document)
		if err != nil {
			return err
		}
		target, err := v.Game().ParseTarget(history[i].Target)
		if err != nil { // the profile has changed since
			target = v.Target
		}
		err = editor.Diff(
			v.Game().Run(ctx, before, target, migrate.RunOptions{}).Document, after, nil,
		).Changes(ctx, func(n *diff.Node) bool {
			path := n.Path().WithWildcards()
			if n.After.Exists() && n.Differs() && !slices.ContainsFunc(m.Private, func(p doc.Path) bool {
				return p.Contains(path)
			}) {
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
		path := note.Origin(r.preview.Effects, flaw.Path)
		value := r.twin.Document.Get(path)
		if !value.IsContainer() && r.StandIn(value.Text()) != "" &&
			!slices.ContainsFunc(r.References, func(p doc.Path) bool { return p.Matches(path) }) {
			r.References = append(r.References, path.WithWildcards())
			found = true
		}
	}
	return found
}

func (r *redaction) problemKey(p note.Problem) string {
	return string(p.Severity) + " " + r.Path(p.Path).String()
}

// counterparts pairs each real item with the twin's that has the same key, or nil. It also returns the twin's others.
func counterparts[T any](real, twin []T, key func(T) string) (paired []*T, others []T) {
	keys := func(items []T) []string {
		all := make([]string, len(items))
		for i, item := range items {
			all[i] = key(item)
		}
		return all
	}
	taken := make([]bool, len(twin))
	paired = make([]*T, len(real))
	for i, partner := range align.ByKey(keys(twin), keys(real)) {
		if partner != align.None {
			paired[i] = &twin[partner]
			taken[partner] = true
		}
	}
	for i, item := range twin {
		if !taken[i] {
			others = append(others, item)
		}
	}
	return paired, others
}
