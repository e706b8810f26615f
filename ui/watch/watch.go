// Package watch is the pane that keeps each of a game's writes as a round, charts a number over the rounds, and
// narrows down where one lives.
package watch

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/editor/rounds"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/work"
)

// Name is the pane's title.
const Name pane.Name = "Watch"

// Pane is the Watch pane.
type Pane struct {
	host    *pane.Host
	started func()

	recorder  *rounds.Recorder   // nil until the first start
	path      string             // that it records
	stop      context.CancelFunc // nil while it is not watching
	trouble   error              // why the last write is no round
	capturing *work.Lane
	due       bool // the game wrote during a capture

	box           *fyne.Container
	intro, screen fyne.CanvasObject
	strip         *fyne.Container
	status        *look.Label
	toggle        *look.Button
	browser       *browser // nil until the first start, as most saves are never watched
	narrower      *narrower
}

// New returns the pane. started is called whenever a watch begins.
func New(host *pane.Host, started func()) *Pane {
	p := &Pane{host: host, started: started, capturing: host.Runner.Lane()}
	p.intro = look.Empty("Watch the game as you play",
		"Each time the game saves, that is kept as a round, and this tab follows. You see what changed, can chart "+
			"any number, and can find where a value lives. The save is only read.",
		look.Primary("Start watching", p.Start))
	p.box = container.NewStack(p.intro)
	return p
}

func (p *Pane) build() {
	p.browser = newBrowser(p.host)
	p.narrower = newNarrower(p.host, p.browser.chartValue)
	p.status = look.Line()
	p.toggle = look.NewButton("", nil, p.Toggle)
	p.strip = look.Lead(4, p.status,
		look.Tool("Save as snapshots…", nil, p.askSnapshotFolder), look.Tool("New run", nil, p.askNewRun), p.toggle)
	below := look.Split(false, new(0.5), p.narrower.list, p.browser.chart.Content)
	lower := look.Above(p.narrower.strip, below)
	p.screen = look.Above(look.Strip(p.strip), look.Split(true, new(0.55), p.browser.content, lower))
}

// Content is for pane.Pane.
func (p *Pane) Content() fyne.CanvasObject { return p.box }

// Update has nothing to do, since rounds come from the disk and not from the tab.
func (p *Pane) Update() {}

// Focus is for pane.Pane.
func (p *Pane) Focus() {
	if p.recorder != nil {
		look.Focus(p.browser.list)
	}
}

// Badge shows that a watch is on, and how far it has come.
func (p *Pane) Badge() []look.Span {
	switch {
	case !p.IsOn():
		return nil
	case p.trouble != nil:
		return []look.Span{look.Sign(look.Warn)}
	}
	return []look.Span{look.Strong(fmt.Sprint("round ", max(p.browser.latest, 1))).In(look.Good)}
}

// IsOn reports whether the game's writes are being kept.
func (p *Pane) IsOn() bool { return p.stop != nil }

// Toggle starts or stops the watch.
func (p *Pane) Toggle() {
	if p.IsOn() {
		p.Stop()
	} else {
		p.Start()
	}
}

// Start begins to watch, or goes on after a Stop.
func (p *Pane) Start() {
	view := p.host.View
	if view.IsBackup() {
		p.host.Say("A backup never changes. Open the save itself to watch it.")
		return
	}
	if p.recorder == nil || p.path != view.Path {
		recorder, err := rounds.NewRecorder(view, rounds.DefaultLimits)
		if p.host.Fail("The save cannot be watched", err) {
			return
		}
		p.use(recorder)
		p.path = view.Path
	}
	watching, stop := context.WithCancel(context.Background())
	p.stop = stop
	recorder := p.recorder
	wrote := func() { p.host.Runner.Post(func() { p.capture(watching) }) }
	begin := func(context.Context) error { return recorder.Watch(watching, wrote) }
	work.Run(p.host.Runner.Lane(), "", begin, func(err error) {
		if p.host.Fail("The save cannot be watched", err) {
			p.Stop()
		}
		p.capture(watching)
	})
	look.Swap(p.box, p.screen)
	p.render()
	p.started()
}

// use takes another recorder, or none, and deletes the rounds of the last.
func (p *Pane) use(recorder *rounds.Recorder) {
	if p.browser == nil {
		p.build()
	}
	p.capturing.Stop()
	if old := p.recorder; old != nil {
		work.Run(p.host.Runner.Lane(), "", func(context.Context) error {
			old.Close()
			return nil
		}, func(error) {})
	}
	p.recorder = recorder
	p.trouble = nil
	p.browser.use(recorder)
	p.narrower.use(recorder)
}

// Stop ends the watch, and keeps its rounds.
func (p *Pane) Stop() {
	if p.IsOn() {
		p.stop()
		p.stop = nil
		p.render()
	}
}

// Close is for pane.Pane.
func (p *Pane) Close() {
	p.Stop()
	if p.recorder != nil {
		p.use(nil)
	}
}

// capture keeps the save as a round. However often the game writes meanwhile, only one more capture waits.
func (p *Pane) capture(watching context.Context) {
	if watching.Err() != nil {
		return
	}
	p.due = p.capturing.Busy()
	if p.due {
		return
	}
	work.Start(p.capturing, "Keeping the round", p.recorder.Capture, func(round *rounds.Round, err error) {
		p.trouble = err
		if round != nil {
			p.browser.showRounds()
			p.narrower.roundsChanged()
		}
		p.render()
		if p.due {
			p.capture(watching)
		}
	})
}

func (p *Pane) render() {
	p.toggle.SetText("Stop")
	switch {
	case !p.IsOn():
		p.toggle.SetText("Go on watching")
		p.status.Set(look.Strong("Stopped."), look.Faint("The rounds are kept until this tab is closed."))
	case errors.Is(p.trouble, rounds.ErrUnfinished):
		p.status.Set(look.Sign(look.Warn), look.Text(look.Sentence(p.trouble.Error())))
	case p.trouble != nil:
		p.status.Set(look.Sign(look.Bad), look.Text("The last write was not kept. "+shell.Explain(p.trouble)))
	case p.browser.oldest > 1:
		dropped := fmt.Sprintf("Rounds before %d were dropped to make room.", p.browser.oldest)
		p.status.Set(look.Strong("Watching."), look.Faint(dropped))
	default:
		p.status.Set(look.Strong("Watching."), look.Faint("Play, and save in the game."))
	}
	look.Arrange(p.strip)
	p.host.Refresh()
}

func (p *Pane) askNewRun() {
	const text = "The rounds so far are dropped, unless you have saved them as snapshots. The save is not touched."
	look.Ask(p.host.Canvas(), "Start again from round 1?", text, look.Primary("Start a new run", func() {
		p.Stop()
		p.path = ""
		p.Start()
	}))
}

func (p *Pane) askSnapshotFolder() {
	p.host.PickDestination("Name a new folder for this run", p.host.View.Sibling("-run", ".rounds"), p.saveSnapshots)
}

func (p *Pane) saveSnapshots(folder string) {
	recorder := p.recorder
	save := func(ctx context.Context) (int, error) { return recorder.SaveSnapshots(ctx, folder) }
	work.Start(p.host.Runner.Lane(), "Saving the rounds", save, func(count int, err error) {
		if p.host.Fail("The rounds were not saved", err) {
			return
		}
		look.Tell(p.host.Canvas(), "Saved "+look.Count(count, "round"), "They are in "+folder+
			". Save a second run in the same way, and choose Tools › Find where two runs diverge.")
	})
}
