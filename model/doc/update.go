package doc

import (
	"context"
	"errors"
	"fmt"
)

// Match is one place that a path leads to. It is valid only during the call that receives it.
type Match struct {
	Value       Value // missing if the path could be created
	Path        Path
	Margin      Margin
	Style       *Style // of the text around the value, which differs inside a string
	HasConflict bool   // the match's object also has the key that the Update asks about
	Worker      int    // below GOMAXPROCS; calls with the same worker never overlap
	Part        int    // rises through the file; the matches of one part come in order, from one worker
}

// Tally counts the matches that were acted on.
type Tally struct {
	Count int
	First Path // in file order
}

// Tallies count the plain actions, and then the tagged ones.
type Tallies [2]Tally

// Outcome is the result of an update.
type Outcome struct {
	Value   Value
	Tallies Tallies
}

// Changed reports whether any match was acted on.
func (o *Outcome) Changed() bool { return o.Tallies[0].Count+o.Tallies[1].Count > 0 }

// Update is one pass over all that a path matches. Every read and edit by pattern is one of these.
//
// Visit also gets the places that the path could create, as missing values. A wildcard over null or nothing
// matches nothing, and so does a path that goes on below a null that a wildcard matched: an empty slot stays empty.
type Update struct {
	Path        Path
	Visit       func(*Match) (Action, error)
	Style       *Style
	Margin      Margin          // of the value that the update starts from
	Context     context.Context // optional
	Parallel    bool            // Visit may be called from several goroutines, in any order
	Lenient     bool            // a wildcard over the wrong kind of value matches nothing, and is no error
	ConflictKey *string         // a key to look for beside each match, as the new name of a rename

	wanted func(first, count int) bool // if set, the first wildcard skips the runs that it answers false for
}

// PathError is a failure at one place in a document.
type PathError struct {
	Path Path
	Err  error
}

func (e *PathError) Error() string {
	if len(e.Path) == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("at %s: %v", e.Path, e.Err)
}

func (e *PathError) Unwrap() error { return e.Err }

// ErrAmbiguous refuses a write to a key that its object holds more than once.
var ErrAmbiguous = errors.New("this key appears more than once, so a write to it would be ambiguous")

// Apply runs the update on v. The error is a *PathError or the context's.
func (u *Update) Apply(v Value) (Outcome, error) {
	w := newWalker(u, nil)
	defer w.release()
	if len(u.Path) > 0 {
		v = w.value(v, u.Path, u.Margin)
	} else {
		v = w.root(v)
	}
	if w.err != nil {
		return Outcome{}, w.err
	}
	return Outcome{Value: v, Tallies: w.tallies}, nil
}
