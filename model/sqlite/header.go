package sqlite

import (
	"encoding/binary"
	"fmt"
	"os"

	"github.com/savewright/savewright/model/disk"
)

// Offsets in the header of a database file.
const (
	pageSizeAt      = 16 // two bytes; 1 stands for 65536
	writeFormatAt   = 18 // 2 with a write-ahead log
	changeCounterAt = 24
	pageCountAt     = 28
	countValidForAt = 92 // the change counter when the page count was last set
	headerSize      = 100
)

// checkHeader refuses a file that is no database or is cut short, and says
// whether it uses a write-ahead log. SQLite itself would take an empty file for
// an empty database, and read the missing end of the last page as zeros.
func checkHeader(path string) (wal bool, err error) {
	head, err := disk.Head(path, headerSize)
	if err != nil {
		return false, err
	}
	if !Sniff(head) || len(head) < headerSize {
		return false, fmt.Errorf("%w: it has no SQLite header", ErrDamaged)
	}
	wal = head[writeFormatAt] == 2
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(head[at:])) }
	if number(changeCounterAt) != number(countValidForAt) || len(disk.Journals(path)) > 0 {
		return wal, nil // the header does not give the size
	}
	pageSize := int64(binary.BigEndian.Uint16(head[pageSizeAt:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	info, err := os.Stat(path)
	if want := pageSize * number(pageCountAt); err == nil && info.Size() < want {
		err = fmt.Errorf("%w: it is cut short at %d of %d bytes", ErrDamaged, info.Size(), want)
	}
	return wal, err
}
