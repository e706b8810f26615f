package editor_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
)

// wantRefusedWrite checks that a write fails for a cause, and that the file is as it was.
func wantRefusedWrite(b editortest.Desk, s *editor.Save, cause string) {
	b.Helper()
	before := b.Content(s.View().Path)
	_, err := b.Write(s, editor.WriteOptions{})
	if err == nil || !strings.Contains(err.Error(), cause) {
		b.Errorf("the write gave %v, want a refusal that says %q", err, cause)
	}
	if b.Content(s.View().Path) != before {
		b.Error("the file was changed")
	}
}

func TestAnEditThatNestsTooDeeplyIsNotWritten(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen(b.File("deep.json", `{"a":{"b":1}}`))
	b.Set(s, "a.b", strings.Repeat("[", doc.MaxDepth)+strings.Repeat("]", doc.MaxDepth))
	wantRefusedWrite(b, s, "could not be opened again")
}

// This profile's substitution turns the "x" of new text into "y" on the way back in.
func TestAWriteThatDoesNotReadBackIsNotKept(t *testing.T) {
	b := editortest.NewDesk(t)
	profile := b.File(
		"lossy.star",
		`profile(name = "lossy", format = [layer("substitute", pairs = [("x", "y"), ("~", "z")])])`+
			"\n"+`domain("Save", generation = "v", current = 1)`,
	)
	s, err := b.Open(b.Context(), b.File("s.save", `{"v":1,"name":"Ada"}`), store.Options{Profile: profile})
	b.Must(err)
	b.Set(s, "name", `"Max"`)
	wantRefusedWrite(b, s, "does not read back")
}

func TestAnEditAndItsReversalKeepTheWrappersSettings(t *testing.T) {
	b := editortest.NewDesk(t)
	const save = "\ufeff{ \"gold\" : 5,\r\n  \"rate\" : 1.50 }\r\n"
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	zipper.Name = "slot1"
	_, _ = zipper.Write([]byte(save)) // a buffer takes every write
	b.Must(zipper.Close())
	path := b.File("s.save", base64.RawURLEncoding.EncodeToString(packed.Bytes())+"\n")

	// Opened anew in between, the file cannot be given back as it was first read.
	for _, gold := range []string{"6", "5"} {
		s := b.MustOpen(path)
		b.Set(s, "gold", gold)
		_, err := b.Write(s, editor.WriteOptions{})
		b.Must(err)
	}
	code, endsLine := strings.CutSuffix(b.Content(path), "\n")
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(code)))
	b.Must(err)
	var text bytes.Buffer
	_, err = text.ReadFrom(unzipper)
	b.Must(err)
	if text.String() != save || unzipper.Name != "slot1" || !endsLine {
		t.Errorf("got %q named %q, ending a line: %v", text.String(), unzipper.Name, endsLine)
	}
}

func TestTheEnvelopeShowsTheHeaderThatWasWritten(t *testing.T) {
	b := editortest.NewDesk(t)
	profile := b.File("p.star", `profile(name = "p")`+"\n"+
		`domain("Save", generation = header("# version (\\d+)"), current = 26, steps = [step(25, 26, lambda s: `+
		`None, "Up")])`)
	s, err := b.Open(b.Context(), b.File("s.sav", "# version 25\n{\"a\":1}"), store.Options{Profile: profile})
	b.Must(err)
	_, err = b.Write(s, editor.WriteOptions{Migrate: true})
	b.Must(err)
	if got := s.View().Envelope[0].Value; got != "# version 26" {
		t.Errorf("the envelope shows %q", got)
	}
}
