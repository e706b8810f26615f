package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/editor/editortest"
)

func program(d editortest.Desk, args ...string) *exec.Cmd {
	c := exec.CommandContext(d.Context(), "savewright-cli", args...)
	c.Dir = d.Folder
	c.Env = append(os.Environ(), "SAVEWRIGHT_HOME="+string(d.Home))
	return c
}

func TestWatchingAGameThatWritesInTwoHalves(t *testing.T) {
	d := editortest.NewDesk(t)
	d.File("slot.json", `{"hp": 100, "mana": 100, "clock": 1}`)
	c := program(d, "watch", "slot.json", "--path", "hp", "--out", "run", "--rounds", "4")
	keyboard, err := c.StdinPipe()
	d.Must(err)
	output, err := c.StdoutPipe()
	d.Must(err)
	c.Stderr = c.Stdout
	d.Must(c.Start())
	screen := bufio.NewScanner(output)
	await := func(text string) {
		t.Helper()
		for screen.Scan() {
			if strings.Contains(screen.Text(), text) {
				return
			}
		}
		t.Fatalf("it never printed %q", text)
	}
	await("Round 1")
	d.File("slot.json", `{"hp": 95, "ma`)
	await("waiting for the game to finish writing")
	d.File("slot.json", `{"hp": 95, "mana": 50, "clock": 2}`)
	await("hp █▁ 95")
	fmt.Fprintln(keyboard, "down")
	await("went down: 2 candidates")
	d.File("slot.json", `{"hp": 95, "mana": 60, "clock": 3}`)
	await("Round 3")
	fmt.Fprintln(keyboard, "sideways\nsame")
	await("is no answer")
	await("went down, unchanged: 1 candidate")
	await("hp  95")
	d.File("slot.json", `{}`)
	await("hp █▁▁· (missing)")
	_, err = io.Copy(io.Discard, output)
	d.Must(err)
	d.Must(c.Wait())
	d.WantContent(filepath.Join(d.Folder, "run/round-002/slot.json"), `{"hp": 95, "mana": 50, "clock": 2}`)
}

// Whenever the kills of a try and a put-back come, one more put-back leaves exactly my files.
func TestKillsOfATryLoseNothing(t *testing.T) {
	d := editortest.NewDesk(t)
	mine := map[string]string{"game/slot.sav": `{"hp": 1}`, "game/slot.sav.bak": "older", "game/slot.meta": "mine"}
	for name, content := range mine {
		d.File(name, content)
	}
	for _, name := range []string{"p.sav", "p.meta", "p.png"} {
		d.File(name, "theirs")
	}
	commands := [][]string{{"try", "p.sav", "game/slot.sav"}, {"put-back"}}
	start := time.Now()
	d.Must(program(d, commands[0]...).Run())
	usual := time.Since(start)
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		for _, args := range commands {
			c := program(d, args...)
			d.Must(c.Start())
			time.Sleep(time.Duration(random.Int64N(int64(usual))))
			_ = c.Process.Kill() // it may have finished
			_ = c.Wait()
		}
		if out, err := program(d, "put-back").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		for name, content := range mine {
			d.WantContent(filepath.Join(d.Folder, name), content)
		}
		if files, _ := filepath.Glob(filepath.Join(d.Folder, "game", "slot*")); len(files) != len(mine) {
			t.Fatalf("the game has %v", files)
		}
	}
}
