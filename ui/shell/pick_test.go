package shell

import "testing"

func TestFolderAddress(t *testing.T) {
	for _, c := range []struct{ system, folder, want string }{
		{"windows", `C:\Users\José\100% #1`, `C:\Users\José\100% #1`},
		{"windows", `\\nas\saves`, `\\nas\saves`},
		{"linux", "/home/josé/a b", "file:///home/jos%C3%A9/a%20b"},
	} {
		if got := folderAddress(c.system, c.folder).String(); got != c.want {
			t.Errorf("on %s the opener gets %s, want %s", c.system, got, c.want)
		}
	}
}
