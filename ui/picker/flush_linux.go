package picker

// #cgo pkg-config: gtk+-3.0
// #include <gtk/gtk.h>
import "C"

// flush sends GTK's queued requests to the display. A dialog that closes while GTK is between frames leaves its own
// removal in that queue, and with no GTK main loop running it would stay on the screen, dead, until the next dialog.
func flush() { C.gdk_display_flush(C.gdk_display_get_default()) }
