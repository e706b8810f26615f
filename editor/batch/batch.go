package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/wrap"
)

// Depth is how far a batch goes with each save.
type Depth uint8

// The depths.
const (
	List   Depth = iota // read the envelopes
	Check               // also migrate in memory, for the notes and problems
	DryRun              // also say which writes would be refused
	Write
)

// Job says what to do with many saves.
type Job struct {
	store.Options
	Depth      Depth
	Out        string // a folder in which to mirror the saves; empty to write in place
	AcceptLoss bool
	// Progress is called after each file, from any goroutine.
	Progress func(done, total int)

	withGameBackups bool
}

// Folder is the table of a batch.
type Folder struct {
	Base    string // the folder that the names start from
	Rows    []*Row // in natural order
	Skipped []Skipped
	Left    int // files that a cancel kept it from reaching
}

// Summary counts the rows by status, as in "3 saves: 2 old, 1 damaged; 4 other files left alone".
func (f *Folder) Summary() string {
	counts := map[editor.Status]int{}
	for _, r := range f.Rows {
		counts[r.Status]++
	}
	var parts []string
	for _, status := range StatusOrder {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	text := fmt.Sprintf("%d saves: %s", len(f.Rows), strings.Join(parts, ", "))
	if len(f.Rows) == 0 {
		text = "No saves found"
	} else if len(f.Rows) == 1 {
		text = "1 save: " + string(f.Rows[0].Status)
	}
	if len(f.Skipped) == 1 {
		return text + "; 1 other file left alone"
	}
	if len(f.Skipped) > 1 {
		return fmt.Sprintf("%s; %d other files left alone", text, len(f.Skipped))
	}
	return text
}

// saveExtensions make a file that does not open a save, whatever it holds.
var saveExtensions = strings.Fields(".save .sav .json .jsonl .es3 .rpgsave .rmmzsave")

type batchRun struct {
	*store.Opener
	Job
	sources map[string]bool // with Out, the resolved paths that no result may land on
}

// Run finds the saves in files and folders, and does the same with each, on all cores. What goes wrong with one
// is in its Row. After a cancel, the Folder says what was done until then, beside the context's error.
func Run(ctx context.Context, w *editor.Workspace, paths []string, batch Job) (*Folder, error) {
	o, err := store.NewOpener(ctx, w.Library, batch.Options)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(batch.Out); err == nil && !info.IsDir() {
		return nil, failure.Inputf("%s is a file, and several saves need a folder to go to", batch.Out)
	}
	walked, err := walkPaths(ctx, o, paths, batch.Out)
	if err != nil {
		return nil, err
	}
	run := &batchRun{Opener: o, Job: batch, sources: map[string]bool{}}
	for i := 0; batch.Out != "" && i < len(walked.found); i++ {
		run.sources[disk.Resolve(walked.found[i].path)] = true
	}
	ctx = disk.InBatch(ctx)
	outcomes := make([]outcome, len(walked.found))
	inParallel(ctx, len(outcomes), batch.Depth == Write, batch.Progress,
		func(i int) int64 { return walked.found[i].weight() },
		func(i int) { outcomes[i] = run.examine(ctx, walked.found[i], nil) })

	f := &Folder{Base: walked.base, Rows: []*Row{}, Skipped: walked.skipped}
	for _, done := range outcomes {
		f.Rows = append(f.Rows, done.rows...)
		f.Skipped = append(f.Skipped, done.skipped...)
		if done.rows == nil && done.skipped == nil {
			f.Left++
		}
	}
	f.settleDoubts()
	slices.SortFunc(f.Skipped, func(a, b Skipped) int { return display.NaturalOrder(a.Name, b.Name) })
	return f, ctx.Err()
}

// RunRows is RunBatch for saves of an earlier batch, in place. It returns a row for each: the same one if a cancel came
// first. A save whose lossy notes are no longer those of its row is not written, since nobody has seen them.
func RunRows(ctx context.Context, w *editor.Workspace, rows []*Row, batch Job) ([]*Row, error) {
	o, err := store.NewOpener(ctx, w.Library, batch.Options)
	if err != nil {
		return rows, err
	}
	batch.Out = ""
	ctx = disk.InBatch(ctx)
	run := &batchRun{Opener: o, Job: batch}
	after := slices.Clone(rows)
	inParallel(
		ctx,
		len(rows),
		batch.Depth == Write,
		batch.Progress,
		func(i int) int64 { return rows[i].source.weight() },
		func(i int) {
			if done := run.examine(ctx, rows[i].source, rows[i]); len(done.rows) == 1 {
				after[i] = done.rows[0]
			}
		},
	)
	return after, ctx.Err()
}

// SkippedMaybeLocked is the reason for skipping a file that a password might show to be a save.
const SkippedMaybeLocked = "not a save, or one that needs a password"

// settleDoubts keeps a file that does not open only if it is named like a save, or like the saves around it.
func (f *Folder) settleDoubts() {
	likeSaves := map[string]bool{}
	for _, r := range f.Rows {
		if r.Profile != "" && r.source.parts == nil {
			likeSaves[extension(r.Path)] = true
		}
	}
	likeSaves[""], likeSaves[".txt"] = false, false
	f.Rows = slices.DeleteFunc(f.Rows, func(r *Row) bool {
		other := r.doubtful && !likeSaves[extension(r.Path)] && !slices.Contains(saveExtensions, extension(r.Path))
		if other && r.Status == StatusLocked {
			f.Skipped = append(f.Skipped, Skipped{r.Name, SkippedMaybeLocked})
		} else if other {
			f.Skipped = append(f.Skipped, Skipped{r.Name, skippedNotASave})
		}
		return other
	})
}

// outcome is what became of one candidate: nothing, if it was cancelled.
type outcome struct {
	rows    []*Row
	skipped []Skipped
}

func (b *batchRun) examine(ctx context.Context, c candidate, shown *Row) (done outcome) {
	row := newRow(c)
	defer func() {
		if crash := recover(); crash != nil {
			_ = app.LogPanic(b.Home, crash) // the row reports it either way
			row.Status = StatusUnreadable
			row.Failure = failure.InfoOf(fmt.Errorf(
				"a fault in Savewright: %v. Please report it, with %s", crash, b.Home.LogFile(),
			))
			done = outcome{rows: []*Row{row}}
		} else if ctx.Err() != nil && !slices.ContainsFunc(done.rows, func(r *Row) bool { return r.Written }) {
			done = outcome{} // a cancel can pass for any other failure, such as a game that is not recognised
		}
	}()
	save, err := b.openCandidate(ctx, c)
	if errors.Is(err, failure.ErrFolder) {
		return b.examineParts(ctx, c)
	}
	skip := func(reason string) outcome { return outcome{skipped: []Skipped{{c.name, reason}}} }
	if unknown, ok := errors.AsType[*wrap.UnknownFormatError](err); ok && unknown.Name != "" && c.parts == nil {
		return skip(unknown.Name)
	}
	if b.isGameBackup(c, save) {
		return skip("the game's own backup")
	}
	if err != nil {
		row.failedToOpen(err, c.head())
	} else if v := save.View(); b.isForeign(ctx, c, v) {
		row.Format = v.Format
		row.Status = editor.StatusNoProfile
		row.Remark = fmt.Sprintf(
			"The profile %s does not recognise it. Name the file itself to use that profile anyway.", v.Profile.Name,
		)
	} else {
		row.describe(v)
		row.Failure = failure.InfoOf(b.work(ctx, save, row, shown))
	}
	return outcome{rows: []*Row{row}}
}

func (b *batchRun) openCandidate(ctx context.Context, c candidate) (*editor.Save, error) {
	if c.err != nil {
		return nil, c.err
	}
	return editor.Open(ctx, b.Opener, c.path)
}

// examineParts is for files that only share their names with a bundle's.
func (b *batchRun) examineParts(ctx context.Context, c candidate) (all outcome) {
	for _, path := range c.parts {
		part := candidate{path: path, name: filepath.ToSlash(filepath.Join(c.name, filepath.Base(path)))}
		if info, err := os.Stat(path); err == nil {
			part.size = info.Size()
			part.modTime = info.ModTime()
		}
		done := b.examine(ctx, part, nil)
		all.rows = append(all.rows, done.rows...)
		all.skipped = append(all.skipped, done.skipped...)
	}
	return all
}

// isGameBackup goes by the save's own profile, so that one game's habits hide no other's saves.
func (b *batchRun) isGameBackup(c candidate, save *editor.Save) bool {
	profiles := b.Profiles
	if save != nil && save.View().Profile != nil {
		profiles = []*migrate.Profile{save.View().Profile}
	}
	for _, p := range profiles {
		for _, glob := range p.Skip {
			if slices.ContainsFunc(append([]string{c.path}, c.parts...), func(path string) bool {
				return migrate.MatchesEnding(glob, path)
			}) {
				return !b.withGameBackups
			}
		}
	}
	return false
}

// isForeign keeps a chosen profile off the other JSON files of a folder.
func (b *batchRun) isForeign(ctx context.Context, c candidate, v *editor.View) bool {
	switch {
	case b.Opener.Options.Profile == "" || v.Profile == nil || c.named || c.parts != nil:
		return false
	case v.Profile.Resembles(ctx, c.path, v.Document):
		return false
	case v.Profile.CanRecognise():
		return !v.Profile.Recognises(ctx, c.path, v.Document)
	}
	return failure.Is[*migrate.GenerationError](v.Err) &&
		!slices.ContainsFunc(v.Game().Roots, func(root migrate.Root) bool {
			return v.Document.Get(root.Path.Join(root.Domain.GenerationPath()...)).Exists()
		})
}

func (b *batchRun) work(ctx context.Context, save *editor.Save, row, shown *Row) error {
	v := save.View()
	if b.Depth == Check {
		if err := row.remarkOnQuirks(ctx, v); err != nil {
			return err
		}
	}
	if v.Status == editor.StatusNoProfile {
		if b.Depth >= DryRun && failure.Is[*failure.BrokenProfileError](v.ReadOnly) {
			return v.ReadOnly // it may be a save that this run was meant to migrate
		}
		return nil
	}
	if b.Depth == List {
		return v.Err
	}
	if b.Out != "" {
		row.Out = filepath.Join(b.Out, row.Name)
		if b.sources[disk.Resolve(row.Out)] && !disk.SamePath(row.Out, row.Path) {
			return failure.Refusalf(
				"its result would replace %s, another save of this batch; choose an output folder elsewhere", row.Out,
			)
		}
	}
	p, err := v.Prepare(ctx, editor.WriteOptions{Migrate: true, Out: row.Out})
	if err != nil {
		if failure.Classify(err) == failure.ToMigrate {
			row.Status = editor.StatusStuck
		}
		return err
	}
	row.Steps = len(p.Steps)
	row.record(p.Notes, p.Problems)
	switch {
	case b.Depth == Check:
		return nil
	case b.Depth == DryRun:
		return p.Refusal(true)
	case shown != nil && p.Needed && !sameNotes(shown.Notes, row.Notes):
		return failure.Refusal(errors.New(
			"it changed since it was listed, and has other lossy notes now; read them, then migrate it again",
		))
	}
	written, err := save.Commit(ctx, p, b.AcceptLoss)
	row.Written = err == nil && !written.Unchanged
	if row.Written && row.Steps > 0 {
		row.Status = StatusMigrated
	} else if err == nil && row.Steps > 0 {
		row.Status = editor.StatusCurrent
		row.Remark = "The output already holds the migrated save."
	}
	for _, backup := range written.Backups {
		row.Backups = append(row.Backups, backup.File)
	}
	return err
}
