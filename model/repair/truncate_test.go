package repair

import (
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
)

func sampleNames() []string {
	names := []string{"beasty/player-v1.save", "beasty/encrypted.save", "beasty/unicode-int64.save"}
	paths, _ := filepath.Glob("../../testdata/containers/[a-z]*")
	for _, path := range paths {
		if !strings.Contains(path, ".expected.") {
			names = append(names, "containers/"+filepath.Base(path))
		}
	}
	return names
}

// wrongValue returns the path of a value in part that whole does not have at the same place.
func wrongValue(part, whole doc.Value) (string, bool) {
	if !part.IsContainer() || part.Len() == 0 || part.Kind() != whole.Kind() {
		return "", part.Compact() != whole.Compact()
	}
	for entry := range part.Entries {
		theirs := whole.At(entry.Position)
		path, wrong := wrongValue(entry.Value, theirs.Value)
		if entry.RawKey != `"checksum"` && (wrong || entry.RawKey != theirs.RawKey) {
			return entry.Segment().String() + "." + path, true
		}
	}
	return "", false
}

func TestEveryTruncationPoint(t *testing.T) {
	for _, name := range sampleNames() {
		t.Run(name, func(t *testing.T) {
			data, opts := sample(t, name)
			everyCut(t, data, opts)
		})
	}
	t.Run("base64 of gzip", func(t *testing.T) {
		data, _ := sample(t, "containers/mz-file1.expected.json")
		everyCut(t, base64.StdEncoding.AppendEncode(nil, []byte(gzipped(string(data)))), format.Options{})
	})
}

// everyCut tries each prefix of data, alone and with zeros in place of the rest.
func everyCut(t *testing.T, data []byte, opts format.Options) {
	whole, err := format.Open(t.Context(), data, opts)
	if err != nil {
		t.Fatal(err)
	}
	salvaged := 0
	for n := range data {
		for _, cut := range [][]byte{data[:n], slices.Concat(data[:n], make([]byte, len(data)-n))} {
			repairs, err := Options(t.Context(), cut, opts)
			if errors.Is(err, ErrNotDamaged) {
				// Only space, padding or whole lines are gone.
				f, _ := format.Open(t.Context(), cut, opts)
				repairs = []Repair{{Doc: f.Doc}}
				// Shorter than that, the format may not show.
			} else if err != nil && !errors.Is(err, ErrNothingRecoverable) && n > 80 {
				t.Fatalf("cut at %d of %d: %v", n, len(cut), err)
			}
			for _, r := range repairs {
				want := whole.Doc.Root
				if want.Kind() != r.Doc.Root.Kind() {
					want = want.At(0).Value // one line cannot be told from plain JSON
				}
				if path, wrong := wrongValue(r.Doc.Root, want); wrong && r.Doc.Root.Len() > 0 {
					t.Fatalf("cut at %d of %d: %q has a wrong value at %s", n, len(cut), r.ID, path)
				}
				if r.File != nil && len(cut) == n {
					salvaged++
					if n%16 == 0 {
						written(t, r)
					}
				}
			}
		}
	}
	if salvaged == 0 {
		t.Error("no cut was salvaged")
	}
}

// values collects each scalar under its path, without the indexes that a hole shifts.
func values(v doc.Value, path string, into map[string]bool) map[string]bool {
	if v.Len() == 0 {
		into[path+"="+v.Compact()] = true
	}
	for entry := range v.Entries {
		values(entry.Value, path+"."+entry.RawKey, into)
	}
	return into
}

func TestEveryHole(t *testing.T) {
	for _, name := range []string{
		"containers/mz-file1.expected.json", "containers/es3-not-strict.es3", "containers/godot3-lines.save",
	} {
		data, opts := sample(t, name)
		whole, err := format.Open(t.Context(), data, opts)
		if err != nil {
			t.Fatal(err)
		}
		had := values(whole.Doc.Root, "", map[string]bool{})
		for at := 1; at < len(data)-24; at++ {
			repairs, err := Options(t.Context(), slices.Concat(data[:at], make([]byte, 24), data[at+24:]), opts)
			if err != nil && (at > 400 || !errors.Is(err, ErrNothingRecoverable)) {
				t.Fatalf("%s, hole at %d: %v", name, at, err)
			}
			for _, r := range repairs {
				for value := range values(r.Doc.Root, "", map[string]bool{}) {
					if !had[value] {
						t.Errorf("%s, hole at %d: %s made up %s", name, at, r.ID, value)
					}
				}
			}
		}
	}
}

func FuzzRepair(f *testing.F) {
	for _, name := range sampleNames() {
		data, _ := sample(f, name)
		f.Add(data[:len(data)*3/4])
	}
	for _, seed := range []string{
		`{'a': True "b":[1,{"c":"x,"d":.5]}`,
		`{"l":[{"i":1},` + zeros(4) + `,{"i":2}]}`,
		"{\"a\":1}\n{\"a\" 2}\n[",
		`{"a":1}{"a":2}`,
	} {
		f.Add([]byte(seed))
	}
	donor, _ := doc.Parse(`{"a":[1,2,{"b":3}],"l":[{"i":1},{"i":2},{"i":3}]}`)
	f.Fuzz(func(t *testing.T, data []byte) {
		opts := format.Options{Password: "moss-and-ember"}
		d, _ := Diagnose(t.Context(), data, opts)
		repairs, err := Options(t.Context(), data, opts, Donor{"a backup", donor})
		if (err == nil) != (len(repairs) > 0) || d == nil && err == nil {
			t.Fatalf("diagnosis %+v, repairs %v, error %v", d, ids(repairs), err)
		}
		for _, r := range repairs {
			written(t, r)
		}
	})
}

func BenchmarkOptions(b *testing.B) {
	for _, megabytes := range []int{10, 100} {
		const item = `{"id":123456,"name":"Iron pick","wear":0.25,"tags":["a","b"]},`
		cut := `{"version":3,"items":[` + strings.Repeat(item, megabytes<<20/len(item))
		for name, text := range map[string]string{"cut": cut, "slip": cut + `{"id":1 "wear":2}]}`} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) {
				data := []byte(text)
				for b.Loop() {
					if _, err := Options(b.Context(), data, format.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
