package look

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"
)

func TestTextStaysInsideItsWidth(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(Theme(Light))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("iW  яЖ\n"))).Draw(t, "text")
		width := float32(rapid.IntRange(20, 200).Draw(t, "width"))
		if line, used := Body.Fit(text, width); used > width+0.5 || strings.Contains(line, "\n") {
			t.Fatalf("%q is %v wide", line, used)
		}
		lines := Body.Wrap(text, width, 1000)
		for _, line := range lines {
			if Width(Text(line)) > width+0.01 {
				t.Fatalf("line %q is too wide", line)
			}
		}
		letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if letters(strings.Join(lines, "")) != letters(text) {
			t.Fatalf("wrapping lost text: %q", lines)
		}
	})
}

func TestControlCharactersCannotReorderALine(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(Theme(Light))
	if line, _ := Mono.Fit("a\u202eb\x1b\nc", 500); line != "a·b·↵c" {
		t.Errorf("%q", line)
	}
}

func TestFoldingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{
			strings.Repeat("勇", foldColumns-1), "a", "\n", "\r\n", "↩", "\xff",
		}))
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		if folded, ok := Fold(text); ok && Unfold(folded) != text {
			t.Fatalf("%q became %q", text, Unfold(folded))
		}
	})
}

func TestAPathIsCutAtItsStart(t *testing.T) {
	test.NewTempApp(t)
	got, width := Path.Fit("world.regions.12.chests.3.gold", 120)
	if !strings.HasPrefix(got, "…") || !strings.HasSuffix(got, ".3.gold") || width > 120 {
		t.Errorf("%q, %v wide", got, width)
	}
}

func TestAShortTabKeepsItsCrossAmongLongOnes(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(Theme(Light))
	b := NewTabBar(nil)
	b.OnClose = func(int) {}
	for range 9 {
		b.Titles = append(b.Titles, []Span{Text("a-save-with-a-rather-long-name.json")})
	}
	b.Titles = append(b.Titles, []Span{Text("a.json")})
	b.Resize(fyne.NewSize(1024, tabHeight))
	if edges := b.Edges(); !b.hasCross(edges[10]-edges[9]) || edges[10] > 1024.5 {
		t.Error(edges)
	}
}
