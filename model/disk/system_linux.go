package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// adviseHugePages lets a large fresh buffer fault in 2 MB at a time, not 4 KB.
// It is only a hint, so its failure does not matter. See BenchmarkRead100MB.
func adviseHugePages(buffer []byte) {
	if len(buffer) >= readPiece {
		_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE)
	}
}

// startWriteback sends a range to the drive without waiting. The later sync reports any failure.
// See BenchmarkWrite/100MB.
func startWriteback(file *os.File, offset, length int64) {
	_ = unix.SyncFileRange(int(file.Fd()), offset, length, unix.SYNC_FILE_RANGE_WRITE)
}
