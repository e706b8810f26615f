//go:build !windows

package picker

import "github.com/sqweek/dialog"

func prepareThread() {}

func browse(title, folder string) (string, error) {
	return dialog.Directory().Title(title).SetStartDir(folder).Browse()
}
