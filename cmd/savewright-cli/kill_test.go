//go:build unix

package main

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
)

const killsOfEachKind = 200

// TestTheRealBinary holds the proofs that need a process of their own, built as it is shipped.
func TestTheRealBinary(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "savewright-cli")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, proof := range map[string]func(rig){
		"kills of a file": killFile, "kills of a folder": killFolder, "kills of a database": killDatabase,
		"race": raceTwoWriters, "limits": refusePastLimits, "runaway profiles": stopRunawayProfiles,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			proof(rig{t, binary, disk.Home(t.TempDir()), t.TempDir(), t.TempDir()})
		})
	}
}

// rig is the binary with folders of its own.
type rig struct {
	*testing.T
	binary      string
	home        disk.Home
	saves, temp string
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) read(path string) string {
	data, err := os.ReadFile(path)
	r.must(err)
	return string(data)
}

func (r rig) put(name, content string) {
	r.must(os.WriteFile(filepath.Join(r.saves, name), []byte(content), 0o644))
}

func (r rig) command(program string, args ...string) *exec.Cmd {
	c := exec.CommandContext(r.Context(), program, args...)
	c.Dir = r.saves
	c.Env = append(os.Environ(), "SAVEWRIGHT_HOME="+string(r.home), "TMPDIR="+r.temp)
	return c
}

func (r rig) succeed(args ...string) {
	if out, err := r.command(r.binary, args...).CombinedOutput(); err != nil {
		r.Fatalf("%s: %v\n%s", args, err, out)
	}
}

// state is a file's bytes, or a database's last commit.
func (r rig) state(path string) string {
	if filepath.Ext(path) != ".db" {
		return r.read(path)
	}
	database, err := sqlite.Open(r.Context(), path)
	r.must(err)
	return database.Document.Text()
}

func names(folder string) (found []string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		found = append(found, e.Name())
	}
	return found
}

func killFile(r rig) {
	save := strings.Replace(
		r.read("../../assets/samples/coin-quest-oldest.save"), `"Wren"`, `"`+strings.Repeat("Wren", 50_000)+`"`, 1,
	)
	r.killDuring(map[string]string{"slot.save": save}, "migrate", "slot.save", "--profile", "coin-quest")
}

func killFolder(r rig) {
	r.killDuring(map[string]string{
		"metadata.json": r.read("../../testdata/bullet-hero/metadata-g1/metadata.json"),
		"level.json":    r.read("../../testdata/bullet-hero/level-g0-mixed/level.json"),
	}, "migrate", ".", "--accept-loss", "--profile", "bullet-hero")
}

func killDatabase(r rig) {
	path := filepath.Join(r.temp, "seed.db")
	database, err := sql.Open("sqlite", path)
	r.must(err)
	_, err = database.Exec(`CREATE TABLE p(id INTEGER PRIMARY KEY, gold, name);
		WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 60) INSERT INTO p SELECT i, i,
	hex(zeroblob(150)) FROM n`)
	r.must(errors.Join(err, database.Close()))
	r.killDuring(
		map[string]string{"slot.db": r.read(path)}, "set", "slot.db", "tables.p.#.gold", "500", "--profile", "none",
	)
}

// startWrite puts the old files back, starts the command and returns once it takes its lock.
func (r rig) startWrite(files map[string]string, args []string) (*exec.Cmd, <-chan struct{}) {
	r.must(os.RemoveAll(string(r.home)))
	for name, content := range files {
		r.put(name, content)
	}
	c, ended := r.command(r.binary, args...), make(chan struct{})
	r.must(c.Start())
	go func() {
		_ = c.Wait() // ProcessState has the outcome
		close(ended)
	}()
	for names(r.home.LocksDir()) == nil {
		select {
		case <-ended:
			return c, ended
		case <-time.After(100 * time.Microsecond):
		}
	}
	return c, ended
}

// killDuring kills a write at random moments from its lock to its end. Kills that come too late do not count.
func (r rig) killDuring(files map[string]string, args ...string) {
	before, after := map[string]string{}, map[string]string{}
	for name, content := range files {
		r.put(name, content)
		before[name] = r.state(filepath.Join(r.saves, name))
	}
	r.succeed(args...)
	for name := range files {
		after[name] = r.state(filepath.Join(r.saves, name))
		if after[name] == before[name] {
			r.Fatalf("the command does not change %s", name)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	span := 5 * time.Millisecond
	outcomes := map[int]int{}
	for kills := 0; kills < killsOfEachKind; {
		c, ended := r.startWrite(files, args)
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		_ = c.Process.Kill()
		<-ended
		if c.ProcessState.Success() {
			span = max(span*4/5, 50*time.Microsecond) // so it settles a little above the write's length, on any disk
			continue
		}
		if c.ProcessState.Exited() {
			r.Fatal(c.ProcessState)
		}
		kills = kills + 1
		span = span * 21 / 20
		outcomes[r.audit(before, after)]++
		r.finish(args, before, after)
	}
	r.Logf("kills by the number of files replaced: %v", outcomes)
	if outcomes[0] == 0 || outcomes[0] == killsOfEachKind {
		r.Error("the kills did not fall on both sides of the replace")
	}
}

// audit wants each file wholly old, or wholly new with its backup. It returns how many are new.
func (r rig) audit(before, after map[string]string) (replaced int) {
	for name, old := range before {
		path := filepath.Join(r.saves, name)
		now := r.state(path)
		if now == old {
			continue
		}
		backups, err := r.home.Backups(path)
		r.must(err)
		if now != after[name] {
			r.Fatalf("%s is neither old nor new", name)
		} else if !slices.ContainsFunc(backups, func(b disk.Backup) bool {
			return b.Check(r.Context()) == nil && r.state(b.File) == old
		}) {
			r.Fatalf("%s is new, and has no backup", name)
		}
		replaced++
	}
	return replaced
}

// finish wants the same command to complete the work and leave nothing else beside the save.
func (r rig) finish(args []string, before, after map[string]string) {
	wasWritten := r.audit(before, after) == len(after)
	r.succeed(args...)
	if r.audit(before, after) != len(after) {
		r.Fatal("the next run did not finish the write")
	}
	if left := names(r.saves); !slices.Equal(left, slices.Sorted(maps.Keys(after))) {
		r.Fatalf("the next run left %s", left)
	}
	// A run with nothing to write takes no lock, so a dead one waits for the next write.
	unfinished, _ := filepath.Glob(filepath.Join(r.home.BackupsDir(), ".*"))
	if left := append(names(r.home.LocksDir()), unfinished...); left != nil && !wasWritten {
		r.Fatalf("the next run left %s", left)
	}
}

func raceTwoWriters(r rig) {
	const writes = 40
	r.put("slot.json", `{}`)
	var writers sync.WaitGroup
	for _, writer := range []string{"a", "b"} {
		writers.Go(func() {
			for done := 0; done < writes; {
				c := r.command(r.binary, "set", "slot.json", fmt.Sprint(writer, done), "true", "--profile", "none")
				if out, err := c.CombinedOutput(); err == nil {
					done++
				} else if c.ProcessState.ExitCode() != exitNotWritten || !strings.Contains(string(out), "changed") {
					r.Errorf("%v: %s", err, out)
					return
				}
			}
		})
	}
	writers.Wait()
	path := filepath.Join(r.saves, "slot.json")
	backups, err := r.home.Backups(path)
	r.must(err)
	if strings.Count(r.read(path), "true") != 2*writes || len(backups) != 2*writes {
		r.Errorf("%d writes succeeded, with %d backups, and left %s", 2*writes, len(backups), r.read(path))
	}
}
