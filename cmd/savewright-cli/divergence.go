package main

import (
	"fmt"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/display"
)

type snapshotJSON struct {
	*batch.Snapshot
	Error *errorJSON `json:"error,omitempty"`
}

type divergenceJSON struct {
	Snapshot string `json:"snapshot"`
	*batch.Difference
}

// diffFolders prints the timeline of two folders of snapshots, and where they first diverge.
func diffFolders(s *session, c *diffCommand) error {
	if c.Patch {
		return usage("--patch takes two saves; name one snapshot from each folder")
	}
	ignore, err := parsePaths(c.Ignore...)
	if err != nil {
		return err
	}
	progress, erase := progressLine()
	t, err := batch.NewTimeline(s.ctx, s.workspace, c.A, c.B, batch.TimelineOptions{
		Options:        s.options,
		CompareOptions: editor.CompareOptions{Ignore: ignore, Migrate: c.Migrate},
		Progress:       progress,
	})
	erase()
	if err != nil {
		return err
	}
	first := t.FirstDivergence()
	code := exitDone
	var divergence *divergenceJSON
	if first != nil {
		divergence = &divergenceJSON{first.Name, first.First}
		code = exitFindings
	}
	var snapshots []snapshotJSON
	rows := [][]string{{"Snapshot", "Changes", "Lists far apart (A → B)", "Top-level keys that differ"}}
	for _, snapshot := range t.Snapshots {
		snapshots = append(snapshots, snapshotJSON{snapshot, describeErrorInfo(snapshot.Failure)})
		rows = append(rows, snapshotRow(snapshot))
		if snapshot.Failure != nil {
			code = max(code, exitFor(snapshot.Failure.Class))
			s.warn("%s", snapshot.Failure.Message)
		}
	}
	s.emit(struct {
		Differs   bool            `json:"differs"`
		First     *divergenceJSON `json:"first"`
		Snapshots []snapshotJSON  `json:"snapshots"`
		OnlyA     []string        `json:"only_a"`
		OnlyB     []string        `json:"only_b"`
	}{Differs: first != nil, First: divergence, Snapshots: snapshots, OnlyA: orEmpty(t.OnlyA), OnlyB: orEmpty(t.OnlyB)})
	s.table("", rows)
	s.line("")
	if t.OnlyA != nil {
		s.line("Unpaired, only in %s: %s", c.A, strings.Join(t.OnlyA, ", "))
	}
	if t.OnlyB != nil {
		s.line("Unpaired, only in %s: %s", c.B, strings.Join(t.OnlyB, ", "))
	}
	s.divergence(t, c)
	if code != exitDone {
		return exitWith(code)
	}
	return nil
}

func snapshotRow(s *batch.Snapshot) []string {
	if s.Failure != nil {
		return []string{s.Name, "not compared", "", ""}
	}
	if !s.Differs {
		return []string{s.Name, "same", "", ""}
	}
	var lists []string
	for _, list := range s.Resized {
		lists = append(lists, list.String())
	}
	counts := fmt.Sprintf("+%d -%d ~%d", s.Counts.Added, s.Counts.Removed, s.Counts.Changed)
	if s.Counts.Moved > 0 {
		counts += fmt.Sprintf(" >%d", s.Counts.Moved)
	}
	return []string{s.Name, counts, display.Some(lists, 2), display.Some(s.Keys, 4)}
}

func (s *session) divergence(t *batch.Timeline, c *diffCommand) {
	first := t.FirstDivergence()
	if doubt := t.Doubt(); doubt != "" {
		s.line("%s could not be compared, so the runs may have diverged there.", doubt)
	}
	if first == nil {
		s.line("No divergence in the snapshots that were compared.")
		return
	}
	s.line("First divergence: %s, at %s", first.Name, placeText(first.First.Path))
	s.table("", [][]string{{c.A, orMissing(first.First.A)}, {c.B, orMissing(first.First.B)}})
	for _, list := range first.Resized {
		s.line("  ! %s has %s in %s, and %d in %s", placeText(list.Path), plural(list.A, "item"), c.A, list.B, c.B)
	}
	if len(first.Keys) > 0 {
		s.line("  Keys that differ: %s", display.Some(first.Keys, 40))
	}
	a, b := first.Paths()
	s.line("See every change with: savewright-cli diff %q %q", a, b)
}

func orMissing(value string) string {
	if value == "" {
		return "(missing)"
	}
	return value
}
