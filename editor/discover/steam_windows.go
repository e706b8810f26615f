package discover

import "golang.org/x/sys/windows/registry"

// registeredSteam returns the folder that Steam was installed to, or nothing.
func registeredSteam() string {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Valve\Steam`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	path, _, _ := key.GetStringValue("SteamPath") // empty on failure
	return path
}
