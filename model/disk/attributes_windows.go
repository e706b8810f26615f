package disk

import (
	"os"

	"golang.org/x/sys/windows"
)

// keptAttributes are the marks that a user or a game puts on a file.
const keptAttributes = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM |
	windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED

// OtherLinks counts the other names, or hard links, that a file has. It is 0 for a folder or a missing file.
func OtherLinks(path string) int {
	file, _, err := openPlain(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info); err != nil {
		return 0
	}
	return max(int(info.NumberOfLinks)-1, 0)
}

// copyAttributes marks file as the file at original is marked. The ACL and named streams follow in rename.
func copyAttributes(file *os.File, original string) error {
	from, err := systemPath(original)
	if err != nil {
		return err
	}
	attributes, err := windows.GetFileAttributes(from)
	if err != nil || attributes&keptAttributes == 0 {
		return err
	}
	to, err := systemPath(file.Name())
	if err != nil {
		return err
	}
	return windows.SetFileAttributes(to, attributes&keptAttributes|windows.FILE_ATTRIBUTE_ARCHIVE)
}
