package editor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap/blob"
)

// CompareOptions adjust a comparison of two saves.
type CompareOptions struct {
	Ignore  []doc.Path
	Migrate bool // first bring both, in memory, to the target of the first
}

// Comparison is the differences from one save to another.
type Comparison struct {
	Root          *diff.Node
	Before, After doc.Document
	// Either save may be beyond the target that both were to be migrated to, and is then compared as it is.
	BeforeAhead, AfterAhead bool

	first, second *View
	migrate       bool
	ignore        []doc.Path
}

// Compare finds what differs from a to b.
func Compare(ctx context.Context, a, b *View, options CompareOptions) (*Comparison, error) {
	c := &Comparison{
		Before: a.Document, After: b.Document,
		first: a, second: b, migrate: options.Migrate, ignore: options.Ignore,
	}
	if options.Migrate {
		var err error
		c.Before, c.BeforeAhead, err = a.migratedTo(ctx, a.Target)
		if err != nil {
			return nil, err
		}
		c.After, c.AfterAhead, err = b.migratedTo(ctx, a.Target)
		if err != nil {
			return nil, err
		}
	}
	c.Root = diff.Compare(c.Before.Root, c.After.Root, diff.Options{Ignore: options.Ignore})
	return c, ctx.Err()
}

func (v *View) migratedTo(ctx context.Context, target migrate.Target) (d doc.Document, ahead bool, err error) {
	err = v.Err
	if v.Profile != nil && v.state.gameErr == nil {
		target, err = v.Profile.ParseTarget(target.Name)
		if err == nil {
			result := v.state.game.Run(ctx, v.Document, target, migrate.RunOptions{})
			d = result.Document
			err = result.Err
			ahead = slices.ContainsFunc(
				v.state.game.Plan(ctx, v.Document, target).Domains,
				func(row migrate.DomainRow) bool { return row.State == migrate.Ahead },
			)
		}
	}
	if err != nil {
		return d, false, fmt.Errorf("%s: %w", v.Title, err)
	}
	return d, ahead, nil
}

// Reversed returns the differences from the second save to the first, for a patch in that direction.
func (c *Comparison) Reversed() *Comparison {
	return &Comparison{
		Root:        diff.Compare(c.After.Root, c.Before.Root, diff.Options{Ignore: c.ignore}),
		Before:      c.After,
		After:       c.Before,
		BeforeAhead: c.AfterAhead,
		AfterAhead:  c.BeforeAhead,
		first:       c.second,
		second:      c.first,
		migrate:     c.migrate,
		ignore:      c.ignore,
	}
}

// HeaderDiffers reports whether the text before the JSON, such as a version line, differs.
func (c *Comparison) HeaderDiffers() bool {
	return Header(c.Before) != Header(c.After)
}

// Header returns the lines before a document's JSON as one line. A BOM, spacing and comments are not a header.
func Header(d doc.Document) string {
	lead := strings.TrimPrefix(d.Lead, blob.BOM)
	return strings.Join(strings.Fields(lead[doc.SkipSpace(lead, 0):]), " ")
}

// Take is the edit that gives the first save the other side's version of one row.
// If both were migrated for the comparison, the first save's migration is applied with it.
func (c *Comparison) Take(row *diff.Node) Edit {
	return Edit{Label: "Take " + row.Path().String(), Path: row.Path(), run: func(
		ctx context.Context, st *state, _ doc.Path,
	) (r Revision, err error) {
		r.Document = st.document()
		if !r.Document.SameBytes(c.first.Document) {
			return r, failure.Input(errOutdatedComparison)
		}
		if c.migrate {
			r, err = Migrate("").run(ctx, st, nil)
			if err != nil {
				return r, err
			}
		}
		r.Document, err = row.TakeAfter(c.Before)
		return r, err
	}}
}
