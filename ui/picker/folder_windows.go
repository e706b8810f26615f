package picker

import (
	"fmt"
	"syscall"
	"unsafe"

	"github.com/sqweek/dialog"
	"golang.org/x/sys/windows"
)

// The dialog library's folder picker is a bare tree, which hides AppData and takes no typed path.
// This is Explorer's own, IFileOpenDialog.

var (
	coCreateInstance = windows.NewLazySystemDLL("ole32.dll").NewProc("CoCreateInstance")
	createShellItem  = windows.NewLazySystemDLL("shell32.dll").NewProc("SHCreateItemFromParsingName")

	fileOpenDialogClass     = guid("{DC1C5A9C-E88A-4DDE-A5A1-60F82A20AEF7}")
	fileOpenDialogInterface = guid("{D57C7288-D4AD-4768-BE02-9D969532D960}")
	shellItemInterface      = guid("{43826D1E-E718-42EE-BC55-A1E261C37BFE}")
)

// The places of methods in their interface's table.
const (
	unknownRelease     = 2
	dialogShow         = 3
	dialogSetOptions   = 9
	dialogSetFolder    = 12
	dialogSetTitle     = 17
	dialogGetResult    = 20
	itemGetDisplayName = 5
)

const (
	keepWorkingFolder = 0x8        // FOS_NOCHANGEDIR
	pickFolders       = 0x20       // FOS_PICKFOLDERS
	onlyFileSystem    = 0x40       // FOS_FORCEFILESYSTEM
	mustExist         = 0x800      // FOS_PATHMUSTEXIST
	fileSystemPath    = 0x80058000 // SIGDN_FILESYSPATH
	resultCancelled   = 0x800704C7
)

func guid(text string) *windows.GUID {
	id, _ := windows.GUIDFromString(text) // only the constants above are given
	return &id
}

// comObject starts with a pointer to its table of methods, as every COM object does.
type comObject struct{ methods *[dialogGetResult + 1]uintptr }

//go:uintptrescapes
func (o *comObject) call(method int, arguments ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, arguments...)...)
	return comError(result)
}

func (o *comObject) release() { _ = o.call(unknownRelease) }

func comError(result uintptr) error {
	if uint32(result) == resultCancelled {
		return dialog.ErrCancelled
	}
	if int32(result) < 0 {
		return fmt.Errorf("the folder picker failed with code %#x", uint32(result))
	}
	return nil
}

// prepareThread starts COM, which the shell's dialogs need. If that fails, so does the dialog, with its own error.
func prepareThread() {
	_ = windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE)
}

func browse(title, folder string) (string, error) {
	var picker *comObject
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(fileOpenDialogClass)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(fileOpenDialogInterface)), uintptr(unsafe.Pointer(&picker)))
	if err := comError(result); err != nil {
		return "", err
	}
	defer picker.release()
	if err := picker.call(dialogSetOptions, keepWorkingFolder|pickFolders|onlyFileSystem|mustExist); err != nil {
		return "", err
	}
	// The dialog works without a title or a folder to start in.
	if text, err := windows.UTF16PtrFromString(title); err == nil {
		_ = picker.call(dialogSetTitle, uintptr(unsafe.Pointer(text)))
	}
	if start := shellItem(folder); start != nil {
		defer start.release()
		_ = picker.call(dialogSetFolder, uintptr(unsafe.Pointer(start)))
	}
	if err := picker.call(dialogShow, 0); err != nil {
		return "", err
	}
	return chosenPath(picker)
}

// shellItem is nil for a folder that is not there.
func shellItem(folder string) *comObject {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || folder == "" {
		return nil
	}
	var item *comObject
	_, _, _ = createShellItem.Call(uintptr(unsafe.Pointer(name)), 0,
		uintptr(unsafe.Pointer(shellItemInterface)), uintptr(unsafe.Pointer(&item)))
	return item
}

func chosenPath(picker *comObject) (string, error) {
	var item *comObject
	if err := picker.call(dialogGetResult, uintptr(unsafe.Pointer(&item))); err != nil {
		return "", err
	}
	defer item.release()
	var path *uint16
	if err := item.call(itemGetDisplayName, fileSystemPath, uintptr(unsafe.Pointer(&path))); err != nil {
		return "", err
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(path))
	return windows.UTF16PtrToString(path), nil
}
