package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Timeline is two folders of snapshots of one campaign, compared name by name.
type Timeline struct {
	Snapshots    []*Snapshot // in natural order
	OnlyA, OnlyB []string    // the unpaired

	workspace *editor.Workspace
	options   TimelineOptions
}

// TimelineOptions say how to open and compare each pair.
type TimelineOptions struct {
	store.Options
	editor.CompareOptions
	Progress func(done, total int) // called from any goroutine
}

// Snapshot is one pair of a Timeline. It holds no text of the saves: see Timeline.Compare.
type Snapshot struct {
	Name    string        `json:"name"`
	Differs bool          `json:"differs"`
	Counts  diff.Counts   `json:"counts"`
	First   *Difference   `json:"first,omitempty"` // in file order
	Keys    []string      `json:"keys"`            // the top-level ones that differ, in file order
	Resized []Resized     `json:"resized"`         // the starkest first
	Failure *failure.Info `json:"-"`

	a, b *Row
}

// Difference is a place and what each side has there, as brief JSON. A side that lacks it is empty.
type Difference struct {
	Path string `json:"path"`
	A    string `json:"a"`
	B    string `json:"b"`
}

// HeaderPath is the Path of a Difference in the text before the JSON.
const HeaderPath = "(header)"

// Resized is a list that is at least twice as long on one side, which is how lost state shows among drifting numbers.
type Resized struct {
	Path string `json:"path"`
	A    int    `json:"a"`
	B    int    `json:"b"`
}

func (r Resized) String() string { return fmt.Sprintf("%s %d → %d", r.Path, r.A, r.B) }

func (r Resized) sizeRatio() float64 { return float64(max(r.A, r.B)+1) / float64(min(r.A, r.B)+1) }

const resizedKept = 8

// FirstDivergence returns the first snapshot that differs, or nil.
func (t *Timeline) FirstDivergence() *Snapshot {
	if i := slices.IndexFunc(t.Snapshots, func(s *Snapshot) bool { return s.Differs }); i >= 0 {
		return t.Snapshots[i]
	}
	return nil
}

// Doubt names a snapshot that could not be compared and comes before any that differs, or is empty.
func (t *Timeline) Doubt() string {
	i := slices.IndexFunc(t.Snapshots, func(s *Snapshot) bool { return s.Differs || s.Failure != nil })
	if i >= 0 && t.Snapshots[i].Failure != nil {
		return t.Snapshots[i].Name
	}
	return ""
}

// NewTimeline pairs the saves of two folders by name, in any letter case, and compares each pair.
func NewTimeline(ctx context.Context, w *editor.Workspace, a, b string, options TimelineOptions) (*Timeline, error) {
	var sides [2][]*Row
	for i, folder := range []string{a, b} {
		f, err := Run(ctx, w, []string{folder}, Job{Options: options.Options, withGameBackups: true})
		if err != nil {
			return nil, err
		}
		sides[i] = f.Rows
	}
	t := &Timeline{workspace: w, options: options}
	t.pair(sides[0], sides[1])
	if t.Snapshots == nil {
		return nil, failure.Inputf(
			"no save in %s (%d found) has the name of one in %s (%d found); snapshots are paired by name",
			a,
			len(sides[0]),
			b,
			len(sides[1]),
		)
	}
	inParallel(ctx, len(t.Snapshots), false, options.Progress,
		func(i int) int64 { return t.Snapshots[i].a.source.weight() + t.Snapshots[i].b.source.weight() },
		func(i int) {
			s := t.Snapshots[i]
			c, err := t.Compare(ctx, s)
			if err == nil {
				err = s.summarise(ctx, c)
			}
			s.Failure = failure.InfoOf(err)
		})
	return t, ctx.Err()
}

func (t *Timeline) pair(as, bs []*Row) {
	partners := map[*Row]*Row{}
	taken := map[*Row]bool{}
	for _, key := range []func(string) string{strings.Clone, strings.ToLower} {
		free := map[string]*Row{}
		for _, b := range bs {
			if !taken[b] {
				free[key(b.Name)] = b
			}
		}
		for _, a := range as {
			if b := free[key(a.Name)]; b != nil && !taken[b] && partners[a] == nil {
				partners[a] = b
				taken[b] = true
			}
		}
	}
	for _, a := range as {
		if b := partners[a]; b != nil {
			t.Snapshots = append(
				t.Snapshots, &Snapshot{Name: a.Name, Keys: []string{}, Resized: []Resized{}, a: a, b: b},
			)
		} else {
			t.OnlyA = append(t.OnlyA, a.Name)
		}
	}
	for _, b := range bs {
		if !taken[b] {
			t.OnlyB = append(t.OnlyB, b.Name)
		}
	}
}

// Paths returns a snapshot's two saves.
func (s *Snapshot) Paths() (a, b string) { return s.a.Path, s.b.Path }

// Compare reads a snapshot's two saves and returns their differences.
func (t *Timeline) Compare(ctx context.Context, s *Snapshot) (*editor.Comparison, error) {
	var views [2]*editor.View
	for i, row := range []*Row{s.a, s.b} {
		save, err := t.workspace.Open(ctx, row.Path, t.options.Options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Path, err)
		}
		views[i] = save.View()
	}
	return editor.Compare(ctx, views[0], views[1], t.options.CompareOptions)
}

func (s *Snapshot) summarise(ctx context.Context, c *editor.Comparison) (err error) {
	if c.HeaderDiffers() {
		s.First = &Difference{
			Path: HeaderPath,
			A:    strings.Clone(strings.TrimSpace(c.Before.Lead)),
			B:    strings.Clone(strings.TrimSpace(c.After.Lead)),
		}
	} else if first, _ := c.Root.First(ctx); first != nil { // the walk below reports a cancel
		s.First = new(differenceAt(first))
	}
	s.Differs = s.First != nil
	if !s.Differs {
		return ctx.Err()
	}
	s.Counts, err = c.Root.Counts(ctx)
	return errors.Join(err, c.Root.Walk(ctx, func(n *diff.Node) bool {
		if n.Parent != nil && n.Parent.Parent == nil && n.Differs() {
			s.Keys = append(s.Keys, strings.Clone(n.Segment().String()))
		}
		before, after := n.Before.Opened(), n.After.Opened()
		if n.Differs() && before.Kind() == doc.Array && after.Kind() == doc.Array {
			s.noteSizes(n, before.Len(), after.Len())
		}
		return true
	}))
}

func (s *Snapshot) noteSizes(n *diff.Node, a, b int) {
	if a == b || max(a, b) < 2*min(a, b) {
		return
	}
	s.Resized = append(s.Resized, Resized{Path: strings.Clone(n.Path().String()), A: a, B: b})
	slices.SortStableFunc(s.Resized, func(x, y Resized) int { return cmp.Compare(y.sizeRatio(), x.sizeRatio()) })
	s.Resized = s.Resized[:min(len(s.Resized), resizedKept)]
}
