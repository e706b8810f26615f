package textual

import (
	"cmp"
	"errors"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Spacing is how a block is laid out where no old entry shows it.
type Spacing struct {
	First     string // before the first entry
	Next      string // before each other entry
	Inline    string // before each other entry, if the first shares a line with the opening bracket
	Last      string // after the last entry
	Separator string // between entries, such as a comma
	Trailing  bool   // the last entry has a separator too
}

// Block writes the entries of a container, which is all that lies between its brackets.
type Block struct {
	Src string
	// Model is what Model returned, and Start and End are where its content lies in Src.
	Model      engine.Stored
	Start, End int
	Fresh      Spacing
	// Repeats is true if the values of one key may follow each other.
	Repeats bool
	// SeparatorAt, if set, returns the separator that follows an offset, with any gap before it, or "".
	SeparatorAt func(offset int) string
	// Outside, if set, picks the entries that the caller writes elsewhere.
	Outside func(*engine.Entry) bool
	// Write appends one entry.
	Write func(out []byte, e *engine.Entry) ([]byte, error)
}

// Model returns the stored container whose layout an entry's is to follow: itself as it was, or else a neighbour.
func Model(e *engine.Entry) engine.Stored {
	old := e.Old.Value
	switch {
	case old.Kind() == e.Value.Kind(), old.IsContainer() && isEmpty(old):
		return e.Old
	case e.Old.Exists() || e.Like.Key != e.Key || isEmpty(e.Value):
	case e.Like.Value.Kind() == e.Value.Kind() && !isEmpty(e.Like.Value):
		return e.Like
	}
	return engine.Stored{}
}

func isEmpty(container doc.Value) bool { return !container.At(0).Value.Exists() }

// Template returns the entry as it was, or else its neighbour.
func Template(e *engine.Entry) engine.Stored {
	if e.Old.Exists() {
		return e.Old
	}
	return e.Like
}

// Parts are the bytes of a stored entry. An item without a key has only a value.
type Parts struct {
	Key    string
	Equals string // with the gaps around it
	Value  string
}

// EqualsOr returns what stands between the key and the value, if that is only a sign and blanks.
func (p Parts) EqualsOr(otherwise string) string {
	if sign := strings.Trim(p.Equals, " \t"); sign == "=" || sign == ":" {
		return p.Equals
	}
	return otherwise
}

// KeepsKey reports whether an entry has the key that it had.
func KeepsKey(e *engine.Entry) bool { return e.Old.Exists() && e.Key == e.Old.Key }

// End returns where a stored entry ends in its file.
func End(s engine.Stored) int { return s.Offset() + len(s.Text()) }

// Keeps reports whether an entry has the value that it had.
func Keeps(e *engine.Entry) bool { return doc.SameBytes(e.Value, e.Old.Value) }

// Lined returns the spacing of a block with an entry on each line, if the block's own entry starts a line.
func Lined(e *engine.Entry, indent string) (Spacing, bool) {
	margin := engine.Margin(e.Gap)
	return Spacing{First: margin + indent, Next: margin + indent, Last: margin}, strings.Contains(margin, "\n")
}

// frame is the space at both ends of a block.
type frame struct {
	first    string
	padding  string // the space and comments after the last entry
	trailing bool
	lastEnd  int // of the model's last entry; 0 if it has none
}

func (b *Block) frame(e *engine.Entry) frame {
	f := frame{first: b.Fresh.First, padding: b.Fresh.Last, trailing: b.Fresh.Trailing}
	if !b.Model.Exists() {
		return f
	}
	_, foot := b.Model.Frame()
	lastEnd := End(b.Model) - len(foot)
	if isEmpty(b.Model.Value) || lastEnd <= b.Start {
		if inside := b.Src[b.Start:b.End]; !isBlank(inside) {
			f.first = inside
		}
		return f
	}
	separator := b.separatorAt(lastEnd)
	f.first = ScannerAt(b.Src, b.Start).While(Spaces)
	f.padding = engine.JoinGaps(e.Orphans(), b.Src[lastEnd+len(separator):b.End])
	f.trailing = separator != ""
	f.lastEnd = lastEnd
	if !e.Old.Exists() {
		f.padding = engine.Margin(f.padding)
	}
	return f
}

func isBlank(text string) bool { return strings.Trim(text, blob.Spaces) == "" }

func (b *Block) separatorAt(offset int) string {
	if b.SeparatorAt == nil {
		return ""
	}
	return b.SeparatorAt(offset)
}

var errRepeated = errors.New("a key cannot be repeated here")

// Append writes the entries with their gaps and separators.
func (b *Block) Append(out []byte, container *engine.Entry) ([]byte, error) {
	f := b.frame(container)
	count := 0
	separator := ""
	afterLast := false // the entry before was the model's last
	for e := range container.Entries {
		if b.Outside != nil && b.Outside(e) {
			continue
		}
		if !b.Repeats && e.Position > 0 && container.Value.Kind() == doc.Object {
			return nil, &doc.PathError{Path: doc.Path{doc.Key(e.Key)}, Err: errRepeated}
		}
		if e.Like.Exists() && e.Like.Offset() < b.Start {
			e.Like = engine.Stored{}
		}
		e.Gap = b.gap(e, count == 0, f)
		out = append(out, separator...)
		if afterLast && !e.Old.Exists() && startsLine(e.Gap) {
			// A comment that follows the last entry stays with it.
			comments := strings.TrimRight(f.padding, blob.Spaces)
			out = append(out, comments...)
			f.padding = f.padding[len(comments):]
		}
		var err error
		out, err = b.Write(append(out, e.Gap...), e)
		if err != nil {
			return nil, err
		}
		separator = b.separatorAfter(e)
		afterLast = e.Old.Exists() && End(e.Old) == f.lastEnd
		count++
	}
	if count == 0 && f.lastEnd == 0 {
		return append(out, b.Src[b.Start:b.End]...), nil
	}
	if f.trailing {
		out = append(out, separator...)
	}
	return append(out, f.padding...), nil
}

// startsLine reports whether a gap opens with a line break.
func startsLine(gap string) bool { return strings.HasPrefix(strings.TrimLeft(gap, "\r"), "\n") }

// gap allows for the first entry of a block having another gap than the rest.
func (b *Block) gap(e *engine.Entry, isFirst bool, f frame) string {
	model := Template(e)
	wasFirst := model.Exists() && model.Offset()-len(model.Gap()) == b.Start
	switch {
	case !isBlank(e.Gap), isFirst && wasFirst && e.Old.Exists():
		return e.Gap
	case isFirst:
		return f.first
	case wasFirst && strings.Contains(e.Gap, "\n"):
		return engine.Margin(e.Gap)
	case wasFirst && e.Parent.Parent != nil:
		return b.Fresh.Inline
	case wasFirst || !model.Exists():
		return b.Fresh.Next
	case isBlank(model.Gap()):
		return model.Gap()
	}
	return e.Gap
}

func (b *Block) separatorAfter(e *engine.Entry) string {
	own := ""
	if e.Old.Exists() {
		own = b.separatorAt(End(e.Old))
	} else if e.Like.Exists() {
		own = b.separatorAt(End(e.Like))
		own = own[max(0, len(own)-1):]
	}
	return cmp.Or(own, b.Fresh.Separator)
}
