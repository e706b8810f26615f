package authoring

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

const (
	moonBefore = `{"meta":{"version":1},"pilot":"Ada","fuel":730,"ship":"Kite","sector":4,"seed":99,"cargo":[{"id":1,` +
		`"qty":12},{"id":2,"qty":57}]}`
	moonAfter = `{"meta":{"version":2},"pilot":"Ada","tank":{"fuel":730},"ship":"Kite","sector":5,"seed":99,` +
		`"cargo":[{"id":1,"count":12},{"id":2,"count":57}]}`
)

func gzipped(b editortest.Desk, name, content string) *editor.Save {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	b.Must(errors.Join(err, w.Close()))
	return b.MustOpen(b.File(name, packed.String()))
}

// installs returns a function that installs the result of a proposing call.
func installs(b editortest.Desk) func(*Proposal, error) *Proposal {
	return func(p *Proposal, err error) *Proposal {
		b.Helper()
		b.Must(err)
		_, err = Install(b.Context(), b.Workspace, p, false)
		b.Must(err)
		return p
	}
}

func passesItsTest(b editortest.Desk, name string) {
	b.Helper()
	profile, err := b.Profile(b.Context(), name)
	b.Must(err)
	trial, err := TestProfile(b.Context(), profile, "")
	b.Must(err)
	if len(trial.Failures) > 0 {
		b.Errorf("%s: %v", name, trial.Failures)
	}
}

func TestAVersionIsGuessedAndSaysSo(t *testing.T) {
	b := editortest.NewDesk(t)
	fields := b.MustOpen(b.File("a.json", moonBefore)).View().Envelope
	if len(fields) != 1 || fields[0].Value != "1" || fields[0].Note != "a guess, from meta.version" {
		t.Errorf("%+v", fields)
	}
	fields = b.MustOpen(b.File("b.json", `{"gold": 1}`)).View().Envelope
	if fields != nil {
		t.Errorf("%+v", fields)
	}
}

func TestFromANewGameToItsFirstMigration(t *testing.T) {
	b := editortest.NewDesk(t)
	older := gzipped(b, "Moon Run/saves/a.sav", moonBefore)
	p := installs(b)(NewProfile(t.Context(), b.Workspace, Request{}, older.View()))
	older = b.MustOpen(older.View().Path)
	if p.Name != "moon-run" || older.View().Status != editor.StatusNoSteps {
		t.Fatalf("%s: %s", p.Name, older.View().Status)
	}
	if _, err := NewProfile(
		t.Context(), b.Workspace, Request{Game: "Moon Run"}, older.View(),
	); failure.Classify(err) != failure.Usage {
		t.Errorf("a name that is taken: %v", err)
	}
	mine := "# my own words\r\n" + b.Content(p.Path)
	b.Must(os.WriteFile(p.Path, []byte(mine), 0o644))
	installs(b)(DraftStep(t.Context(), b.Workspace, older.View(), gzipped(b, "b.sav", moonAfter).View(), Request{}))
	backups, _ := b.Home.Backups(p.Path)
	if !strings.HasPrefix(b.Content(p.Path), "# my own words") || len(backups) != 1 ||
		b.Content(backups[0].File) != mine {
		t.Errorf("the user's text was not kept: %d backups", len(backups))
	}
	passesItsTest(b, "moon-run")
	another := gzipped(b, "c.sav", strings.NewReplacer("730", "5", "57", "8").Replace(moonBefore))
	_, err := b.Write(another, editor.WriteOptions{Migrate: true})
	b.Must(err)
	b.WantValue(another, "tank.fuel", "5")
	b.WantValue(another, "cargo.1.count", "8")
	b.WantValue(another, "sector", "4")
}

