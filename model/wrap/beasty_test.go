package wrap

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestBeastySamples(t *testing.T) {
	for _, name := range []string{
		"player-v1.save", "player-v2.save", "player-v1-no-volume.save", "player-v1-null-volume.save",
		"player-v3-too-new.save",
		"bad-checksum.save.bak", "truncated.save.bak", "scene.save", "unicode-int64.save", "float-spellings.save",
	} {
		t.Run(name, func(t *testing.T) {
			f := roundTrip(t, readFile(t, beasty, name), Options{}, "Beasty")
			again := mustOpen(t, encode(t, f, set(t, f.Doc, "data.added", "0.5")), Options{})
			if !slices.Contains(again.Fields(), Field{"Checksum", "✓ valid"}) {
				t.Errorf("fields %v", again.Fields())
			}
		})
	}
}

func TestBeastyMigrationGivesTheLibrarysBytes(t *testing.T) {
	f := openSample(t, beasty, "player-v1.save")
	d, _ := f.Doc.Rename(doc.MustPath("data.name"), "displayName")
	d, _ = d.Delete(doc.MustPath("data.volume"))
	d = set(t, set(t, set(t, d, "data.musicVolume", "0.75"), "data.sfxVolume", "0.75"), "dataVersion", "2")
	if got := encode(t, f, d); !bytes.Equal(got, readFile(t, beasty, "player-v2.save")) {
		t.Errorf("got %s", got)
	}
}

func TestBeastyEncrypted(t *testing.T) {
	data, opts := readFile(t, beasty, "encrypted.save"), passwordOf("encrypted.save")
	f := roundTrip(t, data, opts, "Beasty › AES › JSON")
	want, _ := doc.ParseJSON(string(readFile(t, beasty, "encrypted.expected.json")))
	if !doc.Same(f.Doc.Get(beastyData), want) {
		t.Errorf("payload %s", f.Doc.Get(beastyData).Raw())
	}
	written := encode(t, f, set(t, f.Doc, "data.secret", `{"is": "hidden"}`))
	if bytes.Contains(written, []byte("hidden")) ||
		mustOpen(t, written, opts).Doc.Get(doc.MustPath("data.secret.is")).Text() != "hidden" {
		t.Errorf("wrote %s", written)
	}

	locked, err := Open(t.Context(), data, Options{})
	if !errors.Is(err, ErrPasswordNeeded) || !slices.Contains(locked.Fields(), Field{"Checksum", "✓ valid"}) ||
		!slices.Contains(locked.Fields(), Field{"meta.chapter", "Reed Marsh"}) {
		t.Errorf("without the key: %v, %v", err, locked.Fields())
	}
	if err := locked.Encode(t.Context(), io.Discard, locked.Doc); !errors.Is(err, ErrPasswordNeeded) {
		t.Errorf("writing without the key: %v", err)
	}
}

func TestBeastyRefusals(t *testing.T) {
	f, err := Open(t.Context(), readFile(t, beasty, "container-too-new.save"), Options{})
	if !errors.Is(err, ErrTooNew) || errors.Is(err, ErrDamaged) ||
		!errors.Is(f.Encode(t.Context(), io.Discard, f.Doc), ErrTooNew) {
		t.Errorf("too new: %v", err)
	}
	f, err = Open(t.Context(), readFile(t, beasty, "bad-checksum.save"), Options{})
	if fault, ok := errors.AsType[*DamagedError](err); !ok || fault.Cause != BadChecksum || f == nil {
		t.Errorf("bad checksum: %v", err)
	}
	f = openSample(t, beasty, "player-v2.save")
	for _, c := range [][3]string{
		{"data.sfxVolume", "NaN", "data.sfxVolume is NaN"},
		{"meta.chapter", "3", "meta.chapter"},
		{"beasty", "3", "beasty"},
		{"dataVersion", `"2"`, "dataVersion"},
	} {
		if _, err := f.Seal(set(t, f.Doc, c[0], c[1])); !errors.Is(err, ErrCannotHold) ||
			!strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s = %s: %v", c[0], c[1], err)
		}
	}
}

func TestLargeBeastySaveIsRecognised(t *testing.T) {
	f := openSample(t, beasty, "player-v2.save")
	roundTrip(t, encode(t, f, set(t, f.Doc, "data.list", largeList(1<<20))), Options{}, "Beasty")
}

func TestBeastyIsNotWrittenDeeperThanItsParserReads(t *testing.T) {
	for name, room := range map[string]int{"player-v2.save": 510, "encrypted.save": 511} {
		f := openSample(t, beasty, name)
		for levels, want := range map[int]error{room: nil, room + 1: ErrCannotHold} {
			deep := strings.Repeat("[", levels) + `"\"[{"` + strings.Repeat("]", levels)
			if _, err := f.Seal(set(t, f.Doc, "data.deep", deep)); !errors.Is(err, want) {
				t.Errorf("%s with %d levels: %v", name, levels, err)
			}
		}
	}
}
