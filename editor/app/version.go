package app

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// FyneApp.toml is the one source of Version, but only the window's own package could embed it.
//go:generate sh -c "printf '// Code generated from FyneApp.toml by go generate. DO NOT EDIT.\\n\\npackage app\\n\\n// Version is that of both programs.\\nconst %s\\n' \"`grep '^Version' ../../FyneApp.toml`\" > version_number.go"

// VersionLine returns the version with what else a bug report needs: the commit, the system and Go's version.
func VersionLine() string {
	commit := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				commit = fmt.Sprintf("commit %.10s, ", s.Value)
			}
		}
	}
	return fmt.Sprintf("%s (%s%s/%s, %s)", Version, commit, runtime.GOOS, runtime.GOARCH, runtime.Version())
}