func TestAProfileKeepsKnowingItsGameThroughSweepingUpdates(t *testing.T) {
	b := editortest.NewDesk(t)
	paths := []string{
		b.File("moon/1.json", `{"version": 1, "hp": 731, "mp": 52, "nick": "Ada"}`),
		b.File("moon/2.json", `{"version": 2, "life": 731, "mana": 52, "nick": "Ada"}`),
		b.File("moon/3.json", `{"version": 3, "hero": {"life": 731, "mana": 52, "nick": "Ada"}}`),
	}
	installs(b)(NewProfile(t.Context(), b.Workspace, Request{}, b.MustOpen(paths[0]).View()))
	for i := range 2 {
		installs(b)(DraftStep(
			t.Context(), b.Workspace, b.MustOpen(paths[i]).View(), b.MustOpen(paths[i+1]).View(), Request{},
		))
	}
	passesItsTest(b, "moon")
	folder, err := batch.Run(t.Context(), b.Workspace, []string{b.Folder}, batch.Job{})
	b.Must(err)
	if got := folder.Summary(); got != "3 saves: 2 old, 1 current" {
		t.Errorf("the new profile finds %s", got)
	}
}

func TestADraftOfOneGenerationWritesNothing(t *testing.T) {
	b := editortest.NewDesk(t)
	p := installs(b)(DraftStep(
		t.Context(),
		b.Workspace,
		b.MustOpen(b.File("a.save", editortest.OldQuest(1))).View(),
		b.MustOpen(b.File("b.save", editortest.OldQuest(2))).View(),
		Request{},
	))
	if !p.Empty() || disk.Exists(b.Home.ProfilesDir()) {
		t.Errorf("%v", p.Files())
	}
}

func TestEditsBecomeAFixOrAStepInACopyOfTheBuiltInProfile(t *testing.T) {
	b := editortest.NewDesk(t)
	s := b.MustOpen(b.Sample("oldest"))
	if _, err := FixFromEdits(t.Context(), b.Workspace, s.View(), Request{}); failure.Classify(err) != failure.Usage {
		t.Errorf("a fix from an old save: %v", err)
	}
	b.Must(s.Apply(t.Context(), editor.Migrate("Migrate")))
	if s.View().HasEdits() {
		t.Error("a migration is no edit by hand")
	}
	b.Set(s, "wallet.gold", "500")
	if p := installs(b)(FixFromEdits(
		t.Context(), b.Workspace, s.View(), Request{Title: "Refund"},
	)); len(p.Rules) != 1 || p.Extends {
		t.Fatalf("%v", p.Rules)
	}
	other := b.MustOpen(b.Sample("current"))
	fixes := other.View().Profile.Fixes
	b.Must(other.Apply(t.Context(), editor.Fix(fixes[len(fixes)-1])))
	b.WantValue(other, "wallet.gold", "500")
	passesItsTest(b, "coin-quest")

	s = b.MustOpen(b.Sample("current"))
	b.Must(s.Apply(t.Context(), editor.Rename(doc.MustPath("difficulty"), "mode")))
	p := installs(b)(StepFromEdits(t.Context(), b.Workspace, s.View(), Request{}))
	if !p.Extends || p.Steps[0].To != "4" {
		t.Fatalf("%+v", p.Steps)
	}
	s = b.MustOpen(b.Sample("current"))
	b.Must(s.SetTarget(t.Context(), "current"))
	b.Must(s.Apply(t.Context(), editor.Migrate("Migrate")))
	b.WantValue(s, "version", "4")
	b.WantValue(s, "difficulty", "")
}

func TestAFrozenShapeCatchesAStranger(t *testing.T) {
	b := editortest.NewDesk(t)
	const save = `{"version": 1, "a": 1, "b": 2, "c": 3, "d": 4, "pets": [{"v": 1, "name": "x"}]}`
	path := b.File("pets/a.json", save)
	installs(b)(NewProfile(
		t.Context(),
		b.Workspace,
		Request{Version: doc.MustPath("version"), Nested: []doc.Path{doc.MustPath("pets.0.v")}},
		b.MustOpen(path).View(),
	))
	samples, err := SamplesIn(t.Context(), b.Workspace, store.Options{}, "pets", b.Folder)
	b.Must(err)
	installs(b)(FreezeShape(t.Context(), b.Workspace, "", "", samples...))
	problemsOf := func(old, new string) int {
		problems, err := b.MustOpen(b.File("b.json", strings.Replace(save, old, new, 1))).View().Check(t.Context())
		b.Must(err)
		return len(problems)
	}
	if problemsOf(`"a": 1`, `"a": 7`) != 0 || problemsOf(`"a": 1`, `"a": "one"`) != 1 ||
		problemsOf(`"name"`, `"title"`) != 0 {
		t.Error("the root's shape should hold its own types, and leave a nested domain open")
	}
	installs(b)(FreezeShape(t.Context(), b.Workspace, samples[0].Domains[1].Name, "", samples...))
	if problemsOf(`"name"`, `"title"`) != 1 {
		t.Error("the nested domain's shape caught nothing")
	}
}

