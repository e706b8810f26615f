package shell

import (
	"path/filepath"
	"testing"
)

func TestTabsWithOneTitleAreToldApartByAFolder(t *testing.T) {
	want := map[string]string{
		"/tickets/ann/saves/slot1": "ann/saves",
		"/tickets/bob/saves/slot1": "bob/saves",
		"/tickets/bob/old/slot1":   "old",
		"/tickets/bob/old/slot2":   "",
	}
	var tabs []*Tab
	for path := range want {
		tabs = append(tabs, &Tab{Title: filepath.Base(path), Path: filepath.FromSlash(path)})
	}
	for _, tab := range tabs {
		path := filepath.ToSlash(tab.Path)
		if got := filepath.ToSlash(distinction(tab, tabs)); got != want[path] {
			t.Errorf("%s is marked %q, want %q", path, got, want[path])
		}
	}
}
