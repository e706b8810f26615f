package settings

import "slices"

// longestSearch keeps a pasted document out of the settings.
const longestSearch = 500

// Tab is a tab to open again at the next start. It has no field for a password: an encrypted save asks again.
type Tab struct {
	Path    string `json:"path"`
	Other   string `json:"other,omitempty"`   // the second folder, if the tab compares two runs
	Profile string `json:"profile,omitempty"` // only if the user chose one
	Target  string `json:"target,omitempty"`  // likewise
	Front   bool   `json:"front,omitempty"`

	Pane     string `json:"pane,omitempty"`
	Selected string `json:"selected,omitempty"` // the path of a value, or the name of a row
	Ticket   string `json:"ticket,omitempty"`
}

// Search is what was typed to find something, and how it was to be read.
type Search struct {
	Mode string `json:"mode"`
	Text string `json:"text"`
}

// RememberSearch puts a search first among the recent ones.
func (s *Settings) RememberSearch(search Search) {
	if search.Text == "" || len(search.Text) > longestSearch {
		return
	}
	others := slices.DeleteFunc(slices.Clone(s.Searches), func(other Search) bool { return other == search })
	s.Searches = append([]Search{search}, others[:min(len(others), maxRecent-1)]...)
}
