package cloud

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestSyncedFoldersAreNamed(t *testing.T) {
	root := t.TempDir()
	t.Setenv("OneDrive", filepath.Join(root, "moved"))
	for _, folder := range []string{"auto", "OneDrive/both"} {
		if err := os.MkdirAll(filepath.Join(root, folder), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, folder, autoCloudMark), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string][]string{
		"Steam/userdata/12/367520/remote/a.sav":        {steamAdvice},
		"Steam/userdata/12/367520/local/a.sav":         nil,
		"auto/a.sav":                                   {steamAdvice},
		"auto/slots/1/a.sav":                           {steamAdvice},
		"auto":                                         {steamAdvice},
		"moved/Documents/a.sav":                        {oneDriveAdvice},
		"OneDrive - Studio/a.sav":                      {oneDriveAdvice},
		"Library/CloudStorage/OneDrive-Personal/a.sav": {oneDriveAdvice},
		"OneDrive/both/a.sav":                          {steamAdvice, oneDriveAdvice},
		"OneDriver/a.sav":                              nil,
		"movedaway/a.sav":                              nil,
	} {
		if got := Advice(filepath.Join(root, path)); !slices.Equal(got, want) {
			t.Errorf("%s: %q", path, got)
		}
	}
}
