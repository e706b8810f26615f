package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/failure"
)

type rowJSON struct {
	*batch.Row
	Error *errorJSON `json:"error,omitempty"`
	Exit  int        `json:"exit"`
}

// runMany migrates several saves, or with no flags checks them.
func runMany(s *session, paths []string, flags *writeFlags) error {
	job := batch.Job{Options: s.options, Depth: batch.Check}
	if flags != nil {
		job.Depth = batch.Write
		job.Out = flags.Out
		job.AcceptLoss = flags.AcceptLoss
		if flags.DryRun {
			job.Depth = batch.DryRun
		}
	}
	if s.options.Profile == "" {
		s.warnOfBrokenProfiles()
	}
	var erase func()
	job.Progress, erase = progressLine()
	folder, err := batch.Run(s.ctx, s.workspace, paths, job)
	erase()
	if folder == nil {
		return err
	}
	rows := make([]rowJSON, len(folder.Rows))
	gravest := exitDone
	statuses := map[editor.Status]int{}
	for i, r := range folder.Rows {
		rows[i] = describeRow(r, job.Depth)
		gravest = max(gravest, rows[i].Exit)
		statuses[r.Status]++
	}
	if err == nil && flags != nil && len(rows) > 0 && statuses[editor.StatusNoProfile] == len(rows) &&
		!slices.ContainsFunc(paths, isFolder) {
		err = failure.ErrNoProfile // every file was named, and none can be migrated
	}
	notes := batch.TotalNotes(folder.Rows)
	s.emit(struct {
		Base    string                `json:"base"`
		DryRun  bool                  `json:"dry_run"`
		Counts  map[editor.Status]int `json:"counts"`
		Saves   []rowJSON             `json:"saves"`
		Notes   []batch.NoteTotal     `json:"notes"`
		Skipped []batch.Skipped       `json:"skipped"`
		Left    int                   `json:"not_reached,omitempty"`
		Error   *errorJSON            `json:"error,omitempty"`
	}{
		Base:    folder.Base,
		DryRun:  job.Depth == batch.DryRun,
		Counts:  statuses,
		Saves:   rows,
		Notes:   notes,
		Skipped: orEmpty(folder.Skipped),
		Left:    folder.Left,
		Error:   describeFailure(err),
	})
	if !s.asJSON {
		s.folderTable(rows)
		s.noteTotals(notes)
		s.rowFindings(rows)
		s.folderSummary(folder, job, notes)
	}
	if err == nil && gravest != exitDone {
		return exitWith(gravest)
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func describeRow(r *batch.Row, depth batch.Depth) rowJSON {
	described := rowJSON{Row: r, Error: describeErrorInfo(r.Failure)}
	switch {
	case r.Failure == nil && depth == batch.Check && r.ProblemCount > 0:
		described.Exit = exitFindings
	case r.Failure == nil:
		return described
	case r.Status == batch.StatusDamaged:
		described.Error.Next = nextStep(new(failure.DamagedError))
	case r.Status == batch.StatusLocked:
		described.Error.Next = "Set SAVEWRIGHT_PASSWORD, and run this again."
	case r.Status == editor.StatusAmbiguous:
		described.Error.Next = nextStep(new(failure.AmbiguousError))
	case r.Failure.Unaccepted:
		described.Error.Next = nextStep(failure.ErrNotAccepted)
	}
	if described.Error != nil {
		described.Exit = described.Error.Exit
	}
	return described
}

func describeErrorInfo(f *failure.Info) *errorJSON {
	if f == nil {
		return nil
	}
	return &errorJSON{Message: f.Message, Next: f.Next, Exit: exitFor(f.Class)}
}

// progressLine counts files on a terminal's error stream, and nowhere else.
func progressLine() (progress func(done, total int), erase func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	var mu sync.Mutex
	last := time.Now()
	width := 0
	progress = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(last) > 100*time.Millisecond {
			width, _ = fmt.Fprintf(os.Stderr, "\r%d of %d files; Ctrl+C stops safely", done, total)
			last = time.Now()
		}
	}
	return progress, func() { fmt.Fprintf(os.Stderr, "\r%*s\r", width, "") }
}

func countOrBlank(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func (o *output) folderTable(rows []rowJSON) {
	table := [][]string{{"Save", "Game", "Generations", "Target", "State", "Lossy", "Problems"}}
	for _, r := range rows {
		state := string(r.Status)
		if r.Failure != nil && r.Failure.Class == failure.ToWrite {
			state += ", refused"
		} else if r.Written && r.Steps == 0 {
			state += ", copied"
		}
		table = append(table, []string{
			r.Name, r.Game, r.Generations(2), r.Target, state, countOrBlank(len(r.Notes)), countOrBlank(r.ProblemCount),
		})
	}
	if len(rows) > 0 {
		o.table("", table)
	}
}

func (o *output) noteTotals(notes []batch.NoteTotal) {
	if len(notes) > 0 {
		o.line("")
		o.line("Notes")
	}
	for _, n := range notes[:min(len(notes), problemsShown)] {
		text := fmt.Sprintf(
			"%s · %s · %s in %s", n.Kind, place(n.Path), plural(n.Count, "value"), plural(n.Saves, "save"),
		)
		if n.Confirm {
			text += " · must be accepted"
		}
		o.line("  ! %s", text)
		o.line("    %s", n.Why)
	}
	if len(notes) > problemsShown {
		o.line("  … and %d more; --json lists them all.", len(notes)-problemsShown)
	}
}

func placeText(path string) string {
	if path == "" {
		return place(nil)
	}
	return path
}

func (o *output) rowFindings(rows []rowJSON) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r rowJSON) bool {
		return r.Error == nil && r.ProblemCount == 0 && r.Remark == ""
	})
	slices.SortStableFunc(rows, func(a, b rowJSON) int { return b.Exit - a.Exit })
	if len(rows) > 0 {
		o.line("")
		o.line("Details")
	}
	for _, r := range rows[:min(len(rows), problemsShown)] {
		o.line("  %s", r.Name)
		if r.Error != nil {
			o.line("    %s", r.Error.Message)
		}
		for _, p := range r.Problems {
			o.line("    %s · %s: %s", p.Severity, place(p.Path), p.Message)
		}
		if more := r.ProblemCount - len(r.Problems); more > 0 {
			o.line("    … and %d more; check this save alone to list them all.", more)
		}
		if r.Error != nil && r.Error.Next != "" {
			o.line("    %s", r.Error.Next)
		}
		if r.Remark != "" {
			o.line("    %s", r.Remark)
		}
	}
	if len(rows) > problemsShown {
		o.line("  … and %d more; --json lists them all.", len(rows)-problemsShown)
	}
}

func (s *session) folderSummary(f *batch.Folder, job batch.Job, notes []batch.NoteTotal) {
	if len(f.Rows) > 0 {
		s.line("")
	}
	s.line("%s.", f.Summary())
	written := len(slices.DeleteFunc(slices.Clone(f.Rows), func(r *batch.Row) bool { return !r.Written }))
	switch {
	case job.Depth == batch.DryRun:
		s.line("Dry run: nothing was written.")
		if !job.AcceptLoss && len(notes) > 0 && notes[0].Confirm {
			s.line("The real run needs --accept-loss.")
		}
	case job.Depth == batch.Check:
	case written == 0:
		s.line("Nothing was written.")
	case job.Out != "":
		s.line("Wrote %s to %s", plural(written, "save"), job.Out)
	default:
		s.line("Wrote %s, each with a backup in %s", plural(written, "save"), s.workspace.Home.BackupsDir())
	}
	if f.Left > 0 {
		s.line("Stopped with %s left, all untouched. Run it again to do the rest.", plural(f.Left, "file"))
	}
}
