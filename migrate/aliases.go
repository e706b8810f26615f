package migrate

import "github.com/savewright/savewright/model/note"

// The former names of package note's types.
type (
	Effect   = note.Note
	Kind     = note.Kind
	Problem  = note.Problem
	Severity = note.Severity
	Fix      = note.Fix
)

// The former names of package note's constants.
const (
	Exact         = note.Exact
	Derived       = note.Derived
	Defaulted     = note.Defaulted
	Reconstructed = note.Reconstructed
	Replaced      = note.Replaced
	Lost          = note.Lost
	Undeclared    = note.Undeclared
	Warning       = note.Warning
	Error         = note.Error
)

// The former names of package note's functions.
var (
	Notes       = note.Lossy
	Origin      = note.Origin
	Destination = note.Destination
)
