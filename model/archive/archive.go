// Package archive reads the members of a zip or tar archive, and writes it again with some of them replaced.
//
// A write changes only the replaced members' data and the sizes, checksums and offsets that depend on it. Nothing here
// touches the disk, and a member's name is only text.
package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/savewright/savewright/model/wrap"
)

// Past these, Open answers wrap.ErrLimit.
const (
	MaxSize    = wrap.MaxSize // of all the members, unpacked
	MaxMembers = 20000
)

var (
	errTooLarge = fmt.Errorf("%w: the archive's members unpack to more than 1 GiB", wrap.ErrLimit)
	errTooMany  = fmt.Errorf("%w: the archive has more than %d members", wrap.ErrLimit, MaxMembers)
)

// Kind is an archive's format, as it is shown.
type Kind string

// The kinds.
const (
	Zip     Kind = "zip"
	Tar     Kind = "tar"
	TarGzip Kind = "gzip › tar"
)

// SniffSize is how much of a file Sniff needs.
const SniffSize = 4096

// Sniff returns the kind of archive that a file starts like, or nothing.
func Sniff(head []byte) Kind {
	switch {
	case isZip(head):
		return Zip
	case isTar(head):
		return Tar
	case isTarGzip(head):
		return TarGzip
	}
	return ""
}

// Archive is an open archive. It never changes, and is safe for concurrent use.
type Archive struct {
	Kind    Kind
	Members []Member // its plain files, in their order
	packing packing
	data    []byte
}

// Member is one file of an archive.
type Member struct {
	Name      string // as stored, so it may lead anywhere
	Size      int64
	Modified  time.Time // zero if there is none
	Encrypted bool
}

// packing is what differs between the kinds. A member goes by its index in Members.
type packing interface {
	read(member int) ([]byte, error)
	write(w io.Writer, replaced map[int][]byte) error
}

// Open lists an archive's members. The Archive shares data's memory, so data must not change afterwards.
// The error matches wrap.ErrDamaged, wrap.ErrLimit or wrap.ErrUnknownFormat, unless ctx is done.
func Open(ctx context.Context, data []byte) (*Archive, error) {
	a := &Archive{Kind: Sniff(data), data: data}
	var err error
	switch a.Kind {
	case Zip:
		a.Members, a.packing, err = openZip(data)
	case Tar, TarGzip:
		a.Members, a.packing, err = openTar(ctx, data, a.Kind == TarGzip)
	default:
		return nil, wrap.ErrUnknownFormat
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if errors.Is(err, wrap.ErrLimit) {
		return nil, err
	}
	if err != nil {
		return nil, a.damaged(err)
	}
	return a, nil
}

func (a *Archive) damaged(err error) error {
	damage := &wrap.DamagedError{Layer: string(a.Kind), Cause: wrap.Corrupt, Offset: -1, Err: err}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		damage.Cause = wrap.CutShort
		damage.Err = nil
	}
	return damage
}

// Read unpacks a member. The result must not be changed.
func (a *Archive) Read(member int) ([]byte, error) {
	if a.Members[member].Encrypted {
		const text = "the archive's member %s is encrypted; unpack it with the archive's password, and open the result"
		return nil, fmt.Errorf(text, a.Members[member].Name)
	}
	data, err := a.packing.read(member)
	if errors.Is(err, errMethod) {
		return nil, fmt.Errorf("the archive's member %s %w", a.Members[member].Name, err)
	}
	if err != nil {
		return nil, a.damaged(fmt.Errorf("its member %s: %w", a.Members[member].Name, err))
	}
	return data, nil
}

// Write writes the archive with new content for some members, by their indexes.
// With none, it writes the very bytes that were opened.
func (a *Archive) Write(w io.Writer, replaced map[int][]byte) error {
	if len(replaced) == 0 {
		_, err := w.Write(a.data)
		return err
	}
	return a.packing.write(w, replaced)
}

// Verify checks that what Write wrote opens, and has the same members and the new content.
func (a *Archive) Verify(ctx context.Context, written []byte, replaced map[int][]byte) error {
	again, err := Open(ctx, written)
	if err != nil {
		// Not wrapped: it is the new bytes that are at fault, not the user's save.
		return errors.Join(ctx.Err(), errors.New("the written archive does not open again: "+err.Error()))
	}
	if len(again.Members) != len(a.Members) {
		return errors.New("the written archive has another number of members")
	}
	for i, want := range replaced {
		if got, err := again.Read(i); err != nil || !bytes.Equal(got, want) {
			return fmt.Errorf("%s does not read back from the written archive", a.Members[i].Name)
		}
	}
	return nil
}
