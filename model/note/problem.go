package note

import "github.com/savewright/savewright/model/doc"

// Severity is how much a problem matters.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Problem is one finding about a save.
type Problem struct {
	Severity Severity `json:"severity"`
	Path     doc.Path `json:"path"`
	Message  string   `json:"message"`
	Advice   string   `json:"advice,omitempty"`
	Blocks   bool     `json:"blocks,omitempty"` // the write would introduce this error
	Fix      *Fix     `json:"fix,omitempty"`

	FromStep bool   `json:"-"` // found while a step ran, so checking the result does not find it again
	Rule     string `json:"-"` // what reported it, to tell the same problem in two documents
	ShapeOf  string `json:"-"` // the domain whose frozen shape the value departs from, if that is the problem
}

// Fix is a repair that a profile offers.
type Fix struct {
	Title  string `json:"title"`
	Action Action `json:"-"`
}

// Action is what a fix does. Only the package that offered the fix can run it.
type Action interface {
	// Where returns the file and line that declare the action.
	Where() string
}

// AsTruncated rewords a shape's complaint about a value whose end is known to be lost. What is left may well fit an
// older generation, but that says nothing against its version. Any other problem is returned as it is.
func (p Problem) AsTruncated() Problem {
	if p.ShapeOf == "" {
		return p
	}
	p.Message = p.ShapeOf + " is incomplete: the damage took values that its generation needs."
	p.Advice = "Fill in from another save, or after the repair add the missing values or delete the entry."
	return p
}
