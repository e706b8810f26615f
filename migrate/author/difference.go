package author

import (
	"context"
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/diff"
	"github.com/savewright/savewright/model/doc"
)

// Difference is one way in which the newer save differs from what a draft makes of the older one.
type Difference struct {
	Kind  diff.Kind `json:"kind"`
	Path  doc.Path  `json:"path"` // from the document's root, with # for every index
	First doc.Path  `json:"first"`
	Count int       `json:"count"`
	Play  bool      `json:"play"` // another value of the same type, or other items in a list; else keys or types differ
}

func (d Difference) String() string {
	text := fmt.Sprintf("%s %q", d.Kind, d.Path)
	if d.Count > 1 {
		text += fmt.Sprintf(" (%d values)", d.Count)
	}
	return text
}

// mostDifferences bounds the list where keys are data, and so each has a path of its own.
const mostDifferences = 1000

// differences lists those of shape first. Other values in an envelope, such as its checksum, are left out.
func differences(ctx context.Context, result, after doc.Document, domains []Domain) (found []Difference, err error) {
	positions := map[string]int{}
	listed := map[bool]int{}
	err = diff.Compare(result.Root, after.Root, diff.Options{}).Changes(ctx, func(n *diff.Node) bool {
		if !n.Differs() {
			return true
		}
		d := Difference{Kind: n.Kind, First: n.Path(), Count: 1, Play: isPlay(n)}
		d.Path = d.First.WithWildcards()
		if d.Play && len(domains) > 0 && !domains[0].inside().Contains(d.Path) &&
			!domains[0].At.Join(domains[0].Field...).Matches(d.Path) {
			return true
		}
		key := fmt.Sprint(d.Kind, d.Play, d.Path)
		if at, seen := positions[key]; seen {
			found[at].Count++
		} else {
			listed[d.Play]++
			if listed[d.Play] <= mostDifferences {
				positions[key] = len(found)
				found = append(found, d)
			}
		}
		return true
	})
	play := slices.DeleteFunc(slices.Clone(found), func(d Difference) bool { return !d.Play })
	return append(slices.DeleteFunc(found, func(d Difference) bool { return d.Play }), play...), err
}

func isPlay(n *diff.Node) bool {
	if n.Kind == diff.Changed {
		return n.Before.Kind() == n.After.Kind() || !n.Before.IsData() || !n.After.IsData()
	}
	return n.Segment().IsIndex()
}
