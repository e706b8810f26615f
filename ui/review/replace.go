package review

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
)

// ShowReplaced turns the review of a save-as into that of what happens to the file that is there already.
func (r *Request) ShowReplaced(name string, replaced *editor.Replaced) {
	r.Title = "Replace " + name + "?"
	r.Verb = "Replace"
	r.Text = slices.Insert(r.Text, 0, DescribeReplaced(name, replaced)+" It is backed up first.")
	r.Notes = r.Changes.Effects
	r.CompareWith(replaced, r.Changes.After, "Replaced by")
}

// CompareWith shows how a document differs from the file that it replaces, and refuses if that may not be replaced.
func (r *Request) CompareWith(replaced *editor.Replaced, after doc.Document, afterTitle string) {
	before := replaced.Before(after)
	r.Changes = Changes{Before: before, After: after, BeforeTitle: "There now", AfterTitle: afterTitle}
	if editor.Header(before) != editor.Header(after) {
		r.Text = append(r.Text, "The header line changes too.")
	}
	if err := replaced.Refusal(); err != nil {
		r.Refusal = shell.Explain(err)
	}
}

// DescribeReplaced says which save a file is, by what its profile shows in the envelope.
func DescribeReplaced(name string, replaced *editor.Replaced) string {
	const mostFields = 4
	written := "last written " + look.Date(replaced.Modified)
	if replaced.View == nil {
		return fmt.Sprintf("%s, %s, cannot be read, so it is not compared. %s",
			name, written, look.Sentence(replaced.Err.Error()))
	}
	what := "a save"
	if profile := replaced.View.Profile; profile != nil {
		what += " of " + profile.Title
	}
	var facts []string
	for _, field := range replaced.View.Envelope {
		if len(field.Path) > 0 && len(facts) < mostFields {
			facts = append(facts, field.Label+": "+field.Value)
		}
	}
	if len(facts) > 0 {
		what += " (" + strings.Join(facts, ", ") + ")"
	}
	return fmt.Sprintf("%s holds %s, %s.", name, what, written)
}

// AskToReplace calls write once the user has seen how after differs from the file at path that it replaces.
// If it replaces none, write is called at once.
func AskToReplace(window *shell.Shell, path string, replaced *editor.Replaced, after doc.Document, write func()) {
	if replaced == nil {
		write()
		return
	}
	r := Request{Changes: Changes{After: after}, Confirm: func(bool) { write() }}
	r.ShowReplaced(filepath.Base(path), replaced)
	Ask(window, r)
}
