package sandbox

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"
)

func runGuarded(t *testing.T, source string, extra starlark.StringDict) (starlark.StringDict, error) {
	predeclared := Builtins()
	for name, value := range extra {
		predeclared[name] = value
	}
	file, err := Dialect.Parse("test.star", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(file, predeclared)
	if err != nil {
		t.Fatal(err)
	}
	return Run(t.Context(), 0, func(s *Sandbox) (starlark.StringDict, error) {
		return program.Init(s.Main(), predeclared)
	})
}

func TestGuardedAndPlainStarlarkAgree(t *testing.T) {
	const source = `
def main():
    log = []
    def seen(name, value):
        log.append(name)
        return value
    original = %[1]s
    box = [original]
    seen("box", box)[seen("index", 0)] %[2]s= seen("right", %[3]s)
    return log, box, original, seen("a", %[1]s) %[2]s seen("b", %[3]s), %[1]s %[2]s %[3]s
result = main()
`
	values := []string{"7", "2", "2.5", `"a%s"`, "[1]", "(1,)", "{1: 2}", "set([1])", "None", "(1 << 70)", `b"x"`}
	for _, op := range strings.Fields("+ - * / // % & | ^ << >>") {
		for _, left := range values {
			for _, right := range values {
				program := fmt.Sprintf(source, left, op, right)
				plain, plainErr := starlark.ExecFileOptions(Dialect, new(starlark.Thread), "test.star", program, nil)
				guarded, err := runGuarded(t, program, nil)
				if plainErr != nil && err != nil && strings.HasPrefix(err.Error(), "stopped") {
					continue
				}
				if fmt.Sprint(guarded["result"], err) != fmt.Sprint(plain["result"], plainErr) {
					t.Errorf(
						"%s %s= %s\n got %v, %v\nwant %v, %v",
						left,
						op,
						right,
						guarded["result"],
						err,
						plain["result"],
						plainErr,
					)
				}
			}
		}
	}
}

func TestMemoryThatIsNotTheScriptsDoesNotFailIt(t *testing.T) {
	var otherTab []byte
	// The first time, this takes memory that outlives the script, and waits for the watch to see it.
	openOtherTab := builtin("open_other_tab", func(s *Sandbox, _ starlark.Value) (starlark.Value, error) {
		if otherTab != nil {
			return starlark.None, nil
		}
		waitFor(s, func() bool { return s.baseline > 0 })
		otherTab = make([]byte, s.baseline+2*baseMemory)
		waitFor(s, func() bool { return s.stopHeap > 0 })
		return starlark.None, nil
	})
	globals, err := runGuarded(
		t, "open_other_tab(0)\nresult = [n for n in range(3)]", starlark.StringDict{"open_other_tab": openOtherTab},
	)
	if err != nil || globals["result"].String() != "[0, 1, 2]" {
		t.Errorf("got %v, %v", globals, err)
	}
	runtime.KeepAlive(otherTab)
}

func waitFor(s *Sandbox, condition func() bool) {
	for {
		s.mu.Lock()
		done := condition()
		s.mu.Unlock()
		if done {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func TestAHungryScriptIsStopped(t *testing.T) {
	runtime.GC()
	_, err := runGuarded(t, `hoard = ["x" * 1000000 for _ in range(4000)]`, nil)
	if !strings.Contains(fmt.Sprint(err), "more than 256 MB of memory") {
		t.Errorf("got %v", err)
	}
}
