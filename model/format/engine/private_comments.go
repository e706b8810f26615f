package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// regions are where a file's private entries lie, each with the gap before it, in order.
type regions struct {
	src  string
	rest []region // those that may reach a comment that has not been asked about
}

type region struct{ start, end int }

func (f *File) privateRegions(private []doc.Path) *regions {
	r := &regions{src: f.src}
	r.gather(f.root(f.Doc.Root, &write{File: f}), private)
	slices.SortFunc(r.rest, func(a, b region) int { return cmp.Compare(a.start, b.start) })
	return r
}

func (r *regions) gather(parent *Entry, patterns []doc.Path) {
	if len(patterns) == 0 || !parent.Value.IsContainer() {
		return
	}
	for e := range parent.Entries {
		below := doc.Below(patterns, e.steps())
		if e.Value.IsLoneItem() {
			below = append(below, doc.Below(below, doc.Path{doc.Index(0)})...)
		}
		switch {
		case !e.Old.Exists():
		case slices.ContainsFunc(below, func(rest doc.Path) bool { return len(rest) == 0 }):
			start := e.Old.Offset()
			r.rest = append(r.rest, region{start: start - len(e.Old.Gap()), end: start + len(e.Old.Text())})
		default:
			r.gather(e, below)
		}
	}
}

// onlyMarks is what lies between an entry and a comment that follows it.
var onlyMarks = lazy.Regexp(`^[\s,;#/<!\[\]=>-]*$`)

// claim reports whether a comment is in a region or right after one. Comments must be asked about in order.
func (r *regions) claim(start, end int) bool {
	for len(r.rest) > 0 && r.rest[0].start <= start {
		first := &r.rest[0]
		if start < first.end || onlyMarks().MatchString(r.src[first.end:start]) {
			first.end = max(first.end, end)
			return true
		}
		r.rest = r.rest[1:]
	}
	return false
}

// emptied replaces the words of a comment, and keeps the marks and spaces at its ends.
func emptied(comment string) string {
	words := strings.Trim(comment, "-?[]= \t\r\n")
	if words == "" {
		return comment
	}
	return strings.Replace(comment, words, "masked", 1)
}
