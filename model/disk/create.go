package disk

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
)

// system holds the calls that tests replace to fail each stage of a write.
var system = struct {
	open   func(string, int, fs.FileMode) (*os.File, error)
	write  func(*os.File, []byte) (int, error)
	sync   func(*os.File) error
	rename func(from, to string) error
	busy   func(error) bool
}{open: os.OpenFile, write: (*os.File).Write, sync: (*os.File).Sync, rename: rename, busy: busy}

// writebackStep is how much is written before the drive is asked to start on it.
const writebackStep = 4 << 20

// Bytes is the File.Content for data that is already in memory.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// copyOf is the content of the file at path.
func copyOf(ctx context.Context, path string) func(io.Writer) error {
	return func(w io.Writer) error {
		file, info, err := openPlain(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return stream(ctx, w, file, info.Size())
	}
}

// create makes a new, synced file and returns a snapshot of what it was given.
// The file takes the owner, mode and attributes of the file at like, if that is
// given. After an error the caller removes it.
func create(ctx context.Context, path, like string, content func(io.Writer) error) (*Snapshot, error) {
	mode := fs.FileMode(0o666)
	if like != "" {
		mode = 0o600
	}
	file, err := system.open(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if like != "" {
		if err := copyAttributes(file, like); err != nil {
			return nil, err
		}
	}

	out := &sink{ctx: ctx, file: file, hash: xxhash.New()}
	buffered := bufio.NewWriterSize(out, 64<<10)
	if err := content(buffered); err != nil {
		return nil, err
	}
	// Flush also reports a failed write that content ignored.
	if err := buffered.Flush(); err != nil {
		return nil, err
	}
	if err := system.sync(file); err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return &Snapshot{Path: path, Size: out.size, ModTime: info.ModTime(), sum: out.hash.Sum64()}, file.Close()
}

// readBack checks that a file from create holds what it was given.
func readBack(ctx context.Context, written *Snapshot) error {
	_, err := written.compare(ctx, written.Path)
	if errors.Is(err, ErrChanged) {
		return ErrVerify
	}
	return err
}

// sink hashes what it writes, and keeps the drive busy so that little is left for the sync.
type sink struct {
	ctx           context.Context
	file          *os.File
	hash          *xxhash.Digest
	size, started int64
}

func (s *sink) Write(p []byte) (int, error) {
	if s.size+int64(len(p)) > MaxSize {
		return 0, ErrTooLarge
	}
	for done := 0; done < len(p); {
		if err := s.ctx.Err(); err != nil {
			return done, err
		}
		chunk := p[done:min(done+chunkSize, len(p))]
		_, _ = s.hash.Write(chunk) // a hash never fails
		n, err := system.write(s.file, chunk)
		done += n
		if err == nil && n < len(chunk) {
			err = io.ErrShortWrite
		}
		if err != nil {
			return done, err
		}
		s.size += int64(n)
		if s.size-s.started >= writebackStep {
			startWriteback(s.file, s.started, s.size-s.started)
			s.started = s.size
		}
	}
	return len(p), nil
}

// makeDirs is os.MkdirAll whose new folders survive a power cut.
func makeDirs(dir string, mode fs.FileMode) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDirs(parent, mode); err != nil {
		return err
	}
	if err := os.Mkdir(dir, mode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(parent)
}
