package display

import "testing"

func TestDifference(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"2440", "7440", "+5,000"},
		{"0.3", "0.05", "−0.25"},
		{"-1", "1.50", "+2.5"},
		{"9007199254740992", "9007199254740993", "+1"},
		{"010", "11", "+1"},
		{"1.0", "1", ""},
		{"1e999999999", "1", ""},
		{"NaN", "1", ""},
	} {
		if got := Difference(c.before, c.after); got != c.want {
			t.Errorf("%s to %s is %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
