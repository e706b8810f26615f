package ui

import (
	"context"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/search"
)

// listedHits is how many hits are listed beneath the tree. Next and Previous reach them all.
const listedHits = 500

// hit is one result. One that a query computed has no place in the save.
type hit struct {
	path   doc.Path
	value  doc.Value
	placed bool
}

type results struct {
	count  int
	at     func(n int) hit
	listed []hit
}

type searchMode struct {
	name, example string
	find          func(ctx context.Context, root doc.Value, text string) (results, error)
}

var searchModes = []searchMode{
	{"Text", "Find a name or a value", findHits(search.Text)},
	{"Number", "Find a number however it is spelled, such as 1.5", findHits(search.Number)},
	{"Regex", "A regular expression, such as ^iron_", findHits(search.Regexp)},
	{"Path", "Go to a path, such as party.2.name or items.#.id", findPath},
	{"Query", "A gjson query, such as entities.#(hp<0)#.id", findQuery},
}

const (
	textMode  = 0
	pathMode  = 3
	queryMode = 4
)

func findHits(mode search.Mode) func(context.Context, doc.Value, string) (results, error) {
	return func(ctx context.Context, root doc.Value, text string) (results, error) {
		hits, err := search.Find(ctx, root, text, mode)
		if err != nil {
			return results{}, err
		}
		found := results{count: hits.Count(), at: func(n int) hit {
			h, _ := hits.At(n)
			return hit{h.Path, h.Value, true}
		}}
		for h := range hits.From(0) {
			if found.listed = append(found.listed, hit{slices.Clone(h.Path), h.Value, true}); len(found.listed) == listedHits {
				break
			}
		}
		return found, nil
	}
}

func findPath(ctx context.Context, root doc.Value, text string) (results, error) {
	pattern, err := doc.ParsePath(text)
	if err != nil {
		return results{}, err
	}
	found := results{at: func(n int) hit {
		for path, value := range root.Select(pattern) {
			if n--; n < 0 {
				return hit{slices.Clone(path), value, true}
			}
		}
		return hit{}
	}}
	for path, value := range root.Select(pattern) {
		if found.count++; found.count <= listedHits {
			found.listed = append(found.listed, hit{slices.Clone(path), value, true})
		} else if ctx.Err() != nil {
			break
		}
	}
	return found, ctx.Err()
}

func findQuery(ctx context.Context, root doc.Value, text string) (results, error) {
	result, err := search.Query(ctx, root, text)
	if err != nil || !result.Exists() {
		return results{}, err
	}
	rows := result.Rows()
	found := results{count: len(rows), at: func(n int) (h hit) {
		h.path, h.placed = rows[n].Path()
		h.value, _ = rows[n].Value()
		return h
	}}
	for n := range min(len(rows), listedHits) {
		found.listed = append(found.listed, found.at(n))
	}
	return found, nil
}
