package authoring

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/doc"
)

// SharePins writes to out the save's profile, or a new one if it has none, with the user's pins added as cards.
// A file at out is backed up and replaced. Any other that is in the way refuses the write.
func SharePins(ctx context.Context, w *editor.Workspace, v *editor.View, out string) (*Proposal, error) {
	o := overview.Of(v)
	pinned := o.PinnedCards()
	if len(pinned) == 0 {
		return nil, failure.Inputf("%s has no pins that a profile could hold", v.Title)
	}
	var p *Proposal
	var source string
	var err error
	if v.Profile != nil {
		p, source, err = proposeFrom(ctx, w, v.Profile, out)
	} else {
		p, err = NewProfile(ctx, w, Request{Out: out}, v)
	}
	if err != nil {
		return nil, err
	}
	if v.Profile == nil {
		source = p.Source
	}
	p.setSource(strings.TrimRight(source, "\r\n") + "\n\n" + overviewSource(pinned))
	onlyOut := !slices.ContainsFunc(p.Conflicts, func(path string) bool { return path != p.Path })
	_, err = Install(ctx, w, p, onlyOut)
	return p, err
}

func overviewSource(pinned []cards.Card) string {
	var b strings.Builder
	b.WriteString("overview([\n")
	for _, card := range pinned {
		fmt.Fprintf(&b, "    card(%s, [\n", quoted(card.Title))
		for _, f := range card.Fields {
			fmt.Fprintf(&b, "        %s,\n", fieldSource(f))
		}
		for _, list := range card.Lists {
			fmt.Fprintf(&b, "        %s,\n", rowsSource(list))
		}
		if card.Game != "" {
			fmt.Fprintf(&b, "    ], game = %s),\n", quoted(card.Game))
		} else {
			b.WriteString("    ]),\n")
		}
	}
	b.WriteString("])\n")
	return b.String()
}

func fieldSource(f cards.Field) string {
	arguments := []string{quoted(f.Label), quoted(f.Path.String())}
	if f.Default.Exists() {
		arguments = append(arguments, "default = "+defaultSource(f.Default))
	}
	return "field(" + strings.Join(arguments, ", ") + ")"
}

func defaultSource(v doc.Value) string {
	switch {
	case v.IsTrue():
		return "True"
	case v.Kind() == doc.Bool:
		return "False"
	case v.IsFinite():
		return v.Raw()
	}
	return "json.decode(" + quoted(v.Strict()) + ")"
}

func rowsSource(list cards.List) string {
	arguments := []string{quoted(list.Path.String())}
	if list.Label != nil {
		arguments = append(arguments, "label = "+quoted(list.Label.String()))
	}
	var columns []string
	for _, column := range list.Columns {
		columns = append(columns, fieldSource(column))
	}
	arguments = append(arguments, "columns = ["+strings.Join(columns, ", ")+"]")
	return "rows(" + strings.Join(arguments, ", ") + ")"
}

// quoted keeps a key or a name text in the profile, whatever it holds.
func quoted(text string) string { return syntax.Quote(strings.ToValidUTF8(text, "\uFFFD"), false) }
