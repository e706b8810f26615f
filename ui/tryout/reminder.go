package tryout

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/swap"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Reminder is the banner, above every tab, that stays while a save of the user's is not back.
type Reminder struct {
	Content *fyne.Container // the banner, above the rest of the window
	// OnPutBack is told of each save that is back.
	OnPutBack func(path string)

	window    *shell.Shell
	workspace *editor.Workspace
	lane      *work.Lane
	banner    *look.Banner
	tries     []*swap.Try
}

// NewReminder returns the reminder above some content, and looks for tries from earlier runs.
func NewReminder(window *shell.Shell, workspace *editor.Workspace, below fyne.CanvasObject) *Reminder {
	r := &Reminder{window: window, workspace: workspace, lane: window.Runner.Lane(), banner: look.NewBanner()}
	r.Content = look.Above(r.banner.Container, below)
	r.Refresh()
	return r
}

// IsShown reports whether there is a save to put back.
func (r *Reminder) IsShown() bool { return len(r.tries) > 0 }

// Refresh looks again, since the command line or a restore may have begun or ended a try.
func (r *Reminder) Refresh() {
	list := func(ctx context.Context) ([]*swap.Try, error) { return swap.List(ctx, r.workspace.Home) }
	work.Queue(r.lane, "", list, func(tries []*swap.Try, err error) {
		r.tries = tries
		m := r.message(err)
		if m.Title != r.banner.Message.Title || m.Text != r.banner.Message.Text {
			r.banner.Set(m)
			look.Arrange(r.Content)
			r.window.Update()
		}
	})
}

func (r *Reminder) message(err error) look.Message {
	if len(r.tries) == 0 && err == nil {
		return look.Message{}
	}
	m := look.Message{Tone: look.Warn, Title: "Your own save is not in the game", Text: r.sentences()}
	if err != nil {
		m.Tone = look.Bad
		m.Text = strings.TrimSpace(m.Text + "\n" + shell.Explain(err))
	}
	if len(r.tries) > 0 {
		m.Actions = []look.Action{look.Primary("Put mine back…", r.AskPutBack)}
	} else {
		m.Title = "It cannot be told whether your own save is in the game"
	}
	return m
}

func (r *Reminder) sentences() string {
	var lines []string
	for _, t := range r.tries {
		lines = append(lines, t.Reminder())
	}
	return strings.Join(lines, "\n")
}

// AskPutBack puts back all the user's saves, if they agree.
func (r *Reminder) AskPutBack() {
	tries := r.tries
	putBack := func(ctx context.Context) (failed error) {
		for _, t := range tries {
			_, err := t.PutBack(ctx)
			failed = errors.Join(failed, err)
		}
		return failed
	}
	text := r.sentences() + "\nClose the game first, or it may write the other save again. " +
		"Whatever it has written meanwhile is backed up."
	look.Ask(r.window.Canvas(), "Put your own save back?", text, look.Primary("Put mine back", func() {
		work.Run(r.lane, "Putting your save back", putBack, func(err error) {
			r.Refresh()
			if r.window.Fail("Your save is not back yet", err) {
				return
			}
			for _, t := range tries {
				for _, save := range t.Saves {
					r.OnPutBack(save)
				}
			}
			r.window.Say("Your save is back, byte for byte. What the game wrote is under File › All backups.")
		})
	}))
}
