package batch

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/app"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/wrap"
)

// outcome is what became of one candidate: nothing, if it was cancelled.
type outcome struct {
	rows    []*Row
	skipped []Skipped
}

func (o *outcome) add(more outcome) {
	o.rows = append(o.rows, more.rows...)
	o.skipped = append(o.skipped, more.skipped...)
}

func skip(c candidate, reason string) outcome {
	return outcome{skipped: []Skipped{{Name: c.name, Reason: reason}}}
}

// examine does the job with one candidate. A panic or a cancel costs only that one's result.
// Shown has the rows that the user saw, by path, or is nil.
func (p *pass) examine(ctx context.Context, c candidate, shown map[string]*Row) (done outcome) {
	defer func() {
		if crash := recover(); crash != nil {
			done = outcome{rows: []*Row{p.crashedRow(c, crash)}}
		}
	}()
	done = p.openAndWork(ctx, c, shown)
	written := slices.ContainsFunc(done.rows, func(r *Row) bool { return r.Written })
	if ctx.Err() != nil && !written {
		return outcome{} // a cancel can pass for any other failure, such as a game that is not recognised
	}
	return done
}

func (p *pass) crashedRow(c candidate, crash any) *Row {
	home := p.opener.Home
	_ = app.LogPanic(home, crash) // the row reports it either way
	row := newRow(c)
	row.Status = StatusUnreadable
	const text = "a fault in Savewright: %v. Please report it, with %s"
	row.Failure = failure.InfoOf(fmt.Errorf(text, crash, home.LogFile()))
	return row
}

func (p *pass) openAndWork(ctx context.Context, c candidate, shown map[string]*Row) outcome {
	save, err := p.open(ctx, c)
	if several, ok := errors.AsType[*store.SeveralSavesError](err); ok {
		return p.examineArchive(ctx, c, several.Archive, shown)
	}
	if errors.Is(err, failure.ErrFolder) {
		return p.examineParts(ctx, c)
	}
	if unknown, ok := errors.AsType[*wrap.UnknownFormatError](err); ok && unknown.Name != "" && c.parts == nil {
		return skip(c, unknown.Name)
	}
	if !p.withGameBackups && p.isGameBackup(c, save) {
		return skip(c, skippedGamesBackup)
	}
	row := newRow(c)
	switch {
	case err != nil:
		row.failedToOpen(err, c.head())
	case p.isForeign(ctx, c, save.View()):
		row.describeForeign(save.View())
		row.unselected = len(p.Where) > 0
		if p.Change != nil {
			row.leaveAlone("the profile " + save.View().Profile.Name + " does not recognise it")
		}
	default:
		row.describe(save.View())
		row.Failure = failure.InfoOf(p.work(ctx, save, row, shown[c.path]))
	}
	return outcome{rows: []*Row{row}}
}

func (p *pass) open(ctx context.Context, c candidate) (*editor.Save, error) {
	if c.err != nil {
		return nil, c.err
	}
	if c.in == nil {
		return editor.Open(ctx, p.opener, c.path)
	}
	found, err := p.opener.ReadIn(ctx, c.in.open, c.in.save)
	if err != nil {
		return nil, err
	}
	return editor.NewSave(ctx, p.opener, c.path, found)
}

// examineParts is for files that only share their names with a bundle's.
func (p *pass) examineParts(ctx context.Context, c candidate) (all outcome) {
	for _, file := range c.parts {
		part := candidate{path: file, name: path.Join(c.name, filepath.Base(file))}
		part.measure()
		all.add(p.examine(ctx, part, nil))
	}
	return all
}

// isGameBackup goes by the save's own profile, so that one game's habits hide no other's saves.
func (p *pass) isGameBackup(c candidate, save *editor.Save) bool {
	profiles := p.opener.Profiles
	if save != nil && save.View().Profile != nil {
		profiles = []*migrate.Profile{save.View().Profile}
	}
	files := append([]string{c.path}, c.parts...)
	for _, profile := range profiles {
		for _, glob := range profile.Skip {
			if slices.ContainsFunc(files, func(file string) bool { return migrate.MatchesPathSuffix(glob, file) }) {
				return true
			}
		}
	}
	return false
}

// isForeign keeps a chosen profile off the other JSON files of a folder.
func (p *pass) isForeign(ctx context.Context, c candidate, v *editor.View) bool {
	if p.Profile == "" || v.Profile == nil || c.named || c.parts != nil {
		return false
	}
	name, probe := v.Store().Probe(c.path, v.Document)
	if v.Profile.Resembles(ctx, name, probe) {
		return false
	}
	if v.Profile.CanRecognise() {
		return !v.Profile.Recognises(ctx, name, probe)
	}
	hasGeneration := slices.ContainsFunc(v.Game().Roots, func(root migrate.Root) bool {
		return v.Document.Get(root.Path.Join(root.Domain.GenerationPath()...)).Exists()
	})
	return failure.Is[*migrate.GenerationError](v.Err) && !hasGeneration
}
