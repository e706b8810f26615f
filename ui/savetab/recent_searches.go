package savetab

import (
	"slices"

	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/settings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

// rememberSearch keeps a search once the user has finished typing it, and not each of its first letters.
func (s *searchBar) rememberSearch() {
	s.window.Settings.RememberSearch(settings.Search{Mode: searchModes[s.mode].name, Text: s.entry.Text})
}

// recentButton offers the recent searches, which all tabs share.
func (s *searchBar) recentButton() *look.Button {
	var button *look.Button
	button = look.Tool("", theme.HistoryIcon(), func() { s.window.DropDown(button, s.recentCommands()...) })
	return button
}

func (s *searchBar) recentCommands() []shell.Command {
	var commands []shell.Command
	for _, recent := range s.window.Settings.Searches {
		mode := slices.Index(searchModeNames(), recent.Mode)
		if mode < 0 {
			continue
		}
		text, _ := look.Body.Fit(recent.Text, 360)
		commands = append(commands, shell.Command{Label: text + "  –  " + recent.Mode, Do: func() {
			s.open(editor.SearchMode(mode))
			s.entry.SetText(recent.Text)
		}})
	}
	forget := func() {
		s.window.Settings.Searches = nil
		s.window.Remember()
	}
	hasAny := len(commands) > 0
	return append(commands, shell.Command{Label: "Clear this list", Do: forget, Enabled: func() bool { return hasAny }})
}
