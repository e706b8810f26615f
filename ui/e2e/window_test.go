// Package e2e drives the real program on a display of its own, through the platform's own file picker.
package e2e

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

type desktop struct {
	*testing.T
	env []string
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	return cmd
}

// start runs a program until the test ends.
func (d *desktop) start(cmd *exec.Cmd) {
	var output bytes.Buffer
	cmd.Stderr = &output
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have left by itself
		_ = cmd.Wait()
		if d.Failed() {
			d.Logf("%s: %s", cmd.Path, &output)
		}
	})
}

func newDesktop(t *testing.T, home string, serverOptions ...string) *desktop {
	for _, tool := range []string{"Xvfb", "openbox", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" {
			t.Skipf("needs Linux with %s, which scripts/test installs", tool)
		}
	}
	// GTK keeps recent files and settings under HOME, and must not reach the user's own desktop.
	d := &desktop{
		t,
		[]string{
			"PATH=" + os.Getenv("PATH"),
			"HOME=" + t.TempDir(),
			"SAVEWRIGHT_HOME=" + home,
			"FYNE_SCALE=1",
			"GSETTINGS_BACKEND=memory",
			"NO_AT_BRIDGE=1",
		},
	}
	server := d.command(
		"Xvfb", append([]string{"-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"}, serverOptions...)...,
	)
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	d.start(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
	// Openbox answers queries before it is ready, and overlooks a window that opens in between.
	ready := filepath.Join(t.TempDir(), "ready")
	d.start(d.command("openbox", "--startup", "touch '"+ready+"'"))
	d.until("the window manager", func() bool { return disk.Exists(ready) })
	return d
}

func (d *desktop) xdotool(args ...string) string {
	out, _ := d.command("xdotool", args...).Output() // a window that is not there yet gives no output
	return strings.TrimSpace(string(out))
}

func (d *desktop) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(90 * time.Second); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s; in front is %q", what, d.title())
		}
	}
}

func (d *desktop) title() string { return d.xdotool("getactivewindow", "getwindowname") }

func (d *desktop) inFront(title string) {
	d.Helper()
	d.until(title, func() bool { return d.title() == title })
	time.Sleep(time.Second) // a new window has its title before it takes keys
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func build(t *testing.T) (program string) {
	program = filepath.Join(t.TempDir(), "savewright")
	if out, err := exec.Command("go", "build", "-o", program, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestADisplayWithoutOpenGLIsExplained(t *testing.T) {
	home := t.TempDir()
	d := newDesktop(t, home, "-extension", "GLX")
	d.start(d.command(build(t)))
	d.inFront("Savewright")
	if log := read(t, disk.Home(home).LogFile()); !strings.Contains(log, "needs OpenGL 2.1") {
		t.Errorf("the log:\n%s", log)
	}
}

func TestOpenSelectMigrateConfirm(t *testing.T) {
	home := t.TempDir()
	d := newDesktop(t, home)
	program := build(t)
	save := filepath.Join(t.TempDir(), "slot 1.save")
	old := read(t, "../../assets/profiles/coin-quest/v1.json")
	if err := os.WriteFile(save, []byte(old), 0o644); err != nil {
		t.Fatal(err)
	}

	d.start(d.command(program))
	d.inFront("Savewright")
	const picker = "Open File" // on Linux the library gives it no other title
	d.xdotool("key", "ctrl+o")
	d.inFront(picker)
	d.xdotool("type", "--delay", "40", save)
	d.until("the picker to take the path", func() bool {
		if d.title() == picker {
			d.xdotool("sleep", "0.5", "key", "Return", "sleep", "0.5")
		}
		return d.title() != picker
	})
	d.inFront("slot 1.save – Savewright")

	d.xdotool("key", "ctrl+Down", "sleep", "0.5", "key", "ctrl+m", "sleep", "1")
	if read(t, save) != old {
		t.Fatal("the save was written before the confirmation")
	}
	d.until("the write", func() bool {
		d.xdotool("key", "Return")
		return read(t, save) != old
	})

	got, _ := doc.ParseJSON(read(t, save))
	if want, err := doc.ParseJSON(read(
		t, "../../assets/profiles/coin-quest/v1.expected.json",
	)); err != nil || !doc.EqualStrict(got, want) {
		t.Errorf("the save holds\n%s", read(t, save))
	}
	backups, err := disk.Home(home).Backups(save)
	if err != nil || len(backups) != 1 || read(t, backups[0].File) != old || len(backups[0].Notes) != 3 {
		t.Fatalf("backups: %+v, %v", backups, err)
	}
	log := read(t, disk.Home(home).LogFile())
	if strings.Contains(log, "Fyne call thread") || strings.Contains(log, "internal error") {
		t.Errorf("the log:\n%s", log)
	}
}
