package discover

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/lazy"
)

// Machine is one user's folders on one system: the real ones, or those inside a Proton prefix.
type Machine struct {
	System string // as runtime.GOOS names it
	Home   string
	// Variable returns an environment variable or a known folder, or nothing. It may be nil.
	Variable func(name string) string
}

// ThisMachine returns the user's own.
func ThisMachine() Machine {
	home, _ := os.UserHomeDir() // without one, only folders that do not need it are searched
	return Machine{System: runtime.GOOS, Home: home, Variable: func(name string) string {
		if name == steamVariable {
			return registeredSteam()
		}
		return cmp.Or(disk.KnownFolder(name), os.Getenv(name))
	}}
}

// usualFolders are what a variable stands for, from the home folder, where it is not set.
var usualFolders = map[string]map[string]string{
	"windows": {
		"userprofile":  ".",
		"appdata":      "AppData/Roaming",
		"localappdata": "AppData/Local",
		"locallow":     "AppData/LocalLow",
		"documents":    "Documents",
		"savedgames":   "Saved Games",
	},
	"linux":  {"home": ".", "documents": "Documents", "xdg_config_home": ".config", "xdg_data_home": ".local/share"},
	"darwin": {"home": ".", "documents": "Documents"},
}

func (m Machine) lookUp(variable string) string {
	if variable == "~" {
		return m.Home
	}
	name := strings.Trim(variable, "%${}")
	if m.Variable != nil && m.Variable(name) != "" {
		return m.Variable(name)
	}
	if usual, ok := usualFolders[m.System][strings.ToLower(name)]; ok && m.Home != "" {
		return filepath.Join(m.Home, usual)
	}
	return ""
}

var folderVariable = lazy.Regexp(`%[\w()]+%|\$\w+|\$\{\w+\}|^~`)

// literal stands in a pattern for a character that would otherwise be special.
var literal = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// match returns what exists of a pattern with ~, variables and *. It is nothing if a variable is not set.
func (m Machine) match(pattern string) []string {
	complete := true
	fill := func(escape func(string) string) string {
		return filepath.Clean(folderVariable().ReplaceAllStringFunc(pattern, func(variable string) string {
			value := m.lookUp(variable)
			complete = complete && value != ""
			return escape(value)
		}))
	}
	plain := fill(strings.Clone)
	if !complete || !filepath.IsAbs(plain) {
		return nil
	}
	if disk.Exists(plain) {
		return []string{plain}
	}
	matches, _ := filepath.Glob(fill(literal.Replace)) // a bad pattern matches nothing
	return matches
}

func (m Machine) foldersOf(p *migrate.Profile) (folders []string) {
	for _, pattern := range p.Folders[m.System] {
		folders = append(folders, m.match(pattern)...)
	}
	return folders
}

// DeclaredFolders returns those of the folders that profiles declare for this system which exist.
func (m Machine) DeclaredFolders(ctx context.Context, known *library.Library) (folders []string) {
	profiles, _ := known.Candidates(ctx, "") // only a cancel fails
	for _, p := range profiles {
		folders = append(folders, m.foldersOf(p)...)
	}
	return folders
}
