package shell

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/work"
)

const (
	meterWidth = 140
	noticeTime = 6 * time.Second
)

// statusBar shows the tab's summary, and the job in progress with its Cancel button.
type statusBar struct {
	runner          *work.Runner
	box, job, row   *fyne.Container
	text, label     *look.Label
	meter           *fyne.Container
	done            *look.Fill
	summary, notice string
	noticeTimer     *time.Timer
}

func newStatusBar(runner *work.Runner) *statusBar {
	b := &statusBar{runner: runner, text: look.Line(), label: look.Rigid(), done: look.NewFill(look.Accent.Color)}
	b.meter = look.Sized(meterWidth, 6, look.On(look.Border, container.NewWithoutLayout(b.done)))
	b.job = look.Row(10, b.label, b.meter, look.Tool("Cancel", nil, b.cancel))
	b.job.Hide()
	b.row = look.Lead(10, b.text, b.job)
	b.box = look.Sized(0, 30, look.Pad(10, 0, b.row))
	runner.OnStatus = b.showJob
	return b
}

func (b *statusBar) cancel() {
	if status, busy := b.runner.Status(); busy {
		status.Cancel()
		b.showJob()
	}
}

func (b *statusBar) showJob() {
	status, busy := b.runner.Status()
	label, _ := look.Body.Fit(status.Label, 360)
	b.label.Set(look.Text(label + "…").In(look.Accent))
	b.done.Resize(fyne.NewSize(meterWidth*float32(status.Fraction), 6))
	look.Show(b.meter, status.Fraction > 0)
	look.Show(b.job, busy)
	look.Arrange(b.row)
	look.Arrange(b.job)
}

func (b *statusBar) show(summary string) {
	b.summary = summary
	if b.notice != "" {
		b.text.Set(look.Strong(b.notice))
	} else {
		b.text.Set(look.Faint(summary))
	}
}

func (b *statusBar) say(notice string) {
	if b.noticeTimer != nil {
		b.noticeTimer.Stop()
	}
	b.notice = notice
	b.show(b.summary)
	b.noticeTimer = time.AfterFunc(noticeTime, func() {
		b.runner.Post(func() {
			b.notice = ""
			b.show(b.summary)
		})
	})
}

// Progress returns a function that shows in the status bar how far the job of ctx has got.
func Progress(ctx context.Context, verb string) func(done, total int) {
	return func(done, total int) {
		label := fmt.Sprintf("%s %s of %s", verb, look.Number(done), look.Number(total))
		work.Report(ctx, label, float64(done)/float64(total))
	}
}
