package store

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// mirrorOf reads the file that repeats a part of another file of its bundle, if one lies beside that.
func (o *Opener) mirrorOf(ctx context.Context, path string) (members, []note.Problem) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	isNamed := func(file string) bool { return strings.EqualFold(name, file) }
	for _, p := range o.Profiles {
		b := p.Bundle
		if b == nil || b.Mirror == nil || isNamed(b.Mirror.File) || !slices.ContainsFunc(b.FilesIn(folder), isNamed) {
			continue
		}
		mirrorPath := findFile(folder, b.Mirror.File)
		if mirrorPath == "" {
			continue
		}
		read, claimed, err := o.readPart(ctx, p, mirrorPath)
		if err != nil {
			return members{}, []note.Problem{{
				Severity: note.Warning,
				Message:  "The file beside this one that repeats a part of it does not open: " + err.Error(),
				Advice:   "It will not be updated when this file is saved.",
			}}
		}
		if claimed {
			return members{all: []member{read}, mirror: b.Mirror}, nil
		}
	}
	return members{}, nil
}

// updateMirror repeats in the mirror's document what has changed in the others.
func (m members) updateMirror(documents []doc.Document) (err error) {
	if m.mirror == nil {
		return nil
	}
	at := slices.IndexFunc(m.all, func(each member) bool { return strings.EqualFold(each.name, m.mirror.File) })
	for i, member := range m.all {
		if at >= 0 && i != at && err == nil {
			documents[at], err = m.mirror.Follow(documents[at], member.onDisk, documents[i])
		}
	}
	return err
}
