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
)

type rowJSON struct {
	*editor.Row
	Error *failure `json:"error,omitempty"`
	Exit  int      `json:"exit"`
}

// runMany migrates several saves, or with no flags checks them.
func runMany(s *session, paths []string, flags *writeFlags) error {
	batch := editor.Batch{Options: s.options, Depth: editor.Check}
	if flags != nil {
		if batch.Depth, batch.Out, batch.AcceptLoss = editor.Write, flags.Out, flags.AcceptLoss; flags.DryRun {
			batch.Depth = editor.DryRun
		}
	}
	if s.options.Profile == "" {
		s.warnOfBrokenProfiles()
	}
	var erase func()
	batch.Progress, erase = progressLine()
	folder, err := s.workspace.RunBatch(s.ctx, paths, batch)
	if erase(); folder == nil {
		return err
	}
	rows, gravest, statuses := make([]rowJSON, len(folder.Rows)), exitDone, map[editor.Status]int{}
	for i, r := range folder.Rows {
		rows[i] = describeRow(r, batch.Depth)
		gravest = max(gravest, rows[i].Exit)
		statuses[r.Status]++
	}
	if err == nil && flags != nil && len(rows) > 0 && statuses[editor.StatusNoProfile] == len(rows) && !slices.ContainsFunc(paths, isFolder) {
		err = editor.ErrNoProfile // every file was named, and none can be migrated
	}
	notes := editor.TotalNotes(folder.Rows)
	s.emit(struct {
		Base    string                `json:"base"`
		DryRun  bool                  `json:"dry_run"`
		Counts  map[editor.Status]int `json:"counts"`
		Saves   []rowJSON             `json:"saves"`
		Notes   []editor.NoteTotal    `json:"notes"`
		Skipped []editor.Skipped      `json:"skipped"`
		Left    int                   `json:"not_reached,omitempty"`
		Error   *failure              `json:"error,omitempty"`
	}{folder.Base, batch.Depth == editor.DryRun, statuses, rows, notes, orEmpty(folder.Skipped), folder.Left, describeFailure(err)})
	if !s.asJSON {
		s.folderTable(rows)
		s.noteTotals(notes)
		s.rowFindings(rows)
		s.folderSummary(folder, batch, notes)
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

func describeRow(r *editor.Row, depth editor.Depth) rowJSON {
	described := rowJSON{Row: r, Error: describeMishap(r.Failure)}
	switch {
	case r.Failure == nil && depth == editor.Check && r.ProblemCount > 0:
		described.Exit = exitFindings
	case r.Failure == nil:
		return described
	case r.Status == editor.StatusDamaged:
		described.Error.Next = nextStep(new(editor.DamagedError))
	case r.Status == editor.StatusLocked:
		described.Error.Next = "Set SAVEWRIGHT_PASSWORD, and run this again."
	case r.Status == editor.StatusAmbiguous:
		described.Error.Next = nextStep(new(editor.AmbiguousError))
	case r.Failure.Unaccepted:
		described.Error.Next = nextStep(editor.ErrNotAccepted)
	}
	if described.Error != nil {
		described.Exit = described.Error.Exit
	}
	return described
}

func describeMishap(f *editor.Mishap) *failure {
	if f == nil {
		return nil
	}
	return &failure{f.Message, f.Next, exitFor(f.Class)}
}

// progressLine counts files on a terminal's error stream, and nowhere else.
func progressLine() (progress func(done, total int), erase func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	var mu sync.Mutex
	last, width := time.Now(), 0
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
		if r.Failure != nil && r.Failure.Class == editor.FailedToWrite {
			state += ", refused"
		} else if r.Written && r.Steps == 0 {
			state += ", copied"
		}
		table = append(table, []string{r.Name, r.Game, r.Generations(2), r.Target, state, countOrBlank(len(r.Notes)), countOrBlank(r.ProblemCount)})
	}
	if len(rows) > 0 {
		o.table("", table)
	}
}

func (o *output) noteTotals(notes []editor.NoteTotal) {
	if len(notes) > 0 {
		o.line("")
		o.line("Notes")
	}
	for _, n := range notes[:min(len(notes), problemsShown)] {
		text := fmt.Sprintf("%s · %s · %s in %s", n.Kind, placeText(n.Path), plural(n.Count, "value"), plural(n.Saves, "save"))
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
	rows = slices.DeleteFunc(slices.Clone(rows), func(r rowJSON) bool { return r.Error == nil && r.ProblemCount == 0 && r.Remark == "" })
	slices.SortStableFunc(rows, func(a, b rowJSON) int { return b.Exit - a.Exit })
	if len(rows) > 0 {
		o.line("")
		o.line("Details")
	}
	for _, r := range rows[:min(len(rows), problemsShown)] {
		if o.line("  %s", r.Name); r.Error != nil {
			o.line("    %s", r.Error.Message)
		}
		for _, p := range r.Problems {
			o.line("    %s · %s: %s", p.Severity, placeText(p.Path), p.Message)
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

func (s *session) folderSummary(f *editor.Folder, batch editor.Batch, notes []editor.NoteTotal) {
	if len(f.Rows) > 0 {
		s.line("")
	}
	s.line("%s.", f.Summary())
	written := len(slices.DeleteFunc(slices.Clone(f.Rows), func(r *editor.Row) bool { return !r.Written }))
	switch {
	case batch.Depth == editor.DryRun:
		if s.line("Dry run: nothing was written."); !batch.AcceptLoss && len(notes) > 0 && notes[0].Confirm {
			s.line("The real run needs --accept-loss.")
		}
	case batch.Depth == editor.Check:
	case written == 0:
		s.line("Nothing was written.")
	case batch.Out != "":
		s.line("Wrote %s to %s", plural(written, "save"), batch.Out)
	default:
		s.line("Wrote %s, each with a backup in %s", plural(written, "save"), s.workspace.Home.BackupsDir())
	}
	if f.Left > 0 {
		s.line("Stopped with %s left, all untouched. Run it again to do the rest.", plural(f.Left, "file"))
	}
}
