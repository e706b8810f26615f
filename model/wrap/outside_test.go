package wrap_test

import (
	"crypto/md5"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/formattest"
)

// These tests give an edited save to a reader that is not ours, and skip where it is not installed.

// editedSample writes the sample with text added, and returns the file and the JSON inside it.
func editedSample(t *testing.T, name, text string) (path, want string) {
	t.Helper()
	f := formattest.OpenSample(t, formattest.Containers, name)
	at := "added"
	if f.Doc.Root.Kind() == doc.Array {
		at = "0.added"
	}
	written := formattest.Encode(t, f, formattest.Set(t, f.Doc, at, strconv.Quote(text)))
	path = filepath.Join(t.TempDir(), name)
	u, err := format.Unwrap(t.Context(), written, formattest.PasswordOf(name))
	if err == nil {
		err = os.WriteFile(path, written, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path, u.Text
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not installed")
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "HOME="+command.Dir)
	out, err := command.Output()
	if err != nil {
		t.Fatal(program, err, string(out))
	}
	return string(out)
}

func TestGzipReadsOurFile(t *testing.T) {
	path, want := editedSample(t, "es3-gzip.es3", "Żółć")
	if got := run(t, "gzip", "-dc", path); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNodeReadsOurFiles(t *testing.T) {
	for name, c := range map[string]struct{ module, script string }{
		"mv-file1.rpgsave":  {"lz-string", `m.decompressFromBase64(b.toString())`},
		"mz-file1.rmmzsave": {"pako", `m.inflate(b.toString(), {to: "string"})`},
		"es3-aes.es3": {"crypto", `(d => Buffer.concat([d.update(b.subarray(16)), d.final()]))(
			m.createDecipheriv("aes-128-cbc",
				m.pbkdf2Sync("turnip-moon", b.subarray(0, 16), 100, 16, "sha1"), b.subarray(0, 16)))`},
		"godot4-encrypted.save": {
			"crypto",
			`m.createDecipheriv("aes-256-cfb",
			m.createHash("md5").update("moss-and-ember").digest("hex"), b.subarray(28, 44))
			.update(b.subarray(44)).subarray(0, b.readUInt32LE(20))`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if run(t, "node", "-e", fmt.Sprintf(`try { require(%q); console.log(1) } catch {}`, c.module)) == "" {
				t.Skip(c.module, "is not on NODE_PATH")
			}
			// Several lengths, since LZ-String 1.3 fails on some endings only.
			var paths []string
			var want string
			for n := range 16 {
				path, text := editedSample(t, name, "リオ😀"+"the quick brown fox"[:n])
				paths = append(paths, path)
				want = want + text
			}
			script := fmt.Sprintf(
				`const m = require(%q); for (const p of process.argv.slice(1)) { const b = fs.readFileSync(p); `+
					`process.stdout.write(%s) }`,
				c.module,
				c.script,
			)
			if got := run(t, "node", append([]string{"-e", script}, paths...)...); got != want {
				t.Errorf("got %.200s", got)
			}
		})
	}
}

func TestGodotReadsOurFiles(t *testing.T) {
	for name, open := range map[string]string{
		"godot3-lines.save":     `open(path, File.READ)`,
		"godot3-encrypted.save": `open_encrypted_with_pass(path, File.READ, "moss-and-ember")`,
		"godot3-fastlz.save":    `open_compressed(path, File.READ, 0)`,
		"godot3-deflate.save":   `open_compressed(path, File.READ, 1)`,
		"godot3-zstd.save":      `open_compressed(path, File.READ, 2)`,
		"godot3-gzip.save":      `open_compressed(path, File.READ, 3)`,
	} {
		t.Run(name, func(t *testing.T) {
			// Sizes around a full block, where Godot's reader is fragile.
			_, bare := editedSample(t, name, "")
			var paths, added []string
			for _, size := range []int{8191, 8192, 8193, 9000} {
				text := "Żółć" + strings.Repeat("ab1c", 3000)[:size-len(bare)-len("Żółć")]
				path, _ := editedSample(t, name, text)
				paths = append(paths, strconv.Quote(path))
				added = append(added, text)
			}
			script := filepath.Join(t.TempDir(), "read.gd")
			source := fmt.Sprintf(
				"extends SceneTree\nfunc _init():\n\tfor path in [%s]:\n\t\tvar f = File.new()\n\t\tif f.%s == OK:\n"+
					"\t\t\tprint(\"read:\", str(parse_json(f.get_line()).added.md5_text()))\n\tquit()\n", strings.Join(
					paths, ",",
				), open,
			)
			if err := os.WriteFile(script, []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			out := run(t, "godot3-server", "-s", script)
			for _, text := range added {
				if !strings.Contains(out, fmt.Sprintf("read:%x", md5.Sum([]byte(text)))) {
					t.Errorf("Godot did not read the %d bytes added: %s", len(text), out)
				}
			}
		})
	}
}
