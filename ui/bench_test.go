package ui_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/pane"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/uitest"
)

// BenchmarkWindow works on the Colony save named by SAVEWRIGHT_BENCH_SAVE, which bench/generate.py writes.
//
// ns/op is the time until the result is on screen. ui-ms/op is the UI thread's share of it, and worst-ui-ms the
// longest that it was held at once. Neither includes painting.
func BenchmarkWindow(b *testing.B) {
	path := os.Getenv("SAVEWRIGHT_BENCH_SAVE")
	if path == "" {
		b.Skip("set SAVEWRIGHT_BENCH_SAVE")
	}
	u := uitest.New(b)
	open := func(int) { u.App.OpenWith(path, store.Options{Profile: "../bench/colony.star"}) }
	runner := u.App.Runner

	measure := func(name string, prepare, act func(i int), shown func() bool) {
		b.Run(name, func(b *testing.B) {
			var total, worst time.Duration
			held := func(d time.Duration) {
				total = total + d
				worst = max(worst, d)
			}
			for i := 0; b.Loop(); i++ {
				b.StopTimer()
				prepare(i)
				u.Settle()
				runner.OnDelivered = held
				b.StartTimer()
				start := time.Now()
				act(i)
				held(time.Since(start))
				if !runner.Await(time.Minute, shown) {
					b.Fatal(u.Screen())
				}
				b.StopTimer()
				u.Settle()
				runner.OnDelivered = nil
				b.StartTimer()
			}
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ui-ms/op")
			b.ReportMetric(worst.Seconds()*1000, "worst-ui-ms")
		})
	}
	nothing := func(int) {}
	closeTab := func(int) { u.App.Close(u.App.Current()) }
	rowsOf := func(name pane.Name) func() bool {
		return func() bool {
			t := u.App.FrontSave()
			if t != nil && t.PaneInView() != name {
				t.ShowPane(name)
			}
			return t != nil && t.Rows() != nil && t.Rows().Len() > 0
		}
	}
	measure("first rows", closeTab, open, rowsOf(pane.Data))
	measure("preview", closeTab, open, rowsOf(pane.Migration))

	if u.App.FrontSave() == nil {
		open(0)
		u.Settle()
	}
	t := u.App.FrontSave()
	host := t.Host()
	t.ShowPane(pane.Migration)
	u.Settle()
	steps := uitest.All[*tree.View](u)[2] // beneath the envelope and the domains
	diff := t.Rows()
	for row := range steps.Len() {
		steps.Select(row)
		u.Settle()
	}
	measure("computed step", nothing, func(i int) { steps.Select(i % steps.Len()) }, func() bool {
		return diff.Len() > 0
	})

	t.ShowPane(pane.Data)
	rows := t.Rows()
	entity := func(i int) doc.Path { return doc.MustPath(fmt.Sprintf("entities.%d.hp", i*7%100)) }
	reveal := func(i int) { host.Reveal(entity(i)) }
	measure("expand", func(i int) {
		rows.CollapseAll()
		rows.Reveal(tree.To(doc.MustPath("entities")))
		u.Settle()
		u.Keys(fyne.KeyRight)
		rows.Select(rows.SelectedRow() + 1 + i)
	}, func(int) { rows.Toggle() }, rows.SelectedIsOpen)
	measure("scroll", reveal, func(int) { rows.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) }, func() bool {
		return true
	})
	applied := func() bool { return !host.Changing.Busy() && !rows.Loading() }
	set := func(i int) { host.Apply(editor.Set(entity(i), doc.Int(time.Now().UnixNano())), nil) }
	measure("edit", reveal, set, applied)
	measure("undo", set, func(int) { t.Undo() }, applied)
	search := uitest.All[*look.Entry](u)[0]
	lists := len(uitest.All[*tree.View](u))
	measure("search", func(int) { search.SetText("") }, func(int) { search.SetText("torch") }, func() bool {
		return len(uitest.All[*tree.View](u)) > lists // the hits are listed
	})
}
