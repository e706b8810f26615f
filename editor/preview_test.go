package editor_test

import (
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/model/doc"
)

func TestATargetIsTitledByWhatItReaches(t *testing.T) {
	b := editortest.NewDesk(t)
	for path, titles := range map[string]map[string]string{
		b.Sample("oldest"):                  {"99": "current", "2": "generation 2 or below"},
		"../testdata/beasty/player-v1.save": {"99": "generation 2", "1": "generation 1"},
	} {
		s := b.MustOpen(path)
		for name, want := range titles {
			b.Must(s.SetTarget(t.Context(), name))
			if s.View().Target.Title != want {
				t.Errorf("%s to %s: %q, want %q", path, name, s.View().Target.Title, want)
			}
		}
	}
}

func TestThePreviewIsSealedAsTheWriteIs(t *testing.T) {
	b := editortest.NewDesk(t)
	for _, path := range []string{"../testdata/bullet-hero/level-g0-mixed", "../testdata/beasty/player-v1.save"} {
		v := b.MustOpen(path).View()
		preview, err := v.Preview(t.Context(), nil)
		b.Must(err)
		pending, err := v.Prepare(t.Context(), editor.WriteOptions{Migrate: true})
		b.Must(err)
		sealed, _, err := v.Store().Seal(preview.Unsealed)
		b.Must(err)
		want := sealed.Text()
		if want == preview.Unsealed.Text() || preview.After.Text() != want || pending.After.Text() != want {
			t.Errorf("%s: the preview is\n%s\nwant\n%s", path, preview.After.Text(), want)
		}
	}
}

func TestASealThatFailsLeavesTheStepsInView(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen("../testdata/bullet-hero/level-g0-mixed")
	b.Set(s, "stray", "1")
	preview, err := s.View().Preview(t.Context(), nil)
	if err != nil || preview.Err != nil || len(preview.Steps) == 0 {
		t.Fatalf("%v, %+v", err, preview)
	}
	if _, err := s.View().Prepare(
		t.Context(), editor.WriteOptions{Migrate: true},
	); failure.Classify(err) != failure.ToWrite {
		t.Errorf("the write gives %v", err)
	}
}

func TestAnEasySaveIntHas32Bits(t *testing.T) {
	b := editortest.NewDesk(t)
	v := b.MustOpen(b.File(
		"slot.es3", `{"gold": {"__type": "int", "value": 1}, "seed": {"__type": "long", "value": 1}}`,
	)).View()
	for _, c := range []struct {
		path     string
		value    int64
		cautions int
	}{
		{"gold.value", 1<<31 - 1, 0},
		{"gold.value", 1 << 31, 1},
		{"gold.value", -1 << 31, 0},
		{"gold.value", -1<<31 - 1, 1},
		{"seed.value", 1 << 31, 0},
	} {
		if got := v.Cautions(t.Context(), doc.MustPath(c.path), doc.Int(c.value)); len(got) != c.cautions {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
