package editor

import (
	"testing"

	"github.com/savewright/savewright/model/doc"
)

func TestATargetIsTitledByWhatItReaches(t *testing.T) {
	b := newBench(t)
	for path, titles := range map[string]map[string]string{
		b.sample("oldest"):                  {"99": "current", "2": "generation 2 or below"},
		"../testdata/beasty/player-v1.save": {"99": "generation 2", "1": "generation 1"},
	} {
		s := b.open(path)
		for name, want := range titles {
			if b.must(s.SetTarget(t.Context(), name)); s.View().Target.Title != want {
				t.Errorf("%s to %s: %q, want %q", path, name, s.View().Target.Title, want)
			}
		}
	}
}

func TestThePreviewIsSealedAsTheWriteIs(t *testing.T) {
	b := newBench(t)
	for _, path := range []string{"../testdata/bullet-hero/level-g0-mixed", "../testdata/beasty/player-v1.save"} {
		v := b.open(path).View()
		preview, err := v.Preview(t.Context(), nil)
		b.must(err)
		pending, err := v.Prepare(t.Context(), WriteOptions{Migrate: true})
		b.must(err)
		sealed, _, err := v.state.store.seal(preview.unsealed)
		b.must(err)
		if want := sealed.Text(); want == preview.unsealed.Text() || preview.After.Text() != want || pending.After.Text() != want {
			t.Errorf("%s: the preview is\n%s\nwant\n%s", path, preview.After.Text(), want)
		}
	}
}

func TestASealThatFailsLeavesTheStepsInView(t *testing.T) {
	b := newBench(t)
	s := b.open("../testdata/bullet-hero/level-g0-mixed")
	b.set(s, "stray", "1")
	preview, err := s.View().Preview(t.Context(), nil)
	if err != nil || preview.Err != nil || len(preview.Steps) == 0 {
		t.Fatalf("%v, %+v", err, preview)
	}
	if _, err := s.View().Prepare(t.Context(), WriteOptions{Migrate: true}); Classify(err) != FailedToWrite {
		t.Errorf("the write gives %v", err)
	}
}

func TestAnEasySaveIntHas32Bits(t *testing.T) {
	b := newBench(t)
	v := b.open(b.file("slot.es3", `{"gold": {"__type": "int", "value": 1}, "seed": {"__type": "long", "value": 1}}`)).View()
	for _, c := range []struct {
		path     string
		value    int64
		cautions int
	}{{"gold.value", 1<<31 - 1, 0}, {"gold.value", 1 << 31, 1}, {"gold.value", -1 << 31, 0}, {"gold.value", -1<<31 - 1, 1}, {"seed.value", 1 << 31, 0}} {
		if got := v.Cautions(t.Context(), doc.MustPath(c.path), doc.Int(c.value)); len(got) != c.cautions {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
