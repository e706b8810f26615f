package batch

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/lazy"
)

var folderVariable = lazy.Regexp(`%[\w()]+%|\$\w+|\$\{\w+\}|^~`)

// expandFolder fills in ~, the system's known folders and environment variables. It is false if one is not set.
func expandFolder(pattern string) (folder string, ok bool) {
	ok = true
	folder = folderVariable().ReplaceAllStringFunc(pattern, func(variable string) string {
		name := strings.Trim(variable, "%${}")
		value := cmp.Or(disk.KnownFolder(name), os.Getenv(name))
		if variable == "~" {
			value, _ = os.UserHomeDir()
		}
		ok = ok && value != ""
		return value
	})
	return filepath.FromSlash(folder), ok && filepath.IsAbs(folder)
}

// GameFolders returns those of the folders that profiles declare for this platform which exist.
func GameFolders(ctx context.Context, w *editor.Workspace) (folders []string) {
	profiles, _ := w.Candidates(ctx, "") // only a cancel fails
	for _, p := range profiles {
		for _, pattern := range p.Folders[runtime.GOOS] {
			if folder, ok := expandFolder(pattern); ok && disk.Exists(folder) {
				folders = append(folders, folder)
			} else if matches, _ := filepath.Glob(folder); ok {
				folders = append(folders, matches...)
			}
		}
	}
	return folders
}

// FoundSaves lists the saves in GameFolders, the most recently played first.
func FoundSaves(ctx context.Context, w *editor.Workspace) ([]*Row, error) {
	folders := GameFolders(ctx, w)
	if folders == nil {
		return nil, ctx.Err()
	}
	f, err := Run(ctx, w, folders, Job{Depth: List})
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(f.Rows, func(r *Row) bool { return r.Status == editor.StatusNoProfile })
	slices.SortStableFunc(rows, func(a, b *Row) int { return b.Modified.Compare(a.Modified) })
	return rows, nil
}
