//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/savewright/savewright/model/disk"
)

// refused runs the binary with its data segment capped, so that going past the cap is a crash.
func (r rig) refused(capMB, exit int, message string, args ...string) {
	r.Helper()
	limit := fmt.Sprintf("ulimit -d %d && ", capMB<<10)
	if runtime.GOOS != "linux" { // elsewhere that limit does not count mapped memory
		limit = ""
	}
	c := r.command("sh", append([]string{"-c", limit + `exec "$0" "$@"`, r.binary}, args...)...)
	c.Env = append(c.Env, "GOMAXPROCS=2") // each thread's stack counts too
	if out, _ := c.CombinedOutput(); c.ProcessState.ExitCode() != exit || !strings.Contains(string(out), message) {
		r.Errorf("%s: %s, want exit %d and %q:\n%.600s", args, c.ProcessState, exit, message, out)
	}
}

func (r rig) gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	r.must(err)
	r.must(w.Close())
	return packed.String()
}

func refusePastLimits(r rig) {
	layered := "{}"
	for range 9 {
		layered = r.gzipped(layered)
	}
	r.put("bomb", r.gzipped("[")+strings.Repeat(r.gzipped(strings.Repeat(" ", 1<<20)), 4<<10))
	r.put("brackets", strings.Repeat("[", 1_000_000))
	r.put("layers", layered)
	r.put("false-length", "GCPF\x01\x00\x00\x00\x00\x10\x00\x00\xff\xff\xff\xff")
	r.put("false-length-in-limit", "GCPF\x01\x00\x00\x00\x00\x00\x00\x3f\x00\x00\x00\x3e\x04\x00\x00\x00junkGCPF")
	r.put("huge", "")
	r.must(os.Truncate(filepath.Join(r.saves, "huge"), disk.MaxSize+1))
	r.must(syscall.Mkfifo(filepath.Join(r.saves, "pipe"), 0o600))
	for file, message := range map[string]string{
		"bomb":                  "1 GiB",
		"brackets":              "2000 levels",
		"layers":                "8 wrappers",
		"false-length":          "1 GiB",
		"false-length-in-limit": "damaged",
		"huge":                  "1 GiB",
		"pipe":                  "not a plain file",
		os.DevNull:              "not a plain file",
	} {
		capMB := 256
		if file == "bomb" { // up to 256 MiB of its 4 GiB are kept while it is measured
			capMB = 1024
		}
		r.refused(capMB, exitUnreadable, message, "migrate", file)
		if file != "false-length-in-limit" {
			r.refused(capMB, exitUnreadable, message, "repair", "--dry-run", file)
		}
	}
}

func stopRunawayProfiles(r rig) {
	const save = `{"v":1}`
	r.put("slot.json", save)
	for name, line := range map[string]string{
		"endless":  "[0 for a in range(1000000) for b in range(1000000) if a < 0]",
		"range":    "list(range(2000000000))",
		"product":  `"x" * (1 << 29)`,
		"hoarding": `["x" * 1000000 + str(i) for i in range(1000000)]`,
		"doubling": `[x.append(x[-1] + x[-1]) for x in [["ab"]] for i in range(99)]`,
	} {
		r.put(
			name+".star",
			"def run(s):\n    "+line+
				"\nprofile(name = 'g')\ndomain('S', generation = 'v', current = 2, steps = [step(1, 2, run)])\n",
		)
		r.refused(2048, exitNotMigrated, name+".star:2", "migrate", "slot.json", "--profile", name+".star")
		r.put("load-"+name+".star", "\nx = "+line+"\n")
		r.refused(2048, exitNotMigrated, name+".star:2", "migrate", "slot.json", "--profile", "load-"+name+".star")
	}
	if got := r.read(filepath.Join(r.saves, "slot.json")); got != save {
		r.Errorf("the save is now %s", got)
	}
}
