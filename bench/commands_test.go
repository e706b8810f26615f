package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkCommandLine runs the real program, and reports its peak memory in sizes of the unwrapped save.
func BenchmarkCommandLine(b *testing.B) {
	// A child's own peak starts from its parent's, so a small program has to stand between.
	gnuTime, err := exec.LookPath("time")
	if err != nil {
		b.Skip("needs GNU time")
	}
	tools := b.TempDir()
	program, peakFile := filepath.Join(tools, "savewright-cli"), filepath.Join(tools, "peak")
	if out, err := exec.Command("go", "build", "-o", program, "../cmd/savewright-cli").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, s := range Shapes {
		b.Run(s.Name, func(b *testing.B) {
			r, content := newRig(b), s.Make(size())
			old := r.file("old", content)
			migrated := r.file("migrated", content)
			profile := r.file("bench.star", s.Profile())
			command := func(exitCode int, args ...string) {
				b.Run(args[0], func(b *testing.B) {
					for b.Loop() {
						cmd := exec.Command(
							gnuTime,
							append(
								[]string{"-qf", "%M", "-o", peakFile, program}, append(args, "--profile", profile)...,
							)...,
						)
						cmd.Env = append(
							os.Environ(),
							"SAVEWRIGHT_HOME="+string(r.workspace.Home),
							"SAVEWRIGHT_PASSWORD="+PasswordFor([]byte(content[:4])),
						)
						if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitCode {
							b.Fatalf("%v\n%s", err, out)
						}
					}
					peak, err := os.ReadFile(peakFile)
					r.must(err)
					kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(peak)), 64)
					r.must(err)
					b.ReportMetric(kilobytes*1024/float64(size()), "peak/size")
				})
			}
			command(0, "check", old)
			command(0, "set", migrated, s.Edit, "7.5")
			command(0, "migrate", migrated)
			command(1, "diff", old, migrated, "--limit", "10")
		})
	}
}
