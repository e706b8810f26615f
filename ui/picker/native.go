// Package picker shows the platform's own dialogs. Importing it starts GTK, so only main does.
package picker

import (
	"errors"
	"runtime"
	"sync"

	"github.com/sqweek/dialog"
)

// Native is the shell.Picker of a real window.
type Native struct{}

// Open asks for a file to read.
func (Native) Open(title, folder string) (string, error) {
	return ask(dialog.File().Title(title).SetStartDir(folder).Load)
}

// Save asks for a file to write.
func (Native) Save(title, folder, name string) (string, error) {
	return ask(dialog.File().Title(title).SetStartDir(folder).SetStartFile(name).Save)
}

// Folder asks for a folder.
func (Native) Folder(title, folder string) (string, error) {
	return ask(func() (string, error) { return browse(title, folder) })
}

// Alert shows an error without the window, for when that cannot open.
func Alert(text string) {
	_, _ = ask(func() (string, error) {
		dialog.Message("%s", text).Title("Savewright").Error()
		return "", nil
	})
}

// thread runs every dialog on one thread of its own, which GTK and Windows need, while the window keeps drawing.
// On macOS the library itself hands the dialog to the main thread.
var thread = sync.OnceValue(func() chan<- func() {
	calls := make(chan func())
	go func() {
		runtime.LockOSThread()
		prepareThread()
		for call := range calls {
			call()
		}
	}()
	return calls
})

func ask(show func() (string, error)) (path string, err error) {
	done := make(chan struct{})
	thread() <- func() {
		defer close(done)
		path, err = show()
		flush()
	}
	<-done
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
