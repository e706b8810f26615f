package savetab

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

// searchScope holds a search to names, or to one part of the save. Its button says where the search looks.
type searchScope struct {
	namesOnly bool
	within    doc.Path

	button  *look.Button
	subtree func() doc.Path // may be nil
	changed func()
}

func newSearchScope(window *shell.Shell, subtree func() doc.Path, changed func()) *searchScope {
	s := &searchScope{subtree: subtree, changed: changed}
	s.button = look.DropDownButton("Everywhere", func() { window.DropDown(s.button, s.choices()...) })
	return s
}

func (s *searchScope) choices() []shell.Command {
	choices := []shell.Command{
		{Label: "Names and values", Do: func() { s.setNamesOnly(false) }, Checked: func() bool { return !s.namesOnly }},
		{Label: "Names only", Do: func() { s.setNamesOnly(true) }, Checked: func() bool { return s.namesOnly }},
	}
	if s.subtree == nil {
		return choices
	}
	choices = append(choices, shell.Command{}, s.placeChoice(nil))
	if len(s.within) > 0 {
		choices = append(choices, s.placeChoice(s.within))
	}
	if selected := s.subtree(); len(selected) > 0 && !slices.Equal(selected, s.within) {
		choices = append(choices, s.placeChoice(selected))
	}
	return choices
}

func (s *searchScope) placeChoice(path doc.Path) shell.Command {
	const menuWidth = 400
	place, _ := look.Place(path.String()).Fit(menuWidth)
	return shell.Command{
		Label:   "In " + place,
		Do:      func() { s.holdTo(path) },
		Checked: func() bool { return slices.Equal(path, s.within) },
	}
}

func (s *searchScope) setNamesOnly(namesOnly bool) {
	s.namesOnly = namesOnly
	s.update()
}

func (s *searchScope) holdTo(path doc.Path) {
	if !slices.Equal(path, s.within) {
		s.within = path
		s.update()
	}
}

func (s *searchScope) update() {
	const buttonWidth = 160
	label := "Everywhere"
	switch {
	case s.namesOnly && len(s.within) > 0:
		label = "Names in " + s.within[len(s.within)-1].Name()
	case s.namesOnly:
		label = "Names only"
	case len(s.within) > 0:
		label = "In " + s.within[len(s.within)-1].Name()
	}
	s.button.SetLabel(label, buttonWidth)
	s.changed()
}
