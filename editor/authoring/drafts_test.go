package authoring

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
)

func testFile(t *testing.T, path string) *TestResult {
	t.Helper()
	p, err := migrate.LoadFile(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	result, err := TestProfile(t.Context(), p, "")
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestADraftFailsItsTestUntilItsReasonsAreWritten(t *testing.T) {
	b := editortest.NewDesk(t)
	older := b.MustOpen(b.File("a.json", `{"version":1,"warpFuel":73,"junk":"x"}`)).View()
	newer := b.MustOpen(b.File("b.json", `{"version":2,"warpFuel":73}`)).View()
	p := installs(b)(DraftStep(t.Context(), b.Workspace, older, newer, Request{Game: "Moon"}))
	result := testFile(t, p.Path)
	if len(result.Failures) != 1 || result.Failures[0].Kind != FailedUnfinished || len(result.Remarks) != 1 {
		t.Fatalf("as drafted: %+v", result)
	}
	b.Must(os.WriteFile(p.Path, []byte(strings.ReplaceAll(b.Content(p.Path), `why = "TODO: `, `why = "`)), 0o600))
	result = testFile(t, p.Path)
	if len(result.Failures) != 0 || len(result.Remarks) != 1 {
		t.Fatalf("with its reasons: %+v", result)
	}
	expected := filepath.Join(filepath.Dir(p.Path), p.Fixture.Expected)
	b.Must(os.WriteFile(expected, []byte(`{"version":2,"warpFuel":74}`), 0o600))
	result = testFile(t, p.Path)
	if len(result.Remarks) != 0 {
		t.Fatalf("with another expected file: %+v", result)
	}
}

func TestLaterDraftsGoToTheProfileThatTheSavesResemble(t *testing.T) {
	b := editortest.NewDesk(t)
	draft := func(from int, a Request) *Proposal {
		const save = `{"version":"1.%d","gold":1,"hero":"a","k%[1]d":7%[1]d}`
		older := b.MustOpen(b.File("old.json", fmt.Sprintf(save, from))).View()
		newer := b.MustOpen(b.File("new.json", fmt.Sprintf(save, from+1))).View()
		return installs(b)(DraftStep(t.Context(), b.Workspace, older, newer, a))
	}
	first := draft(1, Request{Game: "V"})
	if second := draft(3, Request{}); second.Path != first.Path {
		t.Fatalf("it went to %s", second.Path)
	}
	if result := testFile(t, first.Path); len(result.Failures) != 1 || result.Failures[0].Kind != FailedGap {
		t.Errorf("got %+v", result)
	}
	draft(2, Request{})
	if result := testFile(t, first.Path); len(result.Failures) != 0 {
		t.Errorf("with the gap filled: %+v", result)
	}
}

func TestAGivenVersionFieldHoldsWhenAProfileClaimsTheSave(t *testing.T) {
	b := editortest.NewDesk(t)
	const save = `{"version":25,"mod":%d,"antimatter":"1","dimensionBoosts":0,"hyperFuel":1}`
	older := b.MustOpen(b.File("a.json", fmt.Sprintf(save, 1))).View()
	newer := b.MustOpen(b.File("b.json", fmt.Sprintf(save, 2))).View()
	p, err := DraftStep(t.Context(), b.Workspace, older, newer, Request{Game: "Mod", Version: doc.MustPath("mod")})
	if err != nil || older.Profile == nil || p.Name != "mod" || len(p.Steps) != 1 || p.Steps[0].To != "2" {
		t.Fatalf("got %+v, %v", p, err)
	}

	bare := b.File("bare/bare.star", `profile(name = "bare", recognise = lambda f: f.has("bare"))`)
	installs(b)(ImportProfile(t.Context(), b.Workspace, bare))
	older = b.MustOpen(b.File("c.json", `{"bare":1,"n":4}`)).View()
	newer = b.MustOpen(b.File("d.json", `{"bare":1,"n":5}`)).View()
	p, err = DraftStep(t.Context(), b.Workspace, older, newer, Request{Version: doc.MustPath("n")})
	if err != nil || p.Name != "bare" || len(p.Steps) != 1 {
		t.Fatalf("with no domain: got %+v, %v", p, err)
	}
}

func TestFixturesMayIgnoreTolerateAndMatch(t *testing.T) {
	const profile = `
def up(s):
    s.assume("seed", 7, why = "w")
    s.set("n", math.log(1000) / math.log(10))
    s.set("huge", big("1e400") / 3)
profile(name = "game", fixtures = [fixture("old.json", "new.json", %s)])
domain("S", "v", steps = [below(5, up), below(9, lambda s: None)])`
	const notes = `notes = ["reconstructed *"]`
	for arguments, want := range map[string]string{
		notes + `, ignore = ["seed"], tolerance = 1e-9`:           "[]",
		notes + `, tolerance = 1e-9`:                              "seed: The result has 7",
		notes + `, ignore = ["seed", "n"]`:                        "huge: The result has",
		notes + `, ignore = ["seed"], tolerance = 1e-13`:          "huge: The result has",
		notes + `, ignore = ["*"], to = "5"`:                      "untested · S <9 → 9",
		`notes = ["lost *"], ignore = ["seed"], tolerance = 1e-9`: `expects the note "lost *"`,
	} {
		b := editortest.NewDesk(t)
		b.File("old.json", `{"v":2}`)
		b.File("new.json", `{"v":9,"seed":123,"n":3,"huge":"3.3333333333e+399"}`)
		result := testFile(t, b.File("game.star", fmt.Sprintf(profile, arguments)))
		if got := fmt.Sprint(result.Failures); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", arguments, got, want)
		}
	}
}
