package shell

import (
	"context"
	"net/url"
	"path/filepath"
	"runtime"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

// Picker asks the user for a path, starting in a folder. Its methods block, are called off the UI thread,
// and return an empty path if the user cancels.
type Picker interface {
	Open(title, folder string) (string, error)
	Save(title, folder, name string) (string, error)
	Folder(title, folder string) (string, error)
}

// PickFile asks for a file to read. picked is not called if the user cancels.
func (s *Shell) PickFile(title string, picked func(path string)) {
	folder := s.lastFolder()
	s.pick(func() (string, error) { return s.picker.Open(title, folder) }, picked)
}

// PickFolder asks for a folder.
func (s *Shell) PickFolder(title string, picked func(path string)) {
	folder := s.lastFolder()
	s.pick(func() (string, error) { return s.picker.Folder(title, folder) }, picked)
}

// PickDestination asks for a file to write, suggesting one.
func (s *Shell) PickDestination(title, suggested string, picked func(path string)) {
	s.pick(func() (string, error) {
		return s.picker.Save(title, filepath.Dir(suggested), filepath.Base(suggested))
	}, picked)
}

func (s *Shell) lastFolder() string {
	if len(s.Settings.Recent) == 0 {
		return ""
	}
	return filepath.Dir(s.Settings.Recent[0])
}

// pick covers the window meanwhile, because the platform's dialog does not, and the callback expects its tab as it was.
func (s *Shell) pick(ask func() (string, error), picked func(string)) {
	if s.picking.Busy() {
		return
	}
	notice := &look.Dialog{
		Title: "A file dialog is open", Waiting: true,
		Body: look.Paragraph(look.Text("It may be behind this window. Choose there, or cancel it.")),
	}
	notice.Open(s.Canvas())
	work.Start(s.picking, "", func(context.Context) (string, error) { return ask() }, func(path string, err error) {
		notice.Close()
		if !s.Fail("The file dialog failed", err) && path != "" {
			picked(path)
		}
	})
}

// ShowFolder opens a folder in the platform's file manager.
func (s *Shell) ShowFolder(folder string) {
	s.launch(folder, "No file manager opened, so the folder's path was copied.")
}

// ShowPage opens an HTML file in the browser.
func (s *Shell) ShowPage(file string) {
	s.launch(file, "No browser opened, so the page's path was copied.")
}

// launch hands a path to the system. If that fails, it copies the path and says so.
func (s *Shell) launch(path, onFailure string) {
	open := func(context.Context) error { return fyne.CurrentApp().OpenURL(folderAddress(runtime.GOOS, path)) }
	work.Run(s.Runner.Lane(), "", open, func(err error) {
		if err != nil {
			s.Copy(onFailure, path)
		}
	})
}

// folderAddress is what Fyne hands to the system's opener. That of Windows does not read percent escapes as UTF-8,
// so it gets the plain path, which an opaque URL passes on unchanged.
func folderAddress(system, folder string) *url.URL {
	if system == "windows" {
		return &url.URL{Opaque: folder}
	}
	return &url.URL{Scheme: "file", Path: folder}
}

// Copy puts text on the clipboard, and says so in the status bar.
func (s *Shell) Copy(remark, text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	s.Say(remark)
}
