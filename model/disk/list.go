package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// backupDir is the folder that holds one save's backups. It is named for people
// by the end of the save's path, and made unique by a hash of the whole, so
// neither a long path nor an odd character reaches the file system.
func (h Home) backupDir(save string) string {
	label := []rune(foldCase(filepath.Base(filepath.Dir(save)) + "_" + filepath.Base(save)))
	label = label[max(0, len(label)-40):]
	for i, r := range label {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			label[i] = '_'
		}
	}
	return filepath.Join(h.BackupsDir(), string(label)+"-"+pathKey(save))
}

// Backups lists a save's backups, newest first. The save and its folder may be gone.
func (h Home) Backups(path string) ([]Backup, error) {
	save := Resolve(path)
	return readBackups(h.backupDir(save), save)
}

// History is one save and its backups, newest first.
type History struct {
	Save    string // only the file's name, if every record is lost
	Backups []Backup
}

// Histories lists every save that has backups, the most recently written first.
func (h Home) Histories() ([]History, error) {
	backupDirs, err := subfolders(h.BackupsDir())
	if err != nil {
		return nil, err
	}
	var histories []History
	for _, backupDir := range backupDirs {
		backups, err := readBackups(backupDir, "")
		if err != nil {
			return nil, err
		}
		if len(backups) > 0 {
			histories = append(histories, History{Save: backups[0].Save, Backups: backups})
		}
	}
	slices.SortFunc(histories, func(a, b History) int { return newestFirst(a.Backups[0], b.Backups[0]) })
	return histories, nil
}

// BackupsIn lists the backups of all files in or below a folder, newest first.
// Those of one write are adjacent and share an ID.
func (h Home) BackupsIn(folder string) ([]Backup, error) {
	histories, err := h.Histories()
	folder = Resolve(folder)
	var backups []Backup
	for _, history := range histories {
		if Inside(history.Save, folder) {
			backups = append(backups, history.Backups...)
		}
	}
	slices.SortFunc(backups, newestFirst)
	return backups, err
}

// TotalSize is the bytes that the copies take.
func TotalSize(backups []Backup) int64 {
	var total int64
	for _, backup := range backups {
		total += backup.Size
	}
	return total
}

// readBackups reads one save's backups. With no save given, the records name it, or else the copies.
func readBackups(backupDir, save string) ([]Backup, error) {
	dirs, err := subfolders(backupDir)
	if err != nil {
		return nil, err
	}
	backups := make([]Backup, len(dirs))
	for i, dir := range dirs {
		backups[i] = readRecord(dir)
		save = cmp.Or(save, backups[i].Save)
	}
	for _, dir := range dirs {
		if save == "" {
			save = findCopy(dir)
		}
	}
	if save == "" {
		return nil, nil
	}
	for i := range backups {
		backups[i].locate(backupDir, save)
	}
	slices.SortFunc(backups, newestFirst)
	return backups, nil
}

func newestFirst(a, b Backup) int {
	return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.ID, a.ID), cmp.Compare(a.Save, b.Save))
}

// subfolders leaves out hidden ones, such as unfinished backups.
func subfolders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list the backups: %w", err)
	}
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	return dirs, nil
}
