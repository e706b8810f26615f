package editor

import (
	"context"
	"iter"
	"regexp"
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

	// The rest does not apply to a path or a query, which says itself where it looks.
	NamesOnly bool
	Within    doc.Path
	// Labelled finds values by what people call them, for a search by text. It may be nil.
	Labelled func(ctx context.Context, root doc.Value, text string) []Hit
}

// IsFreeText reports whether the search looks through names and values, unlike a path or a query.
func (s Search) IsFreeText() bool { return s.Mode != ByPath && s.Mode != ByQuery }

// Regexp returns what finds the matching part of a name or a value, for a search that IsFreeText.
func (s Search) Regexp() (*regexp.Regexp, error) {
	if s.Mode == ByRegexp {
		return regexp.Compile(s.Text)
	}
	return regexp.Compile("(?i)" + regexp.QuoteMeta(s.Text))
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
	exact int // how many of the first have exactly the name that was searched for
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
		return s.findText(ctx, root, search.Number)
	case ByRegexp:
		return s.findText(ctx, root, search.Regexp)
	}
	hits, err := s.findText(ctx, root, search.Text)
	if err != nil || s.Labelled == nil {
		return hits, err
	}
	labelled, err := s.onlyLabelled(ctx, root)
	return hits.inserted(hits.exact, labelled), err
}

// onlyLabelled returns the values that only their label makes hits, so that no row is found twice.
func (s Search) onlyLabelled(ctx context.Context, root doc.Value) ([]Hit, error) {
	text, err := s.Regexp()
	if err != nil {
		return nil, err
	}
	isLeftOut := func(hit Hit) bool {
		if len(hit.Path) <= len(s.Within) || !s.Within.Contains(hit.Path) {
			return true
		}
		if text.MatchString(hit.Path[len(hit.Path)-1].Key) {
			return true
		}
		return !s.NamesOnly && !hit.Value.Opened().IsContainer() && text.MatchString(hit.Value.Text())
	}
	return slices.DeleteFunc(s.Labelled(ctx, root, s.Text), isLeftOut), ctx.Err()
}

// inserted returns the hits with more before number at.
func (h Hits) inserted(at int, more []Hit) Hits {
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			number := first
			if number < at {
				for hit := range h.From(number) {
					if !yield(hit) {
						return
					}
					number++
					if number == at {
						break
					}
				}
			}
			for ; number < at+len(more); number++ {
				if !yield(more[number-at]) {
					return
				}
			}
			h.From(number - len(more))(yield)
		}
	}
	return Hits{Count: h.Count + len(more), from: from}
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
	return after.inserted(after.Count, earlier), nil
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

func (s Search) findText(ctx context.Context, root doc.Value, mode search.Mode) (Hits, error) {
	find := search.Find
	if s.NamesOnly {
		find = search.FindKeys
	}
	found, err := find(ctx, root.Get(s.Within), s.Text, mode)
	if err != nil {
		return Hits{}, err
	}
	from := func(first int) iter.Seq[Hit] {
		return func(yield func(Hit) bool) {
			for hit := range found.From(first) {
				if !yield(Hit{Path: s.Within.Join(hit.Path...), Value: hit.Value}) {
					return
				}
			}
		}
	}
	return Hits{Count: found.Count(), exact: found.Exact(), from: from}, nil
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
