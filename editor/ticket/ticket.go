// Package ticket keeps a support ticket's number on backups, and finds them and their changes by it.
package ticket

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/disk"
)

const longestNumber = 80

// Parse reads a ticket number, such as 4821, #4821 or SUP-17. It may be empty.
func Parse(text string) (string, error) {
	number := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(number) > longestNumber || strings.ContainsFunc(number, unicode.IsControl) {
		return "", failure.Inputf("a ticket number is one line of up to %d bytes", longestNumber)
	}
	return number, nil
}

// Find returns the backups that have a ticket number, in any letter case, of each save that has some.
func Find(home disk.Home, number string) ([]disk.History, error) {
	all, err := home.Histories()
	var found []disk.History
	for _, h := range all {
		h.Backups = slices.DeleteFunc(h.Backups, func(b disk.Backup) bool { return !strings.EqualFold(b.Ticket, number) })
		if len(h.Backups) > 0 {
			found = append(found, h)
		}
	}
	return found, err
}

// Matches reports whether a backup's ticket number, save or cause has every word of a text.
func Matches(b disk.Backup, text string) bool {
	known := strings.ToLower(b.Save + " " + b.Action)
	if b.Ticket != "" {
		known += " #" + strings.ToLower(b.Ticket)
	}
	isMissing := func(word string) bool { return !strings.Contains(known, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(text)), isMissing)
}

// Tag keeps a number on the backups that a save has got since a time, and returns how many writes that is.
// One that has another number keeps it, unless that is the mistaken one.
func Tag(ctx context.Context, w *editor.Workspace, path string, since time.Time, number, mistaken string) (int, error) {
	backups, err := backup.List(w, path)
	tagged := 0
	for _, b := range backups {
		if b.Game || b.RecordLost || b.Time.Before(since) {
			continue
		}
		if had := b.Copies[0].Ticket; had != "" && had != mistaken && had != number {
			continue
		}
		tagged++
		for _, c := range b.Copies {
			if c.Ticket != number {
				err = errors.Join(err, c.SetTicket(ctx, number))
			}
		}
	}
	return tagged, err
}

// Work is what a ticket's writes did to a save.
type Work struct {
	View   *editor.View // the save, as if it had been open since before the first of them
	Remark string       // why that may show more or less than they did; usually empty
}

// WorkOn finds what a save was before a ticket's first write. If it has no backup of that ticket, that is as it is.
func WorkOn(ctx context.Context, w *editor.Workspace, v *editor.View, number string) (Work, error) {
	backups, err := backup.List(w, v.Path)
	if err != nil || number == "" {
		return Work{View: v}, err
	}
	backups = slices.DeleteFunc(backups, func(b backup.Backup) bool {
		return b.Game || !strings.EqualFold(b.Copies[0].Ticket, number)
	})
	if len(backups) == 0 {
		return Work{View: v, Remark: fmt.Sprintf("No backup of this save has the ticket %s.", number)}, nil
	}
	// After a repair the oldest do not open, and the first that does is where the changes can be told from.
	for i, b := range slices.Backward(backups) {
		before, err := backup.Open(ctx, w, v.Path, b, v.Options())
		if err != nil {
			continue
		}
		work := Work{View: v.WrittenSince(ctx, before.View().Document)}
		if i < len(backups)-1 {
			work.Remark = unopened
		} else if isMixed(ctx, backups) {
			work.Remark = "Something else has written the save since this ticket began, and its changes are listed too."
		}
		return work, nil
	}
	return Work{View: v, Remark: unopened}, ctx.Err()
}

const unopened = "The ticket's first backup does not open, so what its write did, such as a repair, is not listed."

// isMixed reports whether some file did not stay as one of the writes left it, until the next or until now.
func isMixed(ctx context.Context, newestFirst []backup.Backup) bool {
	next := map[string]string{} // for each save, the file that holds what came next
	for _, b := range newestFirst {
		for _, c := range b.Copies {
			file, ok := next[c.Save]
			if !ok {
				file = c.Save
			}
			if !slices.Contains(backup.ContentSums(ctx, file), c.Result) {
				return true
			}
			next[c.Save] = c.File
		}
	}
	return false
}
