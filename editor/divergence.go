package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Timeline is two folders of snapshots of one campaign, compared name by name.
type Timeline struct {
	Snapshots    []*Snapshot // in natural order
	OnlyA, OnlyB []string    // the unpaired

	workspace *Workspace
	options   TimelineOptions
}

// TimelineOptions say how to open and compare each pair.
type TimelineOptions struct {
	Options
	CompareOptions
	Progress func(done, total int) // called from any goroutine
}

// Snapshot is one pair of a Timeline. It holds no text of the saves: see Timeline.Compare.
type Snapshot struct {
	Name    string      `json:"name"`
	Differs bool        `json:"differs"`
	Counts  diff.Counts `json:"counts"`
	First   *Difference `json:"first,omitempty"` // in file order
	Keys    []string    `json:"keys"`            // the top-level ones that differ, in file order
	Resized []Resized   `json:"resized"`         // the starkest first
	Failure *Mishap     `json:"-"`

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

func (r Resized) starkness() float64 { return float64(max(r.A, r.B)+1) / float64(min(r.A, r.B)+1) }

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
	if i := slices.IndexFunc(t.Snapshots, func(s *Snapshot) bool { return s.Differs || s.Failure != nil }); i >= 0 && t.Snapshots[i].Failure != nil {
		return t.Snapshots[i].Name
	}
	return ""
}

// Timeline pairs the saves of two folders by name, in any letter case, and compares each pair.
func (w *Workspace) Timeline(ctx context.Context, a, b string, options TimelineOptions) (*Timeline, error) {
	var sides [2][]*Row
	for i, folder := range []string{a, b} {
		f, err := w.RunBatch(ctx, []string{folder}, Batch{Options: options.Options, withGameBackups: true})
		if err != nil {
			return nil, err
		}
		sides[i] = f.Rows
	}
	t := &Timeline{workspace: w, options: options}
	if t.pair(sides[0], sides[1]); t.Snapshots == nil {
		return nil, &InputError{fmt.Errorf("no save in %s (%d found) has the name of one in %s (%d found); snapshots are paired by name", a, len(sides[0]), b, len(sides[1]))}
	}
	inParallel(ctx, len(t.Snapshots), false, options.Progress,
		func(i int) int64 { return t.Snapshots[i].a.source.weight() + t.Snapshots[i].b.source.weight() },
		func(i int) {
			s := t.Snapshots[i]
			c, err := t.Compare(ctx, s)
			if err == nil {
				err = s.summarise(ctx, c)
			}
			s.Failure = detach(err)
		})
	return t, ctx.Err()
}

func (t *Timeline) pair(as, bs []*Row) {
	partners, taken := map[*Row]*Row{}, map[*Row]bool{}
	for _, key := range []func(string) string{strings.Clone, strings.ToLower} {
		free := map[string]*Row{}
		for _, b := range bs {
			if !taken[b] {
				free[key(b.Name)] = b
			}
		}
		for _, a := range as {
			if b := free[key(a.Name)]; b != nil && !taken[b] && partners[a] == nil {
				partners[a], taken[b] = b, true
			}
		}
	}
	for _, a := range as {
		if b := partners[a]; b != nil {
			t.Snapshots = append(t.Snapshots, &Snapshot{Name: a.Name, Keys: []string{}, Resized: []Resized{}, a: a, b: b})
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
func (t *Timeline) Compare(ctx context.Context, s *Snapshot) (*Comparison, error) {
	var views [2]*View
	for i, row := range []*Row{s.a, s.b} {
		save, err := t.workspace.Open(ctx, row.Path, t.options.Options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Path, err)
		}
		views[i] = save.View()
	}
	return Compare(ctx, views[0], views[1], t.options.CompareOptions)
}

func (s *Snapshot) summarise(ctx context.Context, c *Comparison) (err error) {
	if c.HeaderDiffers() {
		s.First = &Difference{HeaderPath, strings.Clone(strings.TrimSpace(c.Before.Lead)), strings.Clone(strings.TrimSpace(c.After.Lead))}
	} else if first, _ := c.Root.First(ctx); first != nil { // the walk below reports a cancel
		s.First = &Difference{strings.Clone(first.Path().String()), display.BriefJSON(first.Before), display.BriefJSON(first.After)}
	}
	if s.Differs = s.First != nil; !s.Differs {
		return ctx.Err()
	}
	s.Counts, err = c.Root.Counts(ctx)
	return errors.Join(err, c.Root.Walk(ctx, func(n *diff.Node) bool {
		if n.Parent != nil && n.Parent.Parent == nil && n.Differs() {
			s.Keys = append(s.Keys, strings.Clone(n.Segment().String()))
		}
		if before, after := n.Before.Opened(), n.After.Opened(); n.Differs() && before.Kind() == doc.Array && after.Kind() == doc.Array {
			s.noteSizes(n, before.Len(), after.Len())
		}
		return true
	}))
}

func (s *Snapshot) noteSizes(n *diff.Node, a, b int) {
	if a == b || max(a, b) < 2*min(a, b) {
		return
	}
	s.Resized = append(s.Resized, Resized{strings.Clone(n.Path().String()), a, b})
	slices.SortStableFunc(s.Resized, func(x, y Resized) int { return cmp.Compare(y.starkness(), x.starkness()) })
	s.Resized = s.Resized[:min(len(s.Resized), resizedKept)]
}
