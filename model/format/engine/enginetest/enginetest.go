// Package enginetest is the conformance test that every codec runs on its samples.
package enginetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap"
)

// Options say where a format falls short of the rest, for reasons of its own.
type Options struct {
	// OpenEnded is for a format with no mark at its end, so that a file that was cut between entries is whole.
	OpenEnded bool
	// FrameBytes is how many bytes an edit may change outside its entry, in lengths and checksums.
	FrameBytes int
	// Skip, if set, picks paths whose edits rightly change more than themselves.
	Skip func(d doc.Document, path doc.Path) bool
}

// tries is how many places of the sample each check visits. Each reads the whole sample again.
func (s sample) tries() int { return min(max(4, 4<<20/(len(s.src)+1)/2), 64) }

// Conform checks a codec on a sample, which is the text inside any layers.
func Conform(t *testing.T, c engine.Codec, src string, options Options) {
	t.Helper()
	s := sample{T: t, options: options, codec: c, src: src, file: Open(t, c, src)}
	s.body = engine.BodyOf(s.file)
	if c.Sniff([]byte(src)) == wrap.No {
		t.Error("the codec does not recognise the sample")
	}
	afresh, err := s.file.EncodeAfresh(s.file.Doc.Root)
	if err != nil || afresh != src {
		t.Errorf("with copying switched off: %v, %s", err, difference(src, afresh))
	}
	paths := allPaths(s.file.Doc.Root, nil, nil)
	for i := 0; i < len(paths); i += len(paths)/s.tries() + 1 {
		if options.Skip != nil && options.Skip(s.file.Doc, paths[i]) {
			continue
		}
		s.editOneValue(paths[i])
		if !c.Describe().ValuesOnly {
			s.restructure(paths[i])
		}
	}
	s.truncate()
}

// Open reads a text that must be valid.
func Open(t testing.TB, c engine.Codec, src string) *engine.File {
	t.Helper()
	f, err := engine.Open(context.Background(), c, src)
	if err != nil {
		t.Fatalf("%v, in %.300q", err, src)
	}
	return f
}

// Fuzz runs a codec's fuzz target. Whatever it reads, it must write afresh as a text that reads the same.
func Fuzz(f *testing.F, c engine.Codec, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		c.Sniff([]byte(src))
		file, err := engine.Open(context.Background(), c, src)
		if errors.Is(err, engine.ErrBadReader) {
			t.Fatal(err)
		}
		if err != nil {
			return
		}
		afresh, err := file.EncodeAfresh(file.Doc.Root)
		if err != nil {
			t.Fatal(err)
		}
		if again := Open(t, c, afresh); !doc.SameBytes(again.Doc.Root, file.Doc.Root) {
			t.Fatalf("written afresh as %q, it reads as %s", afresh, again.Doc.Root.TypedText())
		}
		sample{T: t, codec: c, src: src, file: file, body: engine.BodyOf(file)}.editAnywhere()
	})
}

// editAnywhere sets and removes one entry. Each is refused, or gives a text that opens as its preview.
func (s sample) editAnywhere() {
	d := s.file.Doc
	paths := allPaths(d.Root, nil, nil)
	if len(paths) == 0 {
		return
	}
	path := paths[len(s.src)%len(paths)]
	var edits []doc.Document
	if removed, err := d.Delete(path); err == nil {
		edits = append(edits, removed)
	}
	if value, ok := another(d.Get(path)); ok {
		if changed, err := d.Set(path, value); err == nil {
			edits = append(edits, changed)
		}
	}
	for _, edited := range edits {
		if _, err := s.body.Seal(edited); !errors.Is(err, wrap.ErrCannotHold) {
			s.write(edited, nil)
		}
	}
}

type sample struct {
	*testing.T
	options Options
	codec   engine.Codec
	src     string
	file    *engine.File
	body    codec.Body
}

func allPaths(v doc.Value, at doc.Path, paths []doc.Path) []doc.Path {
	duplicates := v.DuplicateKeys()
	for e := range v.Entries {
		if !duplicates.Has(e) {
			path := at.Join(e.Segment())
			paths = allPaths(e.Value, path, append(paths, path))
		}
	}
	return paths
}

// write returns the text of an edited document and what that reads as. The text is empty if the codec refuses.
func (s sample) write(d doc.Document, err error) (string, doc.Document) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
	text, err := s.file.Encode(d.Root)
	if _, hasPath := errors.AsType[*doc.PathError](err); hasPath && errors.Is(err, wrap.ErrCannotHold) {
		return "", d
	}
	if err != nil {
		s.Fatal(err)
	}
	again := Open(s, s.codec, text).Doc
	s.expectSameWhenSealed(d, text, again)
	return text, again
}

