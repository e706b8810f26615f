package editor

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

const (
	moonBefore = `{"meta":{"version":1},"pilot":"Ada","fuel":730,"ship":"Kite","sector":4,"seed":99,"cargo":[{"id":1,"qty":12},{"id":2,"qty":57}]}`
	moonAfter  = `{"meta":{"version":2},"pilot":"Ada","tank":{"fuel":730},"ship":"Kite","sector":5,"seed":99,"cargo":[{"id":1,"count":12},{"id":2,"count":57}]}`
)

func (b bench) gzipped(name, content string) *Save {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	b.must(errors.Join(err, w.Close()))
	return b.open(b.file(name, packed.String()))
}

func (b bench) installs(p *Proposal, err error) *Proposal {
	b.Helper()
	b.must(err)
	_, err = b.Install(b.Context(), p, false)
	b.must(err)
	return p
}

func (b bench) passesItsTest(name string) {
	b.Helper()
	profile, err := b.Profile(b.Context(), name)
	b.must(err)
	trial, err := TestProfile(b.Context(), profile, "")
	if b.must(err); len(trial.Faults) > 0 {
		b.Errorf("%s: %v", name, trial.Faults)
	}
}

func TestAVersionIsGuessedAndSaysSo(t *testing.T) {
	b := newBench(t)
	fields := b.open(b.file("a.json", moonBefore)).View().Envelope
	if len(fields) != 1 || fields[0].Value != "1" || fields[0].Note != "a guess, from meta.version" {
		t.Errorf("%+v", fields)
	}
	if fields = b.open(b.file("b.json", `{"gold": 1}`)).View().Envelope; fields != nil {
		t.Errorf("%+v", fields)
	}
}

func TestFromANewGameToItsFirstMigration(t *testing.T) {
	b := newBench(t)
	older := b.gzipped("Moon Run/saves/a.sav", moonBefore)
	p := b.installs(b.NewProfile(t.Context(), Authoring{}, older.View()))
	if older = b.open(older.View().Path); p.Name != "moon-run" || older.View().Status != StatusCurrent {
		t.Fatalf("%s: %s", p.Name, older.View().Status)
	}
	if _, err := b.NewProfile(t.Context(), Authoring{Game: "Moon Run"}, older.View()); Classify(err) != FailedUsage {
		t.Errorf("a name that is taken: %v", err)
	}
	mine := "# my own words\r\n" + b.content(p.Path)
	b.must(os.WriteFile(p.Path, []byte(mine), 0o644))
	b.installs(b.DraftStep(t.Context(), older.View(), b.gzipped("b.sav", moonAfter).View(), Authoring{}))
	backups, _ := b.Home.Backups(p.Path)
	if !strings.HasPrefix(b.content(p.Path), "# my own words") || len(backups) != 1 || b.content(backups[0].File) != mine {
		t.Errorf("the user's text was not kept: %d backups", len(backups))
	}
	b.passesItsTest("moon-run")
	another := b.gzipped("c.sav", strings.NewReplacer("730", "5", "57", "8").Replace(moonBefore))
	_, err := b.write(another, WriteOptions{Migrate: true})
	b.must(err)
	b.wantValue(another, "tank.fuel", "5")
	b.wantValue(another, "cargo.1.count", "8")
	b.wantValue(another, "sector", "4")
}

func TestAProfileKeepsKnowingItsGameThroughSweepingUpdates(t *testing.T) {
	b := newBench(t)
	paths := []string{
		b.file("moon/1.json", `{"version": 1, "hp": 731, "mp": 52, "nick": "Ada"}`),
		b.file("moon/2.json", `{"version": 2, "life": 731, "mana": 52, "nick": "Ada"}`),
		b.file("moon/3.json", `{"version": 3, "hero": {"life": 731, "mana": 52, "nick": "Ada"}}`),
	}
	b.installs(b.NewProfile(t.Context(), Authoring{}, b.open(paths[0]).View()))
	for i := range 2 {
		b.installs(b.DraftStep(t.Context(), b.open(paths[i]).View(), b.open(paths[i+1]).View(), Authoring{}))
	}
	b.passesItsTest("moon")
	b.wantRows(b.batch(Batch{}), map[string]Status{"moon/1.json": StatusOld, "moon/2.json": StatusOld, "moon/3.json": StatusCurrent})
}

func TestADraftOfOneGenerationWritesNothing(t *testing.T) {
	b := newBench(t)
	p := b.installs(b.DraftStep(t.Context(), b.open(b.file("a.save", oldQuest(1))).View(), b.open(b.file("b.save", oldQuest(2))).View(), Authoring{}))
	if !p.Empty() || disk.Exists(b.Home.ProfilesDir()) {
		t.Errorf("%v", p.Files())
	}
}

