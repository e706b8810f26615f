package ui_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"

	"github.com/savewright/savewright/bench"
	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/uitest"
)

var megabytes = flag.Float64("mb", 9, "size of each save in BenchmarkJobs, unwrapped")

// stopwatch reports how long each job takes until all its work is done, and the longest hold of the UI thread in any.
type stopwatch struct {
	*uitest.User
	b        *testing.B
	worst    time.Duration
	worstJob string
}

func (w *stopwatch) time(job string, act func()) {
	held := func(d time.Duration) {
		if d > w.worst {
			w.worst = d
			w.worstJob = job
		}
	}
	w.App.Runner.OnDelivered = held
	start := time.Now()
	act()
	held(time.Since(start))
	w.Settle()
	w.b.ReportMetric(time.Since(start).Seconds(), job+"-s")
}

func (w *stopwatch) tap(job, label string) {
	button := w.Button(label)
	w.time(job, func() { test.Tap(button) })
}

func timeJobs(b *testing.B, name string, jobs func(*stopwatch)) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			w := &stopwatch{User: uitest.New(b), b: b}
			jobs(w)
			b.ReportMetric(w.worst.Seconds()*1000, "worst-ui-ms("+w.worstJob+")")
		}
	})
}

// BenchmarkJobs takes each shape of save through the window. Painting is not included.
func BenchmarkJobs(b *testing.B) {
	size := int(*megabytes * 1e6)
	for _, shape := range bench.Shapes {
		timeJobs(b, shape.Name, func(w *stopwatch) {
			content := shape.Make(size)
			path := w.Write("save", content)
			edited := doc.MustPath(shape.Edit)
			options := store.Options{
				Profile:  w.Write("bench.star", shape.Profile()),
				Password: bench.PasswordFor([]byte(content[:4])),
			}
			w.time("preview", func() { w.App.OpenWith(path, options) })
			t := w.App.FrontSave()
			w.time("reveal", func() { t.Host().Reveal(edited) })
			search := uitest.All[*look.Entry](w.User)[0]
			w.time("search", func() { search.SetText("1") })
			w.time("edit", func() { t.Host().Apply(editor.Set(edited, doc.Int(-1)), nil) })
			w.tap("prepare", "Migrate and save…")
			w.tap("write", "Migrate and save")
			w.Picked <- w.Write("other", content)
			w.time("compare", w.MenuItem("Compare with a file…").Action)
			w.time("report", w.MenuItem("Report for a ticket…").Action)
		})
	}
	timeJobs(b, "repair", func(w *stopwatch) {
		whole := bench.Shapes[0].Make(size)
		path := w.Write("cut", whole[:len(whole)-20])
		w.time("offers", func() { w.App.OpenWith(path, store.Options{}) })
	})
	timeJobs(b, "folder", func(w *stopwatch) {
		save := w.Sample("oldest")
		for i := range size / 10_000 {
			w.Write(filepath.Join("saves", fmt.Sprint(i, ".save")), save)
		}
		w.time("table", func() { w.App.OpenWith(filepath.Join(w.Folder, "saves"), store.Options{}) })
	})
}
