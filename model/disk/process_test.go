package disk

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for a second Savewright.
func TestMain(m *testing.M) {
	home := os.Getenv("DISK_TEST_HOME")
	if home == "" {
		os.Exit(m.Run())
	}
	times, _ := strconv.Atoi(os.Args[2])
	fmt.Println("started")
	for done := 0; done < times; {
		err := increment(Home(home), os.Args[1])
		switch {
		case err == nil:
			done++
		case !errors.Is(err, ErrChanged):
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

// counter is a save that holds one number many times, so that a mixed file shows.
func counter(n int) string { return strings.Repeat(fmt.Sprintf("%07d\n", n), 10_000) }

func count(text string) int {
	n, _ := strconv.Atoi(text[:min(7, len(text))])
	return n
}

func increment(home Home, path string) error {
	opened, err := Read(context.Background(), path)
	if err == nil {
		_, err = home.Write(context.Background(), Record{}, edit(opened, counter(count(string(opened.Data))+1)))
	}
	return err
}

func (w world) startIncrementing(path string, times int) *exec.Cmd {
	child := exec.CommandContext(w.Context(), os.Args[0], path, strconv.Itoa(times))
	child.Env = append(os.Environ(), "DISK_TEST_HOME="+string(w.home))
	child.Stderr = os.Stderr
	out, err := child.StdoutPipe()
	w.must(err)
	w.must(child.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	w.must(err)
	return child
}

func TestProcessesDoNotLoseEachOthersWrites(t *testing.T) {
	w := newWorld(t)
	path := w.put("slot.save", counter(0)).Path
	for _, child := range []*exec.Cmd{
		w.startIncrementing(path, 15), w.startIncrementing(path, 15), w.startIncrementing(path, 15),
	} {
		w.must(child.Wait())
	}
	w.wantText(path, counter(45))
	w.wantTidy()
}

func TestKillAtRandomMoments(t *testing.T) {
	w := newWorld(t)
	path := w.put("slot.save", counter(0)).Path
	random := rand.New(rand.NewPCG(1, 1))
	interrupted := 0
	for i := range 60 {
		child := w.startIncrementing(path, 1_000_000)
		time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
		w.must(child.Process.Kill())
		_ = child.Wait() // it reports the kill
		w.wantText(path, counter(count(w.text(path))))
		if len(w.leftovers()) > 0 {
			interrupted++
		}
		// A write of any file clears up.
		w.write(File{Path: filepath.Join(w.dir, strconv.Itoa(i)), Content: Bytes(nil)})
		w.wantTidy()
	}
	if interrupted == 0 {
		t.Fatal("no kill landed inside a write")
	}

	backups, err := w.home.Backups(path)
	w.must(err)
	kept := map[int]bool{}
	for _, backup := range backups {
		w.must(backup.Check(t.Context()))
		kept[count(w.text(backup.File))] = true
	}
	for n := range count(w.text(path)) {
		if !kept[n] {
			t.Fatalf("version %d was replaced without a backup", n)
		}
	}
}
