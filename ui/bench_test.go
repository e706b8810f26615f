package ui

import (
	"fmt"
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/tree"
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
	u := newUser(b)
	open := func(int) { u.app.OpenWith(path, store.Options{Profile: "../bench/colony.star"}) }
	runner := u.app.Runner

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
				u.settle()
				runner.OnDelivered = held
				b.StartTimer()
				start := time.Now()
				act(i)
				held(time.Since(start))
				if !runner.Await(time.Minute, shown) {
					b.Fatal(u.screen())
				}
				b.StopTimer()
				u.settle()
				runner.OnDelivered = nil
				b.StartTimer()
			}
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "ui-ms/op")
			b.ReportMetric(worst.Seconds()*1000, "worst-ui-ms")
		})
	}
	nothing := func(int) {}
	closeTab := func(int) { u.app.Close(u.app.Current()) }
	rowsOf := func(id paneID, list func(*saveTab) *tree.View) func() bool {
		return func() bool {
			t := u.app.current()
			if t != nil && t.pane() != t.panes[id] {
				t.showPane(id)
			}
			return t != nil && list(t).Len() > 0
		}
	}
	measure("first rows", closeTab, open, rowsOf(dataPaneID, func(t *saveTab) *tree.View { return t.data.tree }))
	measure("preview", closeTab, open, rowsOf(migrationPaneID, func(t *saveTab) *tree.View {
		return t.migration.diff.Tree
	}))

	if u.app.current() == nil {
		open(0)
		u.settle()
	}
	t := u.app.current()
	steps := t.sidebar.path
	diff := t.migration.diff.Tree
	rows := t.data.tree
	for row := range steps.Len() {
		steps.Select(row)
		u.settle()
	}
	measure("computed step", nothing, func(i int) { steps.Select(i % steps.Len()) }, func() bool {
		return diff.Len() > 0
	})

	t.showPane(dataPaneID)
	entity := func(i int) doc.Path { return doc.MustPath(fmt.Sprintf("entities.%d.hp", i*7%100)) }
	reveal := func(i int) { t.reveal(entity(i)) }
	measure("expand", func(i int) {
		rows.CollapseAll()
		rows.Reveal(tree.To(doc.MustPath("entities")))
		u.settle()
		u.keys(fyne.KeyRight)
		rows.Select(rows.SelectedRow() + 1 + i)
	}, func(int) { rows.Toggle() }, rows.SelectedIsOpen)
	measure("scroll", reveal, func(int) { rows.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) }, func() bool {
		return true
	})
	applied := func() bool { return !t.changing.Busy() && !rows.Loading() }
	set := func(i int) { t.apply(editor.Set(entity(i), doc.Int(time.Now().UnixNano())), nil) }
	measure("edit", reveal, set, applied)
	measure("undo", set, func(int) { t.undo() }, applied)
	search := t.data.search
	measure("search", func(int) { search.entry.SetText("") }, func(int) { search.entry.SetText("torch") }, func() bool {
		return !search.lane.Busy()
	})
}
