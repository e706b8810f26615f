package editor

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

// wantRefusedWrite checks that a write fails for a cause, and that the file is as it was.
func (b bench) wantRefusedWrite(s *Save, cause string) {
	b.Helper()
	before := b.content(s.View().Path)
	_, err := b.write(s, WriteOptions{})
	if err == nil || !strings.Contains(err.Error(), cause) {
		b.Errorf("the write gave %v, want a refusal that says %q", err, cause)
	}
	if b.content(s.View().Path) != before {
		b.Error("the file was changed")
	}
}

func TestAnEditThatNestsTooDeeplyIsNotWritten(t *testing.T) {
	b := newBench(t)
	s := b.open(b.file("deep.json", `{"a":{"b":1}}`))
	b.set(s, "a.b", strings.Repeat("[", doc.MaxDepth)+strings.Repeat("]", doc.MaxDepth))
	b.wantRefusedWrite(s, "could not be opened again")
}

// This profile's substitution turns the "x" of new text into "y" on the way back in.
func TestAWriteThatDoesNotReadBackIsNotKept(t *testing.T) {
	b := newBench(t)
	profile := b.file("lossy.star", `profile(name = "lossy", format = [layer("substitute", pairs = [("x", "y"), ("~", "z")])])`+
		"\n"+`domain("Save", generation = "v", current = 1)`)
	s, err := b.Open(b.Context(), b.file("s.save", `{"v":1,"name":"Ada"}`), Options{Profile: profile})
	b.must(err)
	b.set(s, "name", `"Max"`)
	b.wantRefusedWrite(s, "does not read back")
}

func TestAnEditAndItsReversalKeepTheWrappersSettings(t *testing.T) {
	b := newBench(t)
	const save = "\ufeff{ \"gold\" : 5,\r\n  \"rate\" : 1.50 }\r\n"
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	zipper.Name = "slot1"
	_, _ = zipper.Write([]byte(save)) // a buffer takes every write
	b.must(zipper.Close())
	path := b.file("s.save", base64.RawURLEncoding.EncodeToString(packed.Bytes())+"\n")

	// Opened anew in between, the file cannot be given back as it was first read.
	for _, gold := range []string{"6", "5"} {
		s := b.open(path)
		b.set(s, "gold", gold)
		_, err := b.write(s, WriteOptions{})
		b.must(err)
	}
	code, endsLine := strings.CutSuffix(b.content(path), "\n")
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(code)))
	b.must(err)
	var text bytes.Buffer
	_, err = text.ReadFrom(unzipper)
	b.must(err)
	if text.String() != save || unzipper.Name != "slot1" || !endsLine {
		t.Errorf("got %q named %q, ending a line: %v", text.String(), unzipper.Name, endsLine)
	}
}

func TestTheEnvelopeShowsTheHeaderThatWasWritten(t *testing.T) {
	b := newBench(t)
	profile := b.file("p.star", `profile(name = "p")`+"\n"+
		`domain("Save", generation = header("# version (\\d+)"), current = 26, steps = [step(25, 26, lambda s: None, "Up")])`)
	s, err := b.Open(b.Context(), b.file("s.sav", "# version 25\n{\"a\":1}"), Options{Profile: profile})
	b.must(err)
	_, err = b.write(s, WriteOptions{Migrate: true})
	b.must(err)
	if got := s.View().Envelope[0].Value; got != "# version 26" {
		t.Errorf("the envelope shows %q", got)
	}
}
