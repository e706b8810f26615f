package shell

import (
	"strings"

	"fyne.io/fyne/v2"
)

// Binding is a key and what it does.
type Binding struct{ Keys, Does string }

// Bindings lists the keys of the menu bar, in its order.
func (s *Shell) Bindings() []Binding {
	var bindings []Binding
	for _, menu := range s.menus.main.Items {
		for _, item := range menu.Items {
			if keys, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				bindings = append(bindings, Binding{Keys: spell(keys), Does: strings.TrimSuffix(item.Label, "…")})
			}
		}
	}
	return bindings
}

func spell(keys fyne.KeyboardShortcut) string {
	var spelled string
	if keys.Mod()&fyne.KeyModifierControl != 0 {
		spelled += "Ctrl+"
	}
	if keys.Mod()&fyne.KeyModifierSuper != 0 {
		spelled += "Command+"
	}
	if keys.Mod()&fyne.KeyModifierAlt != 0 {
		spelled += "Alt+"
	}
	if keys.Mod()&fyne.KeyModifierShift != 0 {
		spelled += "Shift+"
	}
	if keys.Key() == fyne.KeyReturn {
		return spelled + "Enter"
	}
	return spelled + string(keys.Key())
}
