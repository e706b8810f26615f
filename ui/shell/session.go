package shell

import (
	"log"

	"github.com/savewright/savewright/editor/settings"
)

// openTabs describes the tabs that can be opened again at the next start.
func (s *Shell) openTabs() (points []settings.Tab) {
	for _, tab := range s.tabs {
		if tab.Resume == nil {
			continue
		}
		if point := tab.Resume(); point.Path != "" {
			point.Front = tab == s.current
			points = append(points, point)
		}
	}
	return points
}

// RememberNow stores the open tabs before it returns. It is for an end that did not come through Quit, as at a logout.
func (s *Shell) RememberNow() {
	if len(s.tabs) == 0 {
		return // Quit has closed them, and stored them first
	}
	s.Settings.Tabs = s.openTabs()
	if err := s.Settings.Store(s.home); err != nil {
		log.Print("the settings were not stored: ", err)
	}
}
