package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// Backup is an earlier state of a save: one of our writes' copies, or a file that the game keeps.
type Backup struct {
	ID     string      `json:"id"`
	Time   time.Time   `json:"time"`
	Action string      `json:"action"` // of the write that replaced it
	Notes  []disk.Note `json:"notes,omitempty"`
	Size   int64       `json:"size"`
	File   string      `json:"file"`           // the copy; of a folder's, the last
	Save   string      `json:"save"`           // what File is a copy of
	Game   bool        `json:"game,omitempty"` // the game's own, which is never changed or deleted

	copies []disk.Backup
}

// Backups lists those of a save or a bundle's folder: ours, newest first, then the game's. The save may be gone.
func (w *Workspace) Backups(path string) ([]Backup, error) {
	copies, err := w.Home.Backups(path)
	if info, statErr := os.Stat(path); len(copies) == 0 && err == nil && (statErr != nil || info.IsDir()) {
		copies, err = w.Home.BackupsIn(path)
		copies = slices.DeleteFunc(copies, func(b disk.Backup) bool { return filepath.Dir(b.Save) != disk.Resolve(path) })
	}
	backups := []Backup{}
	for _, c := range copies {
		if len(backups) == 0 || backups[len(backups)-1].ID != c.ID {
			backups = append(backups, Backup{ID: c.ID, Time: c.Time, Action: c.Action, Notes: c.Notes})
		}
		b := &backups[len(backups)-1]
		b.Size, b.File, b.Save, b.copies = b.Size+c.Size, c.File, c.Save, append(b.copies, c)
	}
	for _, file := range disk.GameBackups(path) {
		if info, err := os.Stat(file); err == nil {
			backups = append(backups, Backup{
				ID: filepath.Base(file), Time: info.ModTime(), Action: "The game's own backup",
				Size: info.Size(), File: file, Save: disk.Resolve(path), Game: true,
			})
		}
	}
	return backups, err
}

// Delete removes one of our backups for good.
func (b Backup) Delete() error {
	if b.Game {
		return errors.New("the game's own backup is never deleted from here")
	}
	var errs []error
	for _, c := range b.copies {
		errs = append(errs, c.Delete())
	}
	return errors.Join(errs...)
}

// Health returns nil if a backup is intact and holds a save that loads, as far as that can be told without a password.
func (w *Workspace) Health(ctx context.Context, b Backup, options Options) error {
	o, err := w.opener(ctx, options)
	if err != nil {
		return err
	}
	files := []string{b.File}
	for _, c := range b.copies {
		if err := c.Check(ctx); err != nil {
			return err
		}
		files = append(files, c.File)
	}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if _, err := o.readFile(ctx, file, b.Save); err != nil && !errors.Is(err, wrap.ErrPasswordNeeded) {
			return err
		}
	}
	return nil
}

// OpenBackup opens a backup read-only, to look at or compare. For a bundle, path is its folder.
func (w *Workspace) OpenBackup(ctx context.Context, path string, b Backup, options Options) (*Save, error) {
	o, err := w.opener(ctx, options)
	if err != nil {
		return nil, err
	}
	var found *opened
	if disk.SamePath(path, b.Save) {
		found, err = o.readFile(ctx, b.File, b.Save)
	} else {
		found, err = o.readBundleBackup(ctx, path, b)
	}
	if err != nil {
		return nil, err
	}
	s, st := new(Save), state{opener: o, path: b.File, name: path}
	if err := st.load(ctx, found); err != nil {
		return nil, err
	}
	st.locked = ErrIsBackup
	if err := s.publish(ctx, st); err != nil {
		return nil, err
	}
	return s, nil
}

// readBundleBackup takes from the folder those files that the write did not replace.
func (o *opener) readBundleBackup(ctx context.Context, folder string, b Backup) (*opened, error) {
	for _, p := range o.profiles {
		if paths := bundlePaths(p, folder); paths != nil {
			for i, path := range paths {
				if n := slices.IndexFunc(b.copies, func(c disk.Backup) bool { return disk.SamePath(c.Save, path) }); n >= 0 {
					paths[i] = b.copies[n].File
				}
			}
			return o.readBundleOf(ctx, p, paths)
		}
	}
	return o.readFile(ctx, b.File, b.Save)
}

// FindBackup returns the backup with an id, or with no id the newest healthy one.
func (w *Workspace) FindBackup(ctx context.Context, path, id string, options Options) (Backup, error) {
	backups, err := w.Backups(path)
	if err != nil {
		return Backup{}, err
	}
	slices.SortStableFunc(backups, func(a, b Backup) int { return b.Time.Compare(a.Time) })
	for _, b := range backups {
		if b.ID == id || id == "" && w.Health(ctx, b, options) == nil {
			return b, nil
		}
	}
	if id != "" {
		return Backup{}, fmt.Errorf("%w: %s has none with the id %q", disk.ErrNoBackup, filepath.Base(path), id)
	}
	return Backup{}, &refusal{fmt.Errorf("%s has no healthy backup", filepath.Base(path))}
}

// Restore puts a backup back, after backing up what it replaces. It never replaces a save that is too new.
// An open Save of that file should then Reload.
func (w *Workspace) Restore(ctx context.Context, b Backup, options Options) (Written, error) {
	o, err := w.opener(ctx, options)
	if err != nil {
		return Written{}, err
	}
	return o.restore(ctx, b, b.Save, nil)
}

// restore writes a backup to path, which must still hold expected if that is given.
func (o *opener) restore(ctx context.Context, b Backup, path string, expected *disk.Snapshot) (Written, error) {
	rec := disk.Record{Action: "Restore the backup from " + b.Time.Local().Format("2 Jan 2006 15:04:05")}
	if b.Game {
		rec.Action = "Restore the game's backup " + b.ID
	}
	if head, _ := disk.Head(b.File, sqlite.SniffSize); sqlite.Sniff(head) {
		for _, c := range b.copies {
			if err := c.Check(ctx); err != nil {
				return Written{}, &disk.WriteError{Path: path, Err: err}
			}
		}
		r, err := sqlite.Replace(ctx, o.Home, rec, b.File, path, o.guard(ctx, path))
		return Written{path, backupsOf(r.Backup), r.Unchanged}, err
	}
	var files []disk.File
	if b.Game {
		snapshot, err := disk.Read(ctx, b.File)
		if err != nil {
			return Written{}, err
		}
		files = append(files, disk.File{Path: b.Save, Content: disk.Bytes(snapshot.Data)})
	}
	for _, c := range b.copies {
		files = append(files, disk.File{Path: c.Save, Content: c.Content(ctx)})
	}
	if len(files) == 1 {
		files[0].Path, files[0].Expected = path, expected
	}
	return o.writeFiles(ctx, rec, files...)
}

func (o *opener) writeFiles(ctx context.Context, rec disk.Record, files ...disk.File) (Written, error) {
	for i, f := range files {
		if f.Expected == nil {
			files[i].Allow = o.guard(ctx, f.Path).File
		}
	}
	results, err := o.Home.Write(ctx, rec, files...)
	written := Written{Path: files[0].Path, Unchanged: true}
	if len(files) > 1 {
		written.Path = filepath.Dir(written.Path)
	}
	for _, r := range results {
		written.Backups, written.Unchanged = append(written.Backups, backupsOf(r.Backup)...), written.Unchanged && r.Unchanged
	}
	return written, err
}
