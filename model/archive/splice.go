package archive

import (
	"cmp"
	"io"
	"slices"
)

// splice puts new bytes in the place of some old ones.
type splice struct {
	at, length int
	with       []byte
}

func (s splice) growth() int { return len(s.with) - s.length }

func inOrder(a, b splice) int { return cmp.Compare(a.at, b.at) }

// writeSpliced writes data with splices, which must not overlap.
func writeSpliced(w io.Writer, data []byte, splices []splice) error {
	copied := 0
	for _, s := range slices.SortedFunc(slices.Values(splices), inOrder) {
		if _, err := w.Write(data[copied:s.at]); err != nil {
			return err
		}
		if _, err := w.Write(s.with); err != nil {
			return err
		}
		copied = s.at + s.length
	}
	_, err := w.Write(data[copied:])
	return err
}
