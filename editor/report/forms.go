package report

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/note"
)

// How each form starts, by which an earlier report is told from a save.
const (
	markdownStart = "# Save report: "
	htmlStart     = "<!DOCTYPE html>\n<!-- Savewright report -->"
	jsonStart     = "{\n  \"savewright_report\":"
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
	Tone string // "good", "warn" or "bad" makes it a badge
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

func table[T any](title, summary, columns string, items []T, row func(T) []cell) section {
	s := section{Title: title, Summary: summary, Columns: strings.Split(columns, ",")}
	for _, item := range items {
		s.Rows = append(s.Rows, row(item))
	}
	return s
}

func (c Changes) section(title string) section {
	summary := fmt.Sprintf(
		"%d added, %d removed, %d changed, %d moved.",
		c.Counts.Added,
		c.Counts.Removed,
		c.Counts.Changed,
		c.Counts.Moved,
	)
	return table(
		title,
		summary,
		"Change,Write,Path,Item,Before,After,Moved from,Effect",
		c.Listed,
		func(c Change) []cell {
			write := words(when(c.Write > 0, strconv.Itoa(c.Write)))
			return []cell{
				badge(c.Kind),
				write,
				code(c.Path),
				words(c.Item),
				code(c.Before),
				code(c.After),
				code(c.From),
				badge(c.Effect),
			}
		},
	)
}

func (r *Report) sections() []section {
	facts := []Field{
		{Label: "Format", Value: r.Format},
		{Label: "Game", Value: r.Game, Note: r.Profile},
		{Label: "Target", Value: r.Target},
	}
	facts = append(slices.DeleteFunc(facts, func(f Field) bool { return f.Value == "" }), r.Envelope...)
	sections := []section{
		table("Envelope", "", "Field,Value,Note", facts, func(f Field) []cell {
			return []cell{words(f.Label), code(f.Value), words(f.Note)}
		}),
		table("Domains", "", "Domain,Count,In the file,Target,State", r.Domains, func(d Domain) []cell {
			return []cell{words(d.Name), number(d.Count), code(d.Generation), code(d.Target), badge(d.State)}
		}),
		table("Problems", "", "Severity,Path,Problem,What to do", r.Problems, func(p note.Problem) []cell {
			return []cell{
				badge(p.Severity), code(p.Path.String()), words(p.Message, when(p.Blocks, "blocks the write")),
				words(p.Advice),
			}
		}),
		table("Migration path", "", "Step,What it does,Count,Outcome,Remark", r.Steps, func(s Step) []cell {
			return []cell{
				words(s.Step),
				words(s.Title),
				number(s.Count),
				badge(s.Outcome),
				words(when(!s.Verified, "not verified against the game")),
			}
		}),
		table(
			"Notes",
			"What the steps invent or discard.",
			"Kind,Path,Values,Step,Why",
			r.Notes,
			func(n note.Note) []cell {
				return []cell{
					badge(n.Kind),
					code(n.Path.String()),
					number(n.Count),
					words(n.Step),
					words(n.Why, when(n.Confirm, "must be accepted")),
				}
			},
		),
		cmp.Or(r.Written, new(Changes)).section("Changes written"),
		r.Edits.section("Unsaved edits"),
		r.Changes.section("Changes of the migration"),
		table(
			"Masked",
			"Values at these paths are stand-ins, here and wherever else they appear.",
			"Path",
			r.Masked,
			func(path string) []cell { return []cell{code(path)} },
		),
		table("Left out", "", "To keep this report short", r.LeftOut, func(text string) []cell {
			return []cell{words(text)}
		}),
	}
	for i := range sections {
		sections[i].dropEmptyColumns()
	}
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.Rows) == 0 })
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

// Summary says in a line or two what state the save is in.
func (r *Report) Summary() string {
	switch {
	case r.Status == editor.StatusNoProfile:
		return "No profile knows this game, so its content was not checked."
	case r.Error != "":
		return "It cannot be migrated: " + r.Error
	}
	return fmt.Sprintf(
		"Steps to %s: %d. Lossy notes: %d. Problems: %d.", r.Target, r.Totals.Steps, r.Totals.Notes, r.Totals.Problems,
	) +
		when(
			slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Outcome == writtenOutcome }),
			" That includes what was already written.",
		) +
		when(len(r.LeftOut) > 0, " Some rows are left out; see the end.")
}

// JSON returns the report as one JSON document.
func (r *Report) JSON() string {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		panic(err) // it holds only text and numbers
	}
	return display.PrintableJSON(string(text)) + "\n"
}

//go:embed report.html
var reportPage string

// HTML returns the report as a page that loads nothing and runs nothing.
func (r *Report) HTML() string {
	var page strings.Builder
	page.WriteString(htmlStart)
	err := template.Must(template.New("").Funcs(template.FuncMap{
		"printable": display.Printable,
	}).Parse(reportPage)).Execute(&page, struct {
		File, Summary string
		Status        cell
		Sections      []section
	}{File: r.File, Summary: r.Summary(), Status: badge(r.Status), Sections: r.sections()})
	if err != nil {
		panic(err) // only a fault in the template
	}
	return page.String()
}

// Markdown returns the report with GitHub-style tables.
func (r *Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(
		&out, "%s%s\n\n**Status: %s.** %s\n", markdownStart, markdownCode(r.File), r.Status, markdownWords(r.Summary()),
	)
	for _, s := range r.sections() {
		fmt.Fprintf(&out, "\n## %s\n\n%s", s.Title, when(s.Summary != "", s.Summary+"\n\n"))
		fmt.Fprintf(&out, "| %s |\n|%s\n", strings.Join(s.Columns, " | "), strings.Repeat("---|", len(s.Columns)))
		for _, row := range s.Rows {
			for _, c := range row {
				if c.Code {
					fmt.Fprintf(&out, "| %s ", markdownCode(c.Text))
				} else {
					fmt.Fprintf(&out, "| %s ", markdownWords(c.Text))
				}
			}
			out.WriteString("|\n")
		}
	}
	return out.String()
}

// markdownCode spells out what renderers disagree about inside a code span in a table.
func markdownCode(text string) string {
	if text == "" {
		return ""
	}
	return "`" + display.PrintableWithout(text, "`|<") + "`"
}

// markup is whatever can start formatting, a link, a mention, an emoji or a formula. No backslash stops all of those.
var markup = lazy.Regexp("[][\\\\`*_~<>|&$@#]|:[^ ]|\\.\\pL")

func markdownWords(text string) string {
	parts := strings.Split(display.Printable(text), " ")
	for i, word := range parts {
		if markup().MatchString(word) || strings.Contains(strings.ToLower(word), "www.") {
			parts[i] = markdownCode(word)
		}
	}
	return strings.Join(parts, " ")
}