func TestImportTakesItsDataAndReplacesNothingUnasked(t *testing.T) {
	b := editortest.NewDesk(t)
	shared := b.File(
		"downloads/Moon (1).STAR",
		`load("_lib.star", "TITLE")`+"\n"+`profile(name = "moon", title = TITLE + data("moon/t.json")[0])`,
	)
	b.File("downloads/_lib.star", `TITLE = "Moon"`)
	b.File("downloads/moon/t.json", `[" Run"]`)
	b.File("downloads/taxes.json", "{}")
	p := installs(b)(ImportProfile(t.Context(), b.Workspace, filepath.Dir(shared)))
	if profile, err := b.Profile(t.Context(), "moon"); err != nil || profile.Title != "Moon Run" ||
		len(p.Files()) != 3 {
		t.Fatal(err, p.Files())
	}
	installs(b)(ImportProfile(t.Context(), b.Workspace, shared)) // the same again is no conflict

	b.Must(os.WriteFile(p.Path, []byte("mine("), 0o644))
	b.Reload()
	p, err := ImportProfile(t.Context(), b.Workspace, shared)
	b.Must(err)
	_, err = Install(t.Context(), b.Workspace, p, false)
	if !errors.Is(err, ErrWouldReplace) || b.Content(p.Path) != "mine(" {
		t.Fatal(err)
	}
	if written, err := Install(t.Context(), b.Workspace, p, true); err != nil ||
		b.Content(written.Backups[0].File) != "mine(" {
		t.Error(err)
	}
	if _, err := ImportProfile(
		t.Context(), b.Workspace, b.File("bad.star", "\n\nprofile("),
	); !failure.Is[*migrate.ScriptError](err) {
		t.Errorf("a broken profile: %v", err)
	}
	if _, err := ImportProfile(t.Context(), b.Workspace, b.File("up.star", `profile(name = "../up")`)); err == nil {
		t.Error("a name that leaves the folder was taken")
	}
}

func TestAProfileEditedAfterThePreviewIsNotOverwritten(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.File("moon/a.json", moonBefore)
	installs(b)(NewProfile(t.Context(), b.Workspace, Request{}, b.MustOpen(path).View()))
	p, err := DraftStep(
		t.Context(), b.Workspace, b.MustOpen(path).View(), b.MustOpen(b.File("b.json", moonAfter)).View(), Request{},
	)
	b.Must(err)
	b.Must(os.WriteFile(p.Path, []byte("# newer"), 0o644))
	if _, err := Install(t.Context(), b.Workspace, p, true); err == nil || b.Content(p.Path) != "# newer" ||
		slices.ContainsFunc(p.Files()[:2], disk.Exists) {
		t.Error(err)
	}
}

func TestAChainShowsItsGaps(t *testing.T) {
	b := editortest.NewDesk(t)
	p, err := b.Profile(t.Context(), b.File("x.star", `profile(name = "x")
def f(save): pass
domain("Save", generation = "v", current = 6, steps = [step(1, 2, f, "a"), step(2, 3, f, "b"), step(4, 5, f, "c")])`))
	b.Must(err)
	if p.Domains[0].Chain() != "1 → 2 → 3, 4 → 5, 6" {
		t.Error(p.Domains[0].Chain())
	}
}
