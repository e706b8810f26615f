package main

import (
	"fmt"

	"github.com/savewright/savewright/editor/report"
	"github.com/savewright/savewright/model/disk"
)

type reportCommand struct {
	File         string   `arg:"" help:"A save, or a folder that is one save."`
	Out          string   `placeholder:"PATH" help:"The report: .md, .html or .json. Without it, the report is printed."`
	Redact       []string `placeholder:"PATH" sep:"none" help:"Mask what this path matches, besides the profile's private paths. Repeat it for more."`
	RedactedCopy string   `placeholder:"PATH" help:"Also write a copy of the save, masked as the report is."`
	KeepPrivate  bool     `help:"Mask only what --redact names: not the profile's private paths, e-mail addresses, ids or home folders."`
	targetFlag
}

func (reportCommand) Help() string {
	return `Neither a report nor a copy ever replaces a save.

Examples:

    savewright-cli report slot1.save --out ticket.html
    savewright-cli report slot1.save --out ticket.md --redact hero.name --redacted-copy for-ticket.save`
}

func (c *reportCommand) Run(s *session) error {
	report, err := c.make(s)
	if err != nil {
		return err
	}
	// The copy goes first, as it is the likelier to be refused.
	if c.RedactedCopy != "" {
		if err := report.WriteCopy(s.ctx, c.RedactedCopy); err != nil {
			return err
		}
		for _, warning := range report.CopyWarnings() {
			s.warn("the copy has a warning that the save does not: %s", warning)
		}
		if len(report.Masked) == 0 {
			s.warn(
				"nothing is masked in the copy, as nothing in it is known to be private; choose some with " +
					"--redact PATH",
			)
		}
	}
	if c.Out == "" {
		s.emit(report)
		if !s.asJSON {
			fmt.Fprint(s.out, report.Markdown())
		}
		return nil
	}
	if c.RedactedCopy != "" {
		s.line("Wrote %s", c.RedactedCopy)
	}
	if err := report.Write(s.ctx, c.Out); err != nil {
		return err
	}
	s.line("Wrote %s", c.Out)
	for _, path := range report.Masked {
		s.line("Masked %s", path)
	}
	s.emit(struct {
		Report       string   `json:"report"`
		RedactedCopy string   `json:"redacted_copy,omitempty"`
		Masked       []string `json:"masked"`
	}{Report: c.Out, RedactedCopy: c.RedactedCopy, Masked: report.Masked})
	return nil
}

func (c *reportCommand) make(s *session) (*report.Report, error) {
	if c.Out != "" && c.RedactedCopy != "" && disk.SamePath(c.Out, c.RedactedCopy) {
		return nil, usage("--out and --redacted-copy name the same file")
	}
	redact, err := parsePaths(c.Redact...)
	if err != nil {
		return nil, err
	}
	c.use(s)
	save, err := s.open(c.File)
	if err != nil {
		return nil, err
	}
	return report.New(s.ctx, save.View(), report.Options{Redact: redact, KeepPrivate: c.KeepPrivate})
}
