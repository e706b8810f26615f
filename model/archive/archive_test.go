package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/wrap"
)

var samples = strings.Fields(
	"deflated.zip stored.zip prefixed.zip descriptors.zip descriptors64.zip zip64.zip gnu.tar.gz pax.tar",
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func rewritten(t *testing.T, data []byte, replaced map[int][]byte) []byte {
	t.Helper()
	a := must(Open(t.Context(), data))
	var out bytes.Buffer
	if err := errors.Join(a.Write(&out, replaced), a.Verify(t.Context(), out.Bytes(), replaced)); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

var edits = map[int][]byte{0: []byte(`{"gold": 1, "text": "` + strings.Repeat("more ", 300) + `"}`), 2: []byte("{}")}

func TestAnEditChangesOnlyItsMembers(t *testing.T) {
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			before := must(Open(t.Context(), sample(name)))
			written := rewritten(t, sample(name), edits)
			after := must(Open(t.Context(), written))
			if !bytes.Equal(must(after.Read(1)), must(before.Read(1))) || after.Members[1] != before.Members[1] {
				t.Error("the other member changed")
			}
			if !bytes.Equal(rewritten(t, sample(name), nil), sample(name)) {
				t.Error("with no edit, it changed")
			}
			z, isZip := before.packing.(*zipPacking)
			if isZip && !bytes.Contains(written, z.data[z.entries[1].start:z.entries[1].end]) {
				t.Error("the other member was not copied raw")
			}
		})
	}
}

// With no compression in the way, this shows that every other byte is kept.
func TestUndoingAnEditGivesTheSameBytes(t *testing.T) {
	for _, name := range []string{"stored.zip", "pax.tar"} {
		a := must(Open(t.Context(), sample(name)))
		undo := map[int][]byte{0: must(a.Read(0)), 2: must(a.Read(2))}
		if !bytes.Equal(rewritten(t, rewritten(t, sample(name), edits), undo), sample(name)) {
			t.Errorf("%s differs", name)
		}
	}
}

const pythonReader = `import sys, tarfile, zipfile
name = sys.argv[1]
if name.endswith(".zip"):
    archive = zipfile.ZipFile(name)
    contents = [archive.read(member) for member in archive.infolist()]
else:
    archive = tarfile.open(name)
    contents = [archive.extractfile(member).read() for member in archive]
sys.stdout.buffer.write(b"".join(contents))`

func TestOtherProgramsReadAnEditedArchive(t *testing.T) {
	for _, name := range samples {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, rewritten(t, sample(name), edits), 0o644); err != nil {
			t.Fatal(err)
		}
		want := slices.Concat(edits[0], must(must(Open(t.Context(), sample(name))).Read(1)), edits[2])
		readers := [][]string{{"python3", "-c", pythonReader, path}, {"tar", "-xOf", path}}
		if strings.HasSuffix(name, ".zip") {
			readers[1] = []string{"unzip", "-p", path}
		}
		for _, reader := range readers {
			t.Run(name+" by "+reader[0], func(t *testing.T) {
				if exec.Command(reader[0], "--help").Run() != nil {
					t.Skip("it is not installed")
				}
				got, err := exec.Command(reader[0], reader[1:]...).Output()
				warned := name == "prefixed.zip" // unzip remarks on the prefix, with exit code 1
				if !bytes.Equal(got, want) || err != nil && !warned {
					t.Errorf("it gives %.40q, %v", got, err)
				}
			})
		}
	}
}

func TestAnArchivePastALimitIsRefusedByItsHeaders(t *testing.T) {
	var large, largeTar, many, manyTar bytes.Buffer
	z := zip.NewWriter(&large)
	for _, name := range []string{"a", "b"} {
		must(z.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: MaxSize/2 + 1}))
	}
	files := make([]File, MaxMembers+1)
	for i := range files {
		files[i].Name = fmt.Sprint(i, "/") // an empty folder needs no compressor
	}
	err := errors.Join(
		z.Close(),
		tar.NewWriter(&largeTar).WriteHeader(&tar.Header{Name: "a", Size: MaxSize + 1}),
		Create(&many, Zip, files),
		Create(&manyTar, Tar, files),
	)
	if err != nil {
		t.Fatal(err)
	}
	for i, data := range []*bytes.Buffer{&large, &largeTar, &many, &manyTar} {
		if _, err := Open(t.Context(), data.Bytes()); !errors.Is(err, wrap.ErrLimit) {
			t.Errorf("archive %d gives %v", i, err)
		}
	}
}

func TestAnEncryptedMemberIsNamed(t *testing.T) {
	var data bytes.Buffer
	z := zip.NewWriter(&data)
	must(z.CreateRaw(&zip.FileHeader{Name: "level.json", Flags: 1, Method: 99}))
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	_, err := must(Open(t.Context(), data.Bytes())).Read(0)
	if err == nil || !strings.Contains(err.Error(), "level.json is encrypted") {
		t.Errorf("the error is %v", err)
	}
}

// use reads and replaces each member of whatever opens.
func use(t *testing.T, data []byte) {
	a, err := Open(t.Context(), data)
	if err != nil {
		return
	}
	replaced := map[int][]byte{}
	for i := range a.Members {
		if _, err := a.Read(i); err == nil {
			replaced[i] = edits[0]
		}
	}
	var out bytes.Buffer
	if a.Write(&out, replaced) == nil {
		_ = a.Verify(t.Context(), out.Bytes(), replaced) // it may refuse
	}
}

func TestDamageIsRefusedWithoutAPanic(t *testing.T) {
	for _, name := range []string{"descriptors64.zip", "zip64.zip", "gnu.tar.gz"} {
		data := sample(name)
		for at := range data {
			if _, err := Open(t.Context(), data[:at]); err == nil {
				t.Errorf("%s opens when cut at %d", name, at)
			}
			flipped := slices.Clone(data)
			flipped[at] ^= 0x81
			use(t, flipped)
		}
	}
}

func FuzzArchive(f *testing.F) {
	for _, name := range samples {
		f.Add(sample(name))
	}
	f.Fuzz(use)
}
