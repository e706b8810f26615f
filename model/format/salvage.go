package format

import "github.com/savewright/savewright/model/format/codec"

// Salvage returns a damaged text that is not JSON up to its last whole entry, properly ended.
// It is false if there is none, or its format cannot tell.
func (u *Unwrapped) Salvage() (codec.Salvaged, bool) {
	format := candidates(u.Text)[0]
	if format.Salvage == nil {
		return codec.Salvaged{}, false
	}
	return format.Salvage(u.Text)
}
