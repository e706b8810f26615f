package engine

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// Splicer is a Writer whose containers say nothing about their content, so that one value's bytes can be replaced and
// read again alone. That spares a few edits of a large file a pass over all of it. See BenchmarkSet in package xml.
type Splicer interface {
	// Splice returns the bytes of a changed value, or of a container whose entries have changed places, and what they
	// read as. If it is not ok, the whole file is written and read as usual.
	Splice(e *Entry) (text string, reads doc.Value, ok bool)
}

// mostSplices is about where one pass over the file becomes the quicker way.
const mostSplices = 2000

// splice is one changed value.
type splice struct {
	start, end int
	text       string
}

type splicing struct {
	Splicer
	splices []splice
	changes []doc.Change
}

// spliced returns the parts of the file's text with another root, and what they read as. It is not ok unless only a
// few values have changed.
func (f *File) spliced(root doc.Value) (parts []string, reads doc.Value, ok bool) {
	splicer, ok := f.writer.(Splicer)
	s := splicing{Splicer: splicer}
	if !ok || !s.entry(f.root(root, &write{File: f}), nil) {
		return nil, doc.Value{}, false
	}
	reads, err := doc.Batch(f.Doc.Root, s.changes, &f.Doc.Style, "")
	copied := 0
	for _, each := range s.splices {
		parts = append(parts, f.src[copied:each.start], each.text)
		copied = each.end
	}
	return append(parts, f.src[copied:]), reads, err == nil
}

func (s *splicing) entry(e *Entry, path doc.Path) bool {
	if e.write.spans[e.Old.span].size == 1 || !e.paired().keepsEveryPlace() {
		isSmall := len(e.Old.Text()) <= len(e.write.src)/2
		return e.Parent != nil && isSmall && s.value(e, path)
	}
	for _, step := range e.paired().steps {
		if step.isSame {
			continue
		}
		child := e.child(step)
		if !child.Unchanged() && !s.entry(&child, path.Join(child.steps()...)) {
			return false
		}
	}
	return true
}

// keepsEveryPlace reports whether no entry was added, removed, renamed or moved. The steps are then in the document's
// order too, as doc.Batch needs them.
func (p *plan) keepsEveryPlace() bool {
	isAlike := func(a, b group) bool { return a.key == b.key && a.count() == b.count() }
	if p.isModel || p.isRearranged || len(p.oldGroups) == 0 || !slices.EqualFunc(p.oldGroups, p.groups, isAlike) {
		return false
	}
	for i, step := range p.steps {
		if int(step.origin) != i {
			return false
		}
	}
	return true
}

func (s *splicing) value(e *Entry, path doc.Path) bool {
	if len(s.splices) == mostSplices || e.fit() != nil {
		return false
	}
	text, reads, ok := s.Splice(e)
	start := e.Old.Offset()
	s.splices = append(s.splices, splice{start: start, end: start + len(e.Old.Text()), text: text})
	s.changes = append(s.changes, doc.Change{Path: path, Action: doc.Verbatim(reads)})
	return ok
}
