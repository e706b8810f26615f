package csvtext

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestNoCellBecomesAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1":           "'=1+1",
		"+1":             "'+1",
		"-1+1":           "'-1+1",
		"@SUM(A1)":       "'@SUM(A1)",
		"＝1":             "'＝1",
		" \t=1":          " \t'=1",
		"\uFEFF=1":       "\uFEFF'=1",
		"a;=1":           "a;'=1",
		`a;"=1"`:         `a;"'=1"`,
		"a\n=1":          "a\n'=1",
		"-5":             "-5",
		"-1.5e-3":        "-1.5e-3",
		"a=b, \"c\"-d":   "a=b, \"c\"-d",
		"mira@mail.test": "mira@mail.test",
		"\xff-":          "\xff-",
	} {
		var text strings.Builder
		w := NewWriter(&text)
		if err := w.Write([]string{"first", cell}); err != nil {
			t.Fatal(err)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		row, err := csv.NewReader(strings.NewReader(text.String())).Read()
		if err != nil || row[1] != want {
			t.Errorf("%q reads back as %q (%v), want %q", cell, row, err, want)
		}
	}
}
