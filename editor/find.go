package editor

import (
	"context"
	"iter"
	"slices"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/search"
)

// SearchMode says how the text of a Search is read.
type SearchMode int

// The modes.
const (
	ByText SearchMode = iota
	ByNumber
	ByRegexp
	ByPath
	ByQuery
)

// Search is a question that picks values of a save.
type Search struct {
	Mode SearchMode
	Text string
}

// Hit is one result of a search.
type Hit struct {
	Path     doc.Path
	Value    doc.Value
	Computed bool // a query made it, so it has no path
	Before   bool // in a diff, it is on the earlier side
}

// Hits are the results of a search, in order. The zero value has none.
type Hits struct {
	Count int
	from  func(first int) iter.Seq[Hit]
}

// From yields the hits from number first on. It may read much of the document.
func (h Hits) From(first int) iter.Seq[Hit] {
	if first >= h.Count {
		return func(func(Hit) bool) {}
	}
	return h.from(first)
}

// Page returns up to limit hits, from number first on.
func (h Hits) Page(first, limit int) []Hit {
	var page []Hit
	for hit := range h.From(first) {
		page = append(page, hit)
		if len(page) == limit {
			break
		}
	}
	return page
}

// Run searches a document. An empty text has no hits.
func (s Search) Run(ctx context.Context, root doc.Value) (Hits, error) {
	if s.Text == "" {
		return Hits{}, nil
	}
	switch s.Mode {
	case ByPath:
		return findPath(ctx, root, s.Text)
	case ByQuery:
		return findQuery(ctx, root, s.Text)
	case ByNumber:
		return findText(ctx, root, s.Text, search.Number)
	case ByRegexp:
		return findText(ctx, root, s.Text, search.Regexp)
	}
	return findText(ctx, root, s.Text, search.Text)
}

// RunOnDiff searches both sides of a diff: the later one, and then what the earlier one had in its place.
func (s Search) RunOnDiff(ctx context.Context, root *diff.Node) (Hits, error) {
	after, err := s.Run(ctx, root.After)
	if err != nil {
		return Hits{}, err
	}
	before, err := s.Run(ctx, root.Before)
	if err != nil {
		return Hits{}, err
	}
	earlier, err := onlyBefore(ctx, before, after)
	if err != nil {
		return Hits{}, err
	}
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			for hit := range after.From(first) {
				if !yield(hit) {
					return
				}
			}
			slices.Values(earlier[max(first-after.Count, 0):])(yield)
		}
	}
	return Hits{Count: after.Count + len(earlier), from: from}, nil
}

// onlyBefore returns the hits at paths where the later side has none, so that one row is not found twice.
func onlyBefore(ctx context.Context, before, after Hits) ([]Hit, error) {
	if before.Count == 0 {
		return nil, nil
	}
	found := make(map[string]bool, after.Count)
	for hit := range after.From(0) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		found[hit.Path.String()] = true
	}
	var hits []Hit
	for hit := range before.From(0) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !hit.Computed && !found[hit.Path.String()] {
			hit.Before = true
			hits = append(hits, hit)
		}
	}
	return hits, nil
}

func findText(ctx context.Context, root doc.Value, text string, mode search.Mode) (Hits, error) {
	found, err := search.Find(ctx, root, text, mode)
	if err != nil {
		return Hits{}, err
	}
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			for hit := range found.From(first) {
				if !yield(Hit{Path: slices.Clone(hit.Path), Value: hit.Value}) {
					return
				}
			}
		}
	}
	return Hits{Count: found.Count(), from: from}, nil
}

func findPath(ctx context.Context, root doc.Value, text string) (Hits, error) {
	pattern, err := doc.ParsePath(text)
	if err != nil {
		return Hits{}, err
	}
	count := 0
	for range root.Select(pattern) {
		if ctx.Err() != nil {
			return Hits{}, ctx.Err()
		}
		count++
	}
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			seen := 0
			for path, value := range root.Select(pattern) {
				seen++
				if seen > first && !yield(Hit{Path: slices.Clone(path), Value: value}) {
					return
				}
			}
		}
	}
	return Hits{Count: count, from: from}, nil
}

func findQuery(ctx context.Context, root doc.Value, text string) (Hits, error) {
	result, err := search.Query(ctx, root, text)
	if err != nil || !result.Exists() {
		return Hits{}, err
	}
	rows := result.Rows()
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			for _, row := range rows[first:] {
				path, placed := row.Path()
				value, _ := row.Value() // only a list or object of rows can fail
				if !yield(Hit{Path: path, Value: value, Computed: !placed}) {
					return
				}
			}
		}
	}
	return Hits{Count: len(rows), from: from}, nil
}
