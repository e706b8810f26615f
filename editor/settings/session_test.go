package settings

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestSettingsFromBeforeTabsOpenWholeAndGainThem(t *testing.T) {
	stored, err := os.ReadFile("testdata/before-tabs.json")
	if err != nil {
		t.Fatal(err)
	}
	home := homeWith(t, string(stored))
	s, err := Load(home)
	want := Settings{
		Version: 1, Width: 1500, Height: 900, Theme: "dark", Recent: []string{"/saves/slot1.save", "/saves"},
		Sidebar: 0.4, Notes: 0.6, Results: 0.5, Repair: 0.3, Folder: 0.7, Timeline: 0.2, Profiles: 0.8,
	}
	if err != nil || !reflect.DeepEqual(s, want) {
		t.Fatalf("got %+v, %v", s, err)
	}
	s.Tabs = []Tab{{Path: "/saves/slot1.save", Pane: "Data", Selected: "wallet.gold", Front: true}}
	s.RememberSearch(Search{Mode: "Text", Text: "iron"})
	if err := s.Store(home); err != nil {
		t.Fatal(err)
	}
	if back, err := Load(home); err != nil || !reflect.DeepEqual(back, s) {
		t.Errorf("got %+v, %v; want %+v", back, err, s)
	}
}

func TestRecentSearchesAreFewAndEachOnce(t *testing.T) {
	var s Settings
	for i := range 20 {
		s.RememberSearch(Search{Text: fmt.Sprint(i)})
	}
	for _, text := range []string{"15", "", strings.Repeat("x", longestSearch+1)} {
		s.RememberSearch(Search{Text: text})
	}
	if len(s.Searches) != maxRecent || s.Searches[0].Text != "15" || s.Searches[5].Text != "14" {
		t.Errorf("got %v", s.Searches)
	}
}
