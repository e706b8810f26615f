package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/note"
)

// section is a table as Markdown and HTML both show it.
type section struct {
	Title, Summary string
	Columns        []string
	Rows           [][]cell
}

type cell struct {
	Text string
	Code bool
	// History unfolds below the text in HTML.
	History []Event
	Tone    string // "good", "warn" or "bad" makes it a badge
}

func words(parts ...string) cell {
	return cell{Text: strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")}
}

func code(text string) cell { return cell{Text: text, Code: true} }

func number(n int) cell { return words(strconv.Itoa(n)) }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func badge[Word ~string](word Word) cell {
	switch word {
	case "current", "added", "exact", "derived", "defaulted":
		return cell{Text: string(word), Tone: "good"}
	case "old", "ahead", "odd", "ambiguous", "warning", "changed", "reconstructed", "replaced":
		return cell{Text: string(word), Tone: "warn"}
	case "too new", "stuck", "error", "failed", "removed", "lost", "undeclared":
		return cell{Text: string(word), Tone: "bad"}
	}
	return words(string(word))
}

func table[T any](title, columns string, items []T, row func(T) []cell) section {
	s := section{Title: title, Columns: strings.Split(columns, ",")}
	for _, item := range items {
		s.Rows = append(s.Rows, row(item))
	}
	return s
}

func (s section) saying(summary string) section {
	s.Summary = summary
	return s
}

func (r *Report) sections() []section {
	sections := []section{
		table("Envelope", "Field,Value,Note", r.facts(), fieldRow),
		table("Domains", "Domain,Count,In the file,Target,State", r.Domains, domainRow),
		table("Problems", "Severity,Path,Problem,What to do", r.Problems, problemRow),
		table("Migration path", "Step,What it does,Count,Outcome,Remark", r.foldedSteps, stepRow),
		table("Notes", "Kind,Path,Values,Step,Why", r.Notes, noteRow).saying("What the steps invent or discard."),
		cmp.Or(r.Written, new(Changes)).section("Changes written"),
		r.Edits.section("Unsaved edits"),
		r.Changes.section("Changes of the migration"),
	}
	return r.finish(sections)
}

// finish adds what was masked and left out, and drops what is empty.
func (r *Report) finish(sections []section) []section {
	sections = append(sections,
		table("Masked", "Path", r.Masked, func(path string) []cell { return []cell{code(path)} }).
			saying("Values at these paths are stand-ins, here and wherever else they appear."),
		table("Left out", "To keep this report short", r.LeftOut, func(text string) []cell {
			return []cell{words(text)}
		}),
	)
	for i := range sections {
		sections[i].dropEmptyColumns()
	}
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.Rows) == 0 })
}

func (r *Report) facts() []Field {
	facts := []Field{
		{Label: "Format", Value: r.Format},
		{Label: "Game", Value: r.Game, Note: r.Profile},
		{Label: "Target", Value: r.Target},
	}
	facts = slices.DeleteFunc(facts, func(f Field) bool { return f.Value == "" })
	return append(facts, r.Envelope...)
}

func fieldRow(f Field) []cell { return []cell{words(f.Label), code(f.Value), words(f.Note)} }

func domainRow(d Domain) []cell {
	return []cell{words(d.Name), number(d.Count), code(d.Generation), code(d.Target), badge(d.State)}
}

func problemRow(p note.Problem) []cell {
	message := words(p.Message, when(p.Blocks, "blocks the write"))
	return []cell{badge(p.Severity), code(p.Path.String()), message, words(p.Advice)}
}

func stepRow(s Step) []cell {
	remark := words(when(!s.Verified, "not verified against the game"))
	return []cell{words(s.Step), words(s.Title), number(s.Count), badge(s.Outcome), remark}
}

func noteRow(n note.Note) []cell {
	why := words(n.Why, when(n.Confirm, "must be accepted"))
	paths := n.Path.String() + when(len(n.Also) > 0, fmt.Sprintf(" and %d more", len(n.Also)))
	return []cell{badge(n.Kind), code(paths), number(n.Count), words(n.Step), why}
}

func (c Changes) section(title string) section {
	const columns = "Change,Write,Path,Label,Item,Before,After,Moved from,Effect,Step"
	const summary = "%d added, %d removed, %d changed, %d moved."
	return table(title, columns, c.Listed, changeRow).
		saying(fmt.Sprintf(summary, c.Counts.Added, c.Counts.Removed, c.Counts.Changed, c.Counts.Moved))
}

func changeRow(c Change) []cell {
	return []cell{
		badge(c.Kind),
		words(when(c.Write > 0, strconv.Itoa(c.Write))),
		code(c.Path),
		words(c.Label),
		words(c.Item),
		code(c.Before),
		code(c.After),
		code(c.From),
		badge(c.Effect),
		{Text: c.Step, History: c.History},
	}
}

func (s *section) dropEmptyColumns() {
	for column := len(s.Columns) - 1; column > 0; column-- {
		if !slices.ContainsFunc(s.Rows, func(row []cell) bool { return row[column].Text != "" }) {
			s.Columns = slices.Delete(s.Columns, column, column+1)
			for i, row := range s.Rows {
				s.Rows[i] = slices.Delete(row, column, column+1)
			}
		}
	}
}
