package discover

import (
	"path/filepath"
	"strings"
)

// place is where one engine or store keeps each game's saves.
type place struct {
	engine  string
	pattern string // the last * is the game's name
	// shared is for folders that other programs use too, or that hold the game itself.
	// Only what is named like a save counts there.
	shared bool
}

// places lists the marked folders before the shared ones that hold them, since a file goes to the first that has it.
var places = map[string][]place{
	"windows": {
		{engine: "Unity", pattern: "%LocalLow%/*/*"},
		{engine: "Godot", pattern: "%APPDATA%/Godot/app_userdata/*"},
		{engine: "Unreal", pattern: "%LOCALAPPDATA%/*/Saved/SaveGames"},
		{engine: "LÖVE", pattern: "%APPDATA%/LOVE/*"},
		{pattern: "%SavedGames%/*"},
		{pattern: "%Documents%/My Games/*", shared: true},
		{pattern: "%LOCALAPPDATA%/*", shared: true}, // GameMaker
		{pattern: "%APPDATA%/*", shared: true},      // LÖVE and Godot games that name a folder of their own
	},
	"linux": {
		{engine: "Unity", pattern: "$XDG_CONFIG_HOME/unity3d/*/*"},
		{engine: "Godot", pattern: "$XDG_DATA_HOME/godot/app_userdata/*"},
		{engine: "Unreal", pattern: "$XDG_CONFIG_HOME/Epic/*/Saved/SaveGames"},
		{engine: "LÖVE", pattern: "$XDG_DATA_HOME/love/*"},
		{pattern: "$XDG_CONFIG_HOME/*", shared: true}, // GameMaker
		{pattern: "$XDG_DATA_HOME/*", shared: true},
	},
	"darwin": {
		{engine: "Unity", pattern: "~/Library/Application Support/unity.*"},
		{engine: "Godot", pattern: "~/Library/Application Support/Godot/app_userdata/*"},
		{engine: "Unreal", pattern: "~/Library/Application Support/Epic/*/Saved/SaveGames"},
		{engine: "LÖVE", pattern: "~/Library/Application Support/LOVE/*"},
		{pattern: "~/Library/Application Support/*", shared: true}, // GameMaker, and Unity's Company/Game
	},
}

// title returns the game's name from a folder that the pattern matched.
func (p place) title(folder string) string {
	afterName := p.pattern[strings.LastIndex(p.pattern, "*"):]
	for range strings.Count(afterName, "/") {
		folder = filepath.Dir(folder)
	}
	name := filepath.Base(folder)
	if parts := strings.SplitN(name, ".", 3); len(parts) == 3 && (parts[0] == "unity" || parts[0] == "com") {
		return parts[2] // macOS's com.company.game
	}
	return name
}

// notGames are the programs whose folders lie among those of games, in lower case.
var notGames = strings.Fields(`microsoft google mozilla adobe apple intel nvidia amd oracle sun packages programs temp
	steam unity unity3d godot love epic savewright trash flatpak code jetbrains chromium google-chrome discord`)

// isProgram reports whether a folder that the pattern matched is, or belongs to, something other than a game.
func (p place) isProgram(folder string) bool {
	if strings.HasSuffix(p.pattern, "*/*") {
		folder = filepath.Dir(folder) // the company
	} else if !p.shared {
		return false
	}
	return isOneOf(filepath.Base(folder), notGames)
}
