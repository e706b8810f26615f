package main

import (
	"errors"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/editor/swap"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/note"
)

type tryCommand struct {
	Theirs     string   `arg:"" help:"The save to try. It may be damaged."`
	Mine       string   `arg:"" help:"The save that the game loads, or its folder."`
	With       []string `placeholder:"FILE" sep:"none" help:"Another file that goes with it. Repeat it for more."`
	DryRun     bool     `help:"Show what would be replaced, and write nothing."`
	AcceptLoss bool     `help:"Accept the risks that must be confirmed."`
}

func (tryCommand) Help() string {
	return "Close the game first. Every command reminds you until put-back has run.\n\n" +
		"Example:\n\n    savewright-cli try ticket/player.sav ~/Game/saves/slot1.sav"
}

type tryJSON struct {
	Files  []swap.Move    `json:"files"`
	Notes  []note.Note    `json:"notes"`
	DryRun bool           `json:"dry_run"`
	Result *store.Written `json:"result,omitempty"`
	Error  *errorJSON     `json:"error,omitempty"`
}

func (c *tryCommand) Run(s *session) error {
	request := swap.Request{Theirs: c.Theirs, Mine: c.Mine, With: c.With, Options: s.options}
	plan, err := swap.Prepare(s.ctx, s.workspace, request)
	if err != nil {
		return err
	}
	showPlan(s, plan)
	result := tryJSON{Files: plan.Moves, Notes: orEmpty(plan.Notes), DryRun: c.DryRun}
	if c.DryRun {
		s.line("Dry run: nothing was written.")
		s.emit(result)
		return nil
	}
	written, err := plan.Commit(s.ctx, c.AcceptLoss)
	result.Error = describeFailure(err)
	if err == nil {
		result.Result = &written
		s.written(written)
		s.line("When you have closed the game, run: savewright-cli put-back")
	}
	s.emit(result)
	return err
}

func showPlan(s *session, plan *swap.Plan) {
	switch {
	case plan.Earlier != nil:
		s.line("%s is itself being tried. Your own is still kept.", plan.Mine)
	case plan.Replaced == nil:
		s.line("You have no save at %s.", plan.Mine)
	default:
		modified := plan.Replaced.Modified
		s.line("Your save: %s, written %s (%s)", plan.Mine, modified.Format(timeLayout), humanize.Time(modified))
	}
	var rows [][]string
	for _, m := range plan.Moves {
		rows = append(rows, []string{string(m.Action), filepath.Base(m.Path), m.From})
	}
	s.table("", rows)
	s.notes(plan.Notes)
}

type putBackCommand struct {
	Mine   string `arg:"" optional:"" help:"Your save, or its folder. Without it, all are put back."`
	DryRun bool   `help:"List what is being tried, and write nothing."`
}

func (putBackCommand) Help() string {
	return "Close the game first. What it wrote during the try is backed up.\n\nExample:\n\n    savewright-cli put-back"
}

type putBackJSON struct {
	*swap.Try
	Result *store.Written `json:"result,omitempty"`
	Error  *errorJSON     `json:"error,omitempty"`
}

func (c *putBackCommand) Run(s *session) error {
	tries, failed := swap.List(s.ctx, s.workspace.Home)
	listed := []putBackJSON{}
	for _, t := range tries {
		if c.Mine != "" && !disk.SamePath(c.Mine, t.Folder) && !disk.SamePath(filepath.Dir(c.Mine), t.Folder) {
			continue
		}
		s.line("%s", t.Reminder())
		entry := putBackJSON{Try: t}
		if !c.DryRun {
			written, err := t.PutBack(s.ctx)
			entry.Error = describeFailure(err)
			if err == nil {
				entry.Result = &written
				s.written(written)
				s.line("Yours is back, byte for byte.")
			}
			failed = errors.Join(failed, err)
		}
		listed = append(listed, entry)
	}
	if len(listed) == 0 {
		s.line("No save is being tried in place of yours.")
	}
	s.emit(struct {
		Tries []putBackJSON `json:"tries"`
	}{listed})
	return failed
}

// remindOfTries warns, after any command, of each save that is still in place of the user's own.
func (s *session) remindOfTries() {
	tries, err := swap.List(s.ctx, s.workspace.Home)
	for _, t := range tries {
		s.warn("%s To end that, run: savewright-cli put-back", t.Reminder())
	}
	if err != nil && s.ctx.Err() == nil {
		s.warn("%v", err)
	}
}
