package main

import (
	"strings"

	"github.com/savewright/savewright/editor/display"
)

type profileListCommand struct{}

func (profileListCommand) Help() string {
	return "A broken profile is listed with its error, and makes the exit code 5."
}

type domainJSON struct {
	Name    string `json:"name"`
	Current string `json:"current"`
	Steps   int    `json:"steps"`
	Chain   string `json:"chain"`
}

type profileJSON struct {
	Name    string       `json:"name"`
	Title   string       `json:"title,omitempty"`
	Source  string       `json:"source"`
	BuiltIn bool         `json:"built_in"`
	Domains []domainJSON `json:"domains"`
	Error   *errorJSON   `json:"error,omitempty"`
}

func (profileListCommand) Run(s *session) (err error) {
	var profiles []profileJSON
	for _, e := range s.workspace.Profiles(s.ctx) {
		p := profileJSON{Name: e.Name, Source: e.Source, BuiltIn: e.BuiltIn, Domains: []domainJSON{}}
		if e.Err != nil {
			p.Error = &errorJSON{Message: e.Err.Error(), Exit: exitNotMigrated}
			err = exitWith(exitNotMigrated)
			s.line("%s · broken · %s", e.Name, e.Source)
			s.line("  %v", e.Err)
		} else {
			p.Title = e.Profile.Title
			s.line("%s · %s · %s", e.Name, p.Title, e.Source)
			for _, d := range e.Profile.Domains {
				p.Domains = append(p.Domains, domainJSON{
					Name:    d.Name,
					Current: d.Label(d.Current),
					Steps:   len(d.Steps),
					Chain:   d.Chain(),
				})
			}
			s.table("", chainRows(p.Domains))
		}
		s.line("")
		profiles = append(profiles, p)
	}
	s.line("Your own profiles go in %s", s.workspace.Home.ProfilesDir())
	s.emit(struct {
		Folder   string        `json:"folder"`
		Profiles []profileJSON `json:"profiles"`
	}{s.workspace.Home.ProfilesDir(), profiles})
	return err
}

// chainRows gives one row to all the domains that have no steps, of which a game may have dozens.
func chainRows(domains []domainJSON) (rows [][]string) {
	var unchanged []string
	for _, d := range domains {
		if d.Steps > 0 {
			rows = append(rows, []string{d.Name, d.Chain})
		} else {
			unchanged = append(unchanged, strings.TrimSpace(d.Name+" "+d.Current))
		}
	}
	if unchanged != nil {
		rows = append(rows, []string{"No steps", display.Some(unchanged, 5)})
	}
	return rows
}
