package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/rounds"
	"github.com/savewright/savewright/editor/series"
	"github.com/savewright/savewright/model/doc"
)

type watchCommand struct {
	File   string `arg:"" help:"A save, or a folder that is one save."`
	Out    string `placeholder:"DIR" help:"Also save each round there as a snapshot, for diff to compare two runs."`
	Path   string `placeholder:"PATH" help:"Show this value's history after each round."`
	Rounds int    `placeholder:"N" help:"Stop after round N. By default, Ctrl-C stops it."`
}

func (watchCommand) Help() string {
	return `It prints what each write by the game changes, and never writes the save.
To find where a number lives, type up, down, same or its new value after a round, and Enter. Type new to start again.

Example:

    savewright-cli watch slot1.save --path wallet.gold --out run-a/`
}

type watchJSON struct {
	Rounds    []*rounds.Round   `json:"rounds"`
	History   *rounds.History   `json:"history,omitempty"`
	Narrowing *rounds.Narrowing `json:"narrowing,omitempty"`
	Error     *errorJSON        `json:"error,omitempty"`
}

// watcher is a watch command as it runs.
type watcher struct {
	*session
	command  *watchCommand
	recorder *rounds.Recorder
	path     doc.Path
	round    int
	result   watchJSON
}

func (c *watchCommand) Run(s *session) error {
	paths, err := parsePaths(c.Path)
	if err != nil {
		return err
	}
	if c.Out != "" {
		if err := rounds.CheckSnapshotFolder(c.Out); err != nil {
			return err
		}
	}
	save, err := s.open(c.File)
	if err != nil {
		return err
	}
	recorder, err := rounds.NewRecorder(save.View(), rounds.DefaultLimits)
	if err != nil {
		return err
	}
	defer recorder.Close()
	w := &watcher{session: s, command: c, recorder: recorder, path: paths[0]}
	err = w.run()
	if errors.Is(err, context.Canceled) { // the usual way to end a watch
		err = nil
	}
	w.result.Rounds = orEmpty(recorder.Rounds())
	w.result.Error = describeFailure(err)
	s.emit(w.result)
	return err
}

func (w *watcher) run() error {
	due := make(chan struct{}, 1)
	due <- struct{}{}
	err := w.recorder.Watch(w.ctx, func() {
		select {
		case due <- struct{}{}:
		default: // the capture that is due will see this write too
		}
	})
	answers := typedLines()
	for err == nil && (w.command.Rounds <= 0 || w.round < w.command.Rounds) {
		select {
		case <-w.ctx.Done():
			err = w.ctx.Err()
		case <-due:
			err = w.capture()
		case text := <-answers:
			w.answer(text)
		}
		err = errors.Join(err, w.out.Flush())
	}
	return err
}

// typedLines gives each line of standard input that is not blank. At its end the channel just stays silent.
func typedLines() <-chan string {
	lines := make(chan string)
	go func() {
		scanner := bufio.NewScanner(os.Stdin)
		for scanner.Scan() {
			if text := strings.TrimSpace(scanner.Text()); text != "" {
				lines <- text
			}
		}
	}()
	return lines
}

func (w *watcher) capture() error {
	round, err := w.recorder.Capture(w.ctx)
	if errors.Is(err, rounds.ErrUnfinished) {
		w.warn("%v", err)
		return nil
	}
	if round == nil {
		return err
	}
	w.round = round.Number
	if w.command.Out != "" {
		if err := w.recorder.SaveSnapshot(w.ctx, round, w.command.Out); err != nil {
			return err
		}
	}
	if err := w.showChanges(round); err != nil {
		return err
	}
	return w.showHistory()
}

func (w *watcher) showChanges(round *rounds.Round) error {
	at := round.Time.Format(timeLayout)
	if round.Number == 1 {
		w.line("Round 1, %s: the save as it is. Waiting for the game.", at)
		return nil
	}
	w.line("Round %d, %s: %s", round.Number, at, plural(round.Counts.Total(), "change"))
	before, after, err := w.recorder.Changes(w.ctx, round.Number)
	if err != nil || w.asJSON {
		return err
	}
	const changesShown = 20
	_, _, err = w.changes(editor.Diff(before, after, nil), changesShown)
	return err
}

func (w *watcher) showHistory() error {
	if w.command.Path == "" {
		return nil
	}
	history, err := w.recorder.History(w.ctx, w.round, w.path)
	if err != nil {
		return err
	}
	w.result.History = history
	const pointsShown = 60
	recent := series.Series{Points: history.Points[max(len(history.Points)-pointsShown, 0):]}
	scale, _ := series.ScaleOf(recent)
	w.line("  %s %s %s", history.Name, scale.Sparkline(recent), orMissing(recent.Points[len(recent.Points)-1].Text))
	return nil
}

func (w *watcher) answer(text string) {
	if strings.EqualFold(text, "new") {
		w.result.Narrowing = nil
		w.line("Every number fits again.")
		return
	}
	answer, err := rounds.ParseAnswer(text)
	var n *rounds.Narrowing
	if err == nil {
		n, err = w.recorder.Narrow(w.ctx, w.result.Narrowing, answer)
	}
	if err != nil {
		w.warn("%v", err)
		return
	}
	w.result.Narrowing = n
	const candidatesShown = 10
	var rows [][]string
	for _, c := range n.Listed[:min(len(n.Listed), candidatesShown)] {
		rows = append(rows, []string{place(c.Path), c.Value})
	}
	w.line("%s: %s", strings.Join(n.Answers, ", "), plural(n.Count, "candidate"))
	w.table("", rows)
}
