package display

import "testing"

func TestGrouped(t *testing.T) {
	for number, want := range map[string]string{
		"0":             "0",
		"999":           "999",
		"-1000":         "-1,000",
		"1234567.89012": "1,234,567.89012",
		"1e+4000":       "1e+4000",
		"NaN":           "NaN",
	} {
		if got := Grouped(number); got != want {
			t.Errorf("%s is grouped as %s, want %s", number, got, want)
		}
	}
}