func TestEditsBecomeAFixOrAStepInACopyOfTheBuiltInProfile(t *testing.T) {
	b := newBench(t)
	s := b.open(b.sample("oldest"))
	if _, err := b.FixFromEdits(t.Context(), s.View(), Authoring{}); Classify(err) != FailedUsage {
		t.Errorf("a fix from an old save: %v", err)
	}
	if b.must(s.Apply(t.Context(), Migrate("Migrate"))); s.View().HasEdits() {
		t.Error("a migration is no edit by hand")
	}
	b.set(s, "wallet.gold", "500")
	if p := b.installs(b.FixFromEdits(t.Context(), s.View(), Authoring{Title: "Refund"})); len(p.Rules) != 1 || p.Extends {
		t.Fatalf("%v", p.Rules)
	}
	other := b.open(b.sample("current"))
	fixes := other.View().Profile.Fixes
	b.must(other.Apply(t.Context(), Fix(fixes[len(fixes)-1])))
	b.wantValue(other, "wallet.gold", "500")
	b.passesItsTest("coin-quest")

	s = b.open(b.sample("current"))
	b.must(s.Apply(t.Context(), Rename(doc.MustPath("difficulty"), "mode")))
	if p := b.installs(b.StepFromEdits(t.Context(), s.View(), Authoring{})); !p.Extends || p.Steps[0].To != "4" {
		t.Fatalf("%+v", p.Steps)
	}
	s = b.open(b.sample("current"))
	b.must(s.SetTarget(t.Context(), "current"))
	b.must(s.Apply(t.Context(), Migrate("Migrate")))
	b.wantValue(s, "version", "4")
	b.wantValue(s, "difficulty", "")
}

func TestAFrozenShapeCatchesAStranger(t *testing.T) {
	b := newBench(t)
	const save = `{"version": 1, "a": 1, "b": 2, "c": 3, "d": 4, "pets": [{"v": 1, "name": "x"}]}`
	path := b.file("pets/a.json", save)
	b.installs(b.NewProfile(t.Context(), Authoring{Version: doc.MustPath("version"), Nested: []doc.Path{doc.MustPath("pets.0.v")}}, b.open(path).View()))
	samples, err := b.SamplesIn(t.Context(), Options{}, "pets", b.folder)
	b.must(err)
	b.installs(b.FreezeShape(t.Context(), "", "", samples...))
	problemsOf := func(old, new string) int {
		problems, err := b.open(b.file("b.json", strings.Replace(save, old, new, 1))).View().Check(t.Context())
		b.must(err)
		return len(problems)
	}
	if problemsOf(`"a": 1`, `"a": 7`) != 0 || problemsOf(`"a": 1`, `"a": "one"`) != 1 || problemsOf(`"name"`, `"title"`) != 0 {
		t.Error("the root's shape should hold its own types, and leave a nested domain open")
	}
	b.installs(b.FreezeShape(t.Context(), samples[0].Domains[1].Name, "", samples...))
	if problemsOf(`"name"`, `"title"`) != 1 {
		t.Error("the nested domain's shape caught nothing")
	}
}

func TestImportTakesItsDataAndReplacesNothingUnasked(t *testing.T) {
	b := newBench(t)
	shared := b.file("downloads/Moon (1).STAR", `load("_lib.star", "TITLE")`+"\n"+`profile(name = "moon", title = TITLE + data("moon/t.json")[0])`)
	b.file("downloads/_lib.star", `TITLE = "Moon"`)
	b.file("downloads/moon/t.json", `[" Run"]`)
	b.file("downloads/taxes.json", "{}")
	p := b.installs(b.ImportProfile(t.Context(), filepath.Dir(shared)))
	if profile, err := b.Profile(t.Context(), "moon"); err != nil || profile.Title != "Moon Run" || len(p.Files()) != 3 {
		t.Fatal(err, p.Files())
	}
	b.installs(b.ImportProfile(t.Context(), shared)) // the same again is no conflict

	b.must(os.WriteFile(p.Path, []byte("mine("), 0o644))
	b.ReloadProfiles()
	p, err := b.ImportProfile(t.Context(), shared)
	b.must(err)
	if _, err = b.Install(t.Context(), p, false); !errors.Is(err, ErrWouldReplace) || b.content(p.Path) != "mine(" {
		t.Fatal(err)
	}
	if written, err := b.Install(t.Context(), p, true); err != nil || b.content(written.Backups[0].File) != "mine(" {
		t.Error(err)
	}
	if _, err := b.ImportProfile(t.Context(), b.file("bad.star", "\n\nprofile(")); !is[*migrate.ScriptError](err) {
		t.Errorf("a broken profile: %v", err)
	}
	if _, err := b.ImportProfile(t.Context(), b.file("up.star", `profile(name = "../up")`)); err == nil {
		t.Error("a name that leaves the folder was taken")
	}
}

func TestAProfileEditedAfterThePreviewIsNotOverwritten(t *testing.T) {
	b := newBench(t)
	path := b.file("moon/a.json", moonBefore)
	b.installs(b.NewProfile(t.Context(), Authoring{}, b.open(path).View()))
	p, err := b.DraftStep(t.Context(), b.open(path).View(), b.open(b.file("b.json", moonAfter)).View(), Authoring{})
	b.must(err)
	b.must(os.WriteFile(p.Path, []byte("# newer"), 0o644))
	if _, err := b.Install(t.Context(), p, true); err == nil || b.content(p.Path) != "# newer" || slices.ContainsFunc(p.Files()[:2], disk.Exists) {
		t.Error(err)
	}
}

func TestAChainShowsItsGaps(t *testing.T) {
	b := newBench(t)
	p, err := b.Profile(t.Context(), b.file("x.star", `profile(name = "x")
def f(save): pass
domain("Save", generation = "v", current = 6, steps = [step(1, 2, f, "a"), step(2, 3, f, "b"), step(4, 5, f, "c")])`))
	if b.must(err); Chain(p.Domains[0]) != "1 → 2 → 3, 4 → 5, 6" {
		t.Error(Chain(p.Domains[0]))
	}
}
