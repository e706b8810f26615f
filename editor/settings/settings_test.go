package settings

import (
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/savewright/savewright/model/disk"
)

func homeWith(t *testing.T, content string) disk.Home {
	home := disk.Home(t.TempDir())
	if err := os.WriteFile(home.SettingsFile(), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestRoundTrip(t *testing.T) {
	home := disk.Home(t.TempDir() + "/new")
	s, err := Load(home)
	if err != nil || !reflect.DeepEqual(s, Default()) {
		t.Fatalf("first run: %+v, %v", s, err)
	}
	s.Theme = "dark"
	s.Width = 1500
	s.Sidebar = 0.4
	for i := range 20 {
		s.Remember(fmt.Sprint(i))
	}
	s.Remember("15")
	if len(s.Recent) != maxRecent || s.Recent[0] != "15" || s.Recent[5] != "14" {
		t.Errorf("recent: %v", s.Recent)
	}
	if err := s.Store(home); err != nil {
		t.Fatal(err)
	}
	if back, err := Load(home); err != nil || !reflect.DeepEqual(back, s) {
		t.Errorf("got %+v, %v; want %+v", back, err, s)
	}
}

func TestUnusableSettingsGiveAUsableWindow(t *testing.T) {
	if s, err := Load(homeWith(t, `{"width": 12`)); err == nil || !reflect.DeepEqual(s, Default()) {
		t.Errorf("cut short: %+v, %v", s, err)
	}
	s, _ := Load(homeWith(t, "\ufeff\r\n"+`{"version": 1, "width": -3, "notes_split": 7}`))
	if s.Width != 800 || s.Notes != 0.9 || s.Height != Default().Height {
		t.Errorf("out of range: %+v", s)
	}
}

func TestNewerSettingsAreNotOverwritten(t *testing.T) {
	const newer = `{"version": 2, "theme": "dark", "panes": []}`
	home := homeWith(t, newer)
	s, _ := Load(home)
	if err := s.Store(home); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(home.SettingsFile()); s.Theme != "dark" || string(data) != newer {
		t.Errorf("theme %q, file %s", s.Theme, data)
	}
}
