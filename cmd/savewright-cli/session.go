package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap"
)

// session is what every command gets.
type session struct {
	output
	ctx       context.Context
	workspace *editor.Workspace
	options   editor.Options
}

func (s *session) open(path string) (save *editor.Save, err error) {
	err = s.withPassword(path, func() error {
		save, err = s.workspace.Open(s.ctx, path, s.options)
		return err
	})
	if err == nil && s.options.Profile == "" {
		s.warnOfBrokenProfiles()
	}
	return save, err
}

// withPassword runs read, and once more after a prompt if it needs a password. The error names the file.
func (s *session) withPassword(path string, read func() error) error {
	err := read()
	if terminal := int(os.Stdin.Fd()); errors.Is(err, wrap.ErrPasswordNeeded) && term.IsTerminal(terminal) {
		fmt.Fprintf(os.Stderr, "Password for %s: ", printable(path))
		typed, promptErr := term.ReadPassword(terminal)
		if fmt.Fprintln(os.Stderr); promptErr == nil {
			s.options.Password = string(typed)
			err = read()
		}
	}
	return about(path, err)
}

// about makes an error name the file that it concerns.
func about(path string, err error) error {
	if _, quiet := errors.AsType[exitWith](err); err == nil || quiet || mentions(err, path) {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (s *session) warnOfBrokenProfiles() {
	for _, e := range s.workspace.Profiles(s.ctx) {
		if e.Err != nil {
			s.warn("the profile %s is left out: %v", e.Source, e.Err)
		}
	}
}

func parsePaths(texts ...string) (paths []doc.Path, err error) {
	for _, text := range texts {
		path, err := doc.ParsePath(text)
		if err != nil {
			return nil, &editor.InputError{Err: err}
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// isOneSave reports whether the paths name a single file or bundle, not a batch.
func (s *session) isOneSave(paths ...string) bool {
	info, err := os.Stat(paths[0])
	return len(paths) == 1 && (err != nil || !info.IsDir() || s.workspace.IsBundle(s.ctx, paths[0], s.options))
}

func mentions(err error, path string) bool {
	absolute, _ := filepath.Abs(path)
	return strings.Contains(err.Error(), absolute)
}
