package batch

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/note"
)

// IsArchivedFolder reports whether a file is an archive of a folder of saves, and not one save.
func IsArchivedFolder(ctx context.Context, w *editor.Workspace, path string, options store.Options) bool {
	if !store.IsArchive(path) {
		return false
	}
	_, err := w.Open(ctx, path, options)
	return errors.Is(err, failure.ErrFolder)
}

// IsArchived reports whether the save is, or lies in, an archive.
func (r *Row) IsArchived() bool { return r.source.in != nil || store.IsArchive(r.Path) }

// archived is where a candidate lies in an archive.
type archived struct {
	save      store.Archived
	container candidate
	open      *store.Archive // only while it is examined, since a row must not hold it
}

// examineArchive takes each save in an archive in turn, and then writes the archive once.
// With rows that were shown, it takes only those.
func (p *pass) examineArchive(ctx context.Context, c candidate, a *store.Archive, shown map[string]*Row) outcome {
	a.Stage()
	var all outcome
	for _, save := range p.opener.Saves(a) {
		all.add(p.examineMember(ctx, c, a, save, shown))
	}
	slices.SortFunc(all.rows, byName)
	if p.Depth == Write {
		p.writeArchive(ctx, c, a, all.rows)
	}
	return all
}

func (p *pass) examineMember(
	ctx context.Context, container candidate, a *store.Archive, save store.Archived, shown map[string]*Row,
) (all outcome) {
	inner, _ := filepath.Rel(container.path, save.Path) // it lies inside
	name := filepath.ToSlash(inner)
	if !container.alone {
		name = path.Join(container.name, name)
	}
	c := candidate{
		path:    save.Path,
		name:    name,
		parts:   save.Parts,
		size:    save.Size,
		modTime: save.Modified,
		in:      &archived{save: save, container: container, open: a},
	}
	defer func() { c.in.open = nil }()
	if save.Parts != nil && !p.isBundleIn(ctx, a, save) {
		for _, part := range save.Parts {
			all.add(p.examineMember(ctx, container, a, a.Member(part), shown))
		}
		return all
	}
	if shown != nil && shown[save.Path] == nil {
		return all
	}
	return p.examine(ctx, c, shown)
}

func (p *pass) isBundleIn(ctx context.Context, a *store.Archive, save store.Archived) bool {
	_, err := p.opener.ReadIn(ctx, a, save)
	return !errors.Is(err, failure.ErrFolder)
}

// writeArchive writes what the rows have staged, and tells each how that went.
func (p *pass) writeArchive(ctx context.Context, c candidate, a *store.Archive, rows []*Row) {
	staged := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.staged == "" })
	if len(staged) == 0 {
		return
	}
	out, err := p.outFor(c)
	var written store.Written
	if err == nil {
		var notes []note.Note
		for _, total := range TotalNotes(staged) {
			notes = append(notes, total.Note)
		}
		written, err = p.opener.WriteStaged(ctx, a, store.NewRecord(staged[0].staged, notes), out)
	}
	for _, r := range staged {
		r.Out = out
		r.Failure = failure.InfoOf(err)
		if err == nil {
			r.recordWrite(written)
		} else {
			r.Result = ""
		}
	}
}
