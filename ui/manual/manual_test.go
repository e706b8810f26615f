package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	first, err := Write()
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Dir(first)
	pages, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	if _, err := os.Stat(first); err != nil {
		t.Fatal(err)
	}
	link := regexp.MustCompile(`(?:href|src)="([^":#]*)(?:#([^"]*))?"`)
	for _, page := range pages {
		html, _ := os.ReadFile(page)
		for _, match := range link.FindAllStringSubmatch(string(html), -1) {
			if strings.HasPrefix(match[1], "../") { // the source code, which a package does not have
				continue
			}
			target := html
			if match[1] != "" {
				target, err = os.ReadFile(filepath.Join(folder, match[1]))
			}
			if err != nil || match[2] != "" && !strings.Contains(string(target), `id="`+match[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), match[0])
			}
			err = nil
		}
	}
}
