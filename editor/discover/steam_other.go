//go:build !windows

package discover

// registeredSteam returns nothing: only Windows has a registry.
func registeredSteam() string { return "" }
