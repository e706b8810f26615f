package main

import (
	"fmt"
	"os"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
)

// catchCrashes returns the function to defer, which logs a panic of the main goroutine and sets the exit code.
func catchCrashes(w *editor.Workspace) func(exit *int) {
	attach := "Please attach " + printable(w.Home.LogFile()) +
		" to a bug report. It holds no content of a save and no password."
	if app.CatchCrashes(w.Home) {
		fmt.Fprintln(os.Stderr, "warning: Savewright crashed in an earlier run.", attach)
	}
	return func(exit *int) {
		fault := recover()
		if fault == nil {
			return
		}
		*exit = exitCrashed
		fmt.Fprintf(
			os.Stderr,
			"savewright-cli: internal error: %s\nEach save is either as it was, or wholly written with a backup.\n",
			printable(fmt.Sprint(fault)),
		)
		if app.LogPanic(w.Home, fault) == nil {
			fmt.Fprintln(os.Stderr, attach)
		}
	}
}
