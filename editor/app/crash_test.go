package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/model/disk"
)

func TestVersionIsThatOfFyneApp(t *testing.T) {
	if !strings.Contains(editortest.NewDesk(t).Content("../../FyneApp.toml"), `Version = "`+Version+`"`) {
		t.Error("FyneApp.toml has another version; run: go generate ./editor")
	}
}

const leakyPanic = "hunter2\ngoroutine 1 [running]:\nhunter2()\n\t/hunter2/hunter2.go:1"

func TestACrashInAnyGoroutineIsLoggedWithoutItsMessage(t *testing.T) {
	if home := os.Getenv("CRASH_IN"); home != "" {
		CatchCrashes(disk.Home(home))
		go panic(leakyPanic)
		select {}
	}
	b := editortest.NewDesk(t)
	t.Cleanup(stopCatchingCrashes)
	if CatchCrashes(b.Home) {
		t.Error("it found a crash before there was one")
	}
	if _, err := os.Stat(b.Home.LogFile()); err == nil {
		t.Error("there is a log before any crash")
	}
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "CRASH_IN="+string(b.Home))
	if child.Run() == nil || !CatchCrashes(b.Home) || CatchCrashes(b.Home) {
		t.Error("the crash was not found exactly once")
	}
	log := b.Content(b.Home.LogFile()) + b.Content(filepath.Join(string(b.Home), ".crash"))
	if strings.Contains(log, "hunter2") || !strings.Contains(log, "    app/crash_test.go:") ||
		!strings.Contains(log, Version) {
		t.Errorf("logged:\n%s", log)
	}
}

// stopCatchingCrashes closes the file, without which Windows cannot remove its folder.
func stopCatchingCrashes() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) }

func TestARecoveredPanicKeepsOnlyTheRuntimesWords(t *testing.T) {
	b := editortest.NewDesk(t)
	for _, crash := range []func(){func() { panic(leakyPanic) }, func() { _ = b.Folder[len(b.Folder)] }} {
		func() {
			defer func() { b.Must(LogPanic(b.Home, recover())) }()
			crash()
		}()
	}
	log := b.Content(b.Home.LogFile())
	if strings.Contains(log, "hunter2") || !strings.Contains(log, "index out of range") ||
		strings.Count(log, "Crash at") != 2 {
		t.Errorf("logged:\n%s", log)
	}
}

// Every run of the command line pays this.
func BenchmarkCatchCrashes(b *testing.B) {
	w := editor.WorkspaceAt(disk.Home(b.TempDir()))
	defer stopCatchingCrashes()
	for b.Loop() {
		CatchCrashes(w.Home)
	}
}
