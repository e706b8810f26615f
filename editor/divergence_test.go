package editor

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func (b bench) timeline(options TimelineOptions) *Timeline {
	b.Helper()
	t, err := b.Timeline(b.Context(), filepath.Join(b.folder, "a"), filepath.Join(b.folder, "b"), options)
	b.must(err)
	return t
}

func TestTheFirstDivergenceIsInNaturalAndFileOrder(t *testing.T) {
	b := newBench(t)
	b.file("a/day-2.json", `{"z": 1.5, "crew": [1]}`)
	b.file("b/DAY-2.JSON", "\uFEFF{\"crew\": [1],\r\n\"z\": 1.50}")
	b.file("a/day-9.json", `{"same": 0, "z": {"cash": 5}, "crew": [1, 2, 3, 4, 5], "log": [1, 2, 3]}`)
	b.file("b/day-9.json", `{"same": 0, "z": {"cash": "4"}, "crew": [1], "log": [1, 2, 3, 4]}`)
	b.file("a/day-10.json", `{"a": 1}`)
	b.file("b/day-10.json", `{}`)
	b.file("a/day-11.json", `{}`)
	b.file("b/day-1.json", `{}`)
	b.file("b/readme.txt", "Reloaded on day 8")
	line := b.timeline(TimelineOptions{})
	first := line.FirstDivergence()
	if first.Name != "day-9.json" || *first.First != (Difference{"z.cash", "5", `"4"`}) || line.Doubt() != "" {
		t.Errorf("first: %s %+v", first.Name, first.First)
	}
	if !slices.Equal(first.Keys, []string{"z", "crew", "log"}) || !slices.Equal(first.Resized, []Resized{{"crew", 5, 1}}) || first.Counts.Removed != 4 {
		t.Errorf("%+v", first)
	}
	if !slices.Equal(line.OnlyA, []string{"day-11.json"}) || !slices.Equal(line.OnlyB, []string{"day-1.json"}) || len(line.Snapshots) != 3 {
		t.Errorf("unpaired: %v %v", line.OnlyA, line.OnlyB)
	}
	ignore := CompareOptions{Ignore: []doc.Path{doc.MustPath("z"), doc.MustPath("crew"), doc.MustPath("log")}}
	if first = b.timeline(TimelineOptions{CompareOptions: ignore}).FirstDivergence(); first.Name != "day-10.json" || *first.First != (Difference{"a", "1", ""}) {
		t.Errorf("with paths ignored: %s %+v", first.Name, first.First)
	}
	b.file("a/day-2.json", `{"z": 1.5, "cr`)
	if line = b.timeline(TimelineOptions{}); line.Doubt() != "day-2.json" || line.FirstDivergence().Name != "day-9.json" {
		t.Errorf("a damaged snapshot gives the doubt %q", line.Doubt())
	}
}

func TestRunsWithNoNameInCommonAreNotCalledTheSame(t *testing.T) {
	b := newBench(t)
	a, other := b.file("a/1.json", "{}"), b.file("b/2.json", "{}")
	if _, err := b.Timeline(t.Context(), filepath.Dir(a), filepath.Dir(other), TimelineOptions{}); Classify(err) != FailedUsage {
		t.Error(err)
	}
}

func TestTheReloadedCampaignLosesItsStaff(t *testing.T) {
	const runs = "../../shared/saves/scaling-laws/run-"
	if !disk.Exists(runs + "a") {
		t.Skip("../shared is absent")
	}
	b := newBench(t)
	line, err := b.Timeline(t.Context(), runs+"a", runs+"b", TimelineOptions{})
	b.must(err)
	if first := line.FirstDivergence(); first.Name != "day-0300.json" || first.First.Path != "cashUsd" || first.Resized[0] != (Resized{"staff", 5, 1}) {
		t.Errorf("%+v at %+v", first, first.First)
	}
}
