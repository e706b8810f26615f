package shell

import (
	"path/filepath"
	"slices"
)

// distinction returns the name of the nearest folder that tells a tab from the others with its title, or "".
func distinction(tab *Tab, all []*Tab) string {
	var others []string
	for _, other := range all {
		if other != tab && other.Title == tab.Title && other.Path != "" {
			others = append(others, other.Path)
		}
	}
	if tab.Path == "" || len(others) == 0 {
		return ""
	}
	var names string
	for own := filepath.Dir(tab.Path); own != filepath.Dir(own); own = filepath.Dir(own) {
		for i := range others {
			others[i] = filepath.Dir(others[i])
		}
		name := filepath.Base(own)
		before := len(others)
		others = slices.DeleteFunc(others, func(other string) bool { return filepath.Base(other) != name })
		if len(others) < before {
			names = filepath.Join(name, names)
		}
	}
	return names
}
