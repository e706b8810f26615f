package store

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/disk"
)

// IsScratch reports whether a file name is that of a backup or a temporary file.
func IsScratch(name string) bool {
	name = strings.ToLower(filepath.Base(name))
	return disk.IsBackupName(name) ||
		slices.ContainsFunc([]string{".tmp", ".temp", ".swp", "-wal", "-shm", "-journal"}, func(suffix string) bool {
			return strings.HasSuffix(name, suffix)
		})
}

// IsCopy includes the ._ files in which macOS keeps attributes on other systems' drives.
func IsCopy(path string) bool {
	return IsScratch(path) || disk.IsBackupName(path) || strings.HasPrefix(filepath.Base(path), "._")
}

// neverSaves are not even read, so a folder of screenshots and music costs nothing.
var neverSaves = strings.Fields(".png .jpg .jpeg .gif .webp .bmp .ico .svg .dds .wav .ogg .mp3 .flac .mp4 .webm .mkv " +
	".ttf .otf .exe .dll .so .dylib .pdb .pak .pck .assets .pdf .md .html .css .log .csv .vdf .star")

// IsNeverASave reports whether a file's extension is that of a picture, a program or the like, or if it is the
// one in which Windows keeps a folder's icon.
func IsNeverASave(path string) bool {
	return slices.Contains(neverSaves, strings.ToLower(filepath.Ext(path))) ||
		strings.EqualFold(filepath.Base(path), "desktop.ini")
}
