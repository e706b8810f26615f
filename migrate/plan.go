package migrate

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// DomainRow is the envelopes of one domain that are at the same generation.
type DomainRow struct {
	Name       string   `json:"name"`
	Path       doc.Path `json:"path"` // of the first
	Count      int      `json:"count"`
	Generation string   `json:"generation"`
	Target     string   `json:"target"` // this and Newest are empty if the domain has no current generation
	Newest     string   `json:"newest"`
	State      State    `json:"state"`
}

// PlannedStep is a step and how many envelopes take it.
type PlannedStep struct {
	*Step
	Count int
}

// Plan is the path from a document to a target, worked out without running anything.
// A step may create envelopes that need further steps, or make a content step due; only Run sees those.
type Plan struct {
	Domains  []DomainRow
	Steps    []PlannedStep
	Warnings []note.Problem
	Stepless bool  // the profile has no steps, so an empty Steps does not mean that the save is up to date
	Err      error // *TooNewError, *MissingStepError, *GenerationError, *ScriptError or the context's
}

// Plan reads every envelope and orders the steps, children before parents.
func (g Game) Plan(ctx context.Context, d doc.Document, target Target) *Plan {
	s := g.survey(ctx, d, target)
	p := &Plan{Domains: s.rows(), Warnings: s.warnings, Stepless: g.Stepless(), Err: s.err}
	for _, row := range p.Domains {
		if row.State == Ahead {
			p.Warnings = append(p.Warnings, note.Problem{
				Severity: note.Warning, Path: row.Path,
				Message: fmt.Sprintf(
					"%s is at generation %s, which is above the target (%s), and is left as it is.",
					row.Name,
					row.Generation,
					target.Title,
				),
				Advice: "That build will refuse this save: there are no downgrades. Choose a later target.",
			})
		}
	}
	for step, batch := s.next(); step != nil && p.Err == nil; step, batch = s.next() {
		p.Steps = append(p.Steps, PlannedStep{step, len(batch)})
		for _, e := range batch {
			e.skip(step, s.targets[e.domain])
		}
	}
	return p
}

func (s *survey) rows() (rows []DomainRow) {
	type key struct {
		domain *Domain
		label  string
		state  State
	}
	index := map[key]int{}
	for _, e := range s.envelopes {
		k := key{domain: e.domain, label: e.label, state: e.state}
		if _, seen := index[k]; !seen {
			target := NoLabel
			if g := s.targets[e.domain]; g != noGeneration || !e.domain.HasCurrent() {
				target = e.domain.Label(g)
			}
			index[k] = len(rows)
			rows = append(rows, DomainRow{
				Name:       e.domain.Name,
				Path:       e.path,
				Generation: e.label,
				Target:     target,
				Newest:     e.domain.Label(e.domain.Current),
				State:      e.state,
			})
		}
		rows[index[k]].Count++
	}
	return rows
}

// IsGeneration reports whether a path matches, or holds, the generation field of an envelope.
func (g Game) IsGeneration(ctx context.Context, d doc.Document, path doc.Path) bool {
	for _, e := range g.survey(ctx, d, Target{}).envelopes {
		field := e.path.Join(e.domain.generation...)
		if e.domain.header == nil && len(path) > len(e.path) && path.Contains(field) {
			return true
		}
	}
	return false
}

// Check refuses a bundle whose gate file claims more than the limit.
func (g *Gate) Check(d doc.Document) error {
	v := d.Get(g.Path)
	if claim, _ := strconv.ParseFloat(strings.TrimSpace(v.Text()), 64); claim > float64(g.Limit) {
		return &TooNewError{
			Domain: g.File + "'s " + g.Path[len(g.Path)-1].Name(),
			Found:  v.Raw(),
			Newest: fmt.Sprint(g.Limit),
		}
	}
	return nil
}