// expectSameWhenSealed checks that a write, which may splice and read back only some entries, gives the same as a
// pass over the whole file.
func (s sample) expectSameWhenSealed(edited doc.Document, text string, reads doc.Document) {
	s.Helper()
	var written strings.Builder
	sealed, err := s.body.Seal(edited)
	if err == nil {
		err = s.body.Write(&written, sealed)
	}
	if err != nil || written.String() != text {
		s.Errorf("sealed and written: %v, %s", err, difference(text, written.String()))
	}
	if !doc.SameBytes(sealed.Root, reads.Root) {
		s.Errorf(
			"the preview is not what the file reads as: %s",
			difference(reads.Root.TypedText(), sealed.Root.TypedText()),
		)
	}
}

// editOneValue checks that the new value is read back with its type, and that little else in the file changes.
func (s sample) editOneValue(path doc.Path) {
	d := s.file.Doc
	old := d.Get(path)
	value, ok := another(old)
	if !ok || engine.TypeOf(d, old).Opaque {
		return
	}
	value, err := d.Fit(path, value, doc.KeepKinds)
	if errors.Is(err, doc.ErrUnfit) {
		return
	}
	edited, err := d.Set(path, value)
	text, again := s.write(edited, err)
	if text == "" {
		return
	}
	if !doc.Equal(again.Root, edited.Root) || again.Get(path).Type() != old.Type() {
		s.Errorf("%s was set to %s, and reads as %.200s", path, value.TypedText(), again.Get(path).TypedText())
	}
	start, end := s.file.Span(path)
	if outside := differingOutside(s.src, text, start, end); outside > s.options.FrameBytes {
		s.Errorf("setting %s changed %d bytes outside it: %s", path, outside, difference(s.src, text))
	}
}

// another returns a value of the same kind.
func another(v doc.Value) (doc.Value, bool) {
	switch {
	case v.Kind() == doc.Bool:
		return doc.Boolean(!v.IsTrue()), true
	case v.Kind() == doc.String:
		return new(doc.Style).String("other"), true
	case v.Kind() != doc.Number:
		return v, false
	case v.Decimal() == "0":
		return doc.Int(1), true
	}
	return doc.Int(0), true
}

func differingOutside(before, after string, start, end int) (count int) {
	tail := len(before) - end
	if start+tail > len(after) {
		return start + tail
	}
	for i := range start {
		if before[i] != after[i] {
			count++
		}
	}
	for i := 1; i <= tail; i++ {
		if before[len(before)-i] != after[len(after)-i] {
			count++
		}
	}
	return count
}

// restructure renames, copies and removes a member, or copies and removes an item. What is left keeps its types.
func (s sample) restructure(path doc.Path) {
	d := s.file.Doc
	value := d.Get(path)
	parent := path[:len(path)-1]
	last := path[len(path)-1]
	if last.IsIndex() {
		copied, err := d.Insert(parent, last.Index+1, "", value)
		s.expect("copying", parent.Join(doc.Index(last.Index+1)), value, copied, err)
	} else if !slices.Contains([]string{"renamed", "#text"}, last.Key) {
		renamed, err := d.Rename(path, "renamed")
		s.expect("renaming", parent.Join(doc.Key("renamed")), value, renamed, err)
		copied, err := d.Set(parent.Join(doc.Key("renamed")), value)
		s.expect("copying", parent.Join(doc.Key("renamed")), value, copied, err)
	}
	if container := d.Get(parent); container.Len() > 2 {
		removed, err := d.Delete(path)
		if _, again := s.write(removed, err); !doc.Equal(again.Root, removed.Root) {
			s.Errorf("without %s, its parent reads as %.300s", path, again.Get(parent).TypedText())
		}
	}
}

func (s sample) expect(doing string, path doc.Path, want doc.Value, edited doc.Document, err error) {
	_, again := s.write(edited, err)
	if got := again.Get(path); !sameTypes(got, want) || !doc.Equal(again.Root, edited.Root) {
		s.Errorf("after %s to %s: got %.300s, want %.300s", doing, path, got.TypedText(), want.TypedText())
	}
}

func sameTypes(a, b doc.Value) bool {
	return a.Type() == b.Type() && slices.EqualFunc(a.Values(), b.Values(), sameTypes)
}

// truncate checks that a file that has lost a value is refused. A panic fails the test by itself.
func (s sample) truncate() {
	const everyByteUpTo = 4 << 10
	stride := 1
	if len(s.src) > everyByteUpTo {
		stride = len(s.src)/s.tries() + 1
	}
	for size := 0; size < len(s.src); size += stride {
		cut, err := engine.Open(context.Background(), s.codec, s.src[:size])
		if errors.Is(err, engine.ErrBadReader) {
			s.Errorf("cut to %d bytes: %v", size, err)
		}
		if err == nil && !s.options.OpenEnded && !doc.SameBytes(cut.Doc.Root, s.file.Doc.Root) {
			s.Errorf("cut to %d bytes, the file still opens", size)
		}
	}
}

// difference shows where two texts part.
func difference(want, got string) string {
	at := 0
	for at < len(want) && at < len(got) && want[at] == got[at] {
		at++
	}
	from := max(0, at-40)
	return fmt.Sprintf("at byte %d, %.100q became %.100q", at, want[from:], got[from:])
}
