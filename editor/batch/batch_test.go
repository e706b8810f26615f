package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
)

func runJob(b editortest.Desk, job Job, paths ...string) *Folder {
	b.Helper()
	if paths == nil {
		paths = []string{b.Folder}
	}
	f, err := Run(b.Context(), b.Workspace, paths, job)
	b.Must(err)
	return f
}

func wantRows(b editortest.Desk, f *Folder, want map[string]editor.Status) {
	b.Helper()
	got := map[string]editor.Status{}
	for _, r := range f.Rows {
		got[r.Name] = r.Status
	}
	if !maps.Equal(got, want) || len(f.Rows) != len(want) {
		b.Errorf("the %d rows are\n%v, want\n%v", len(f.Rows), got, want)
	}
}

func addLevel(b editortest.Desk, name, from string) {
	b.Helper()
	for _, file := range []string{"level.json", "metadata.json"} {
		b.File(filepath.Join(name, file), b.Content(filepath.Join("../../testdata/bullet-hero", from, file)))
	}
}

func noise(n int) string {
	data := make([]byte, n)
	rand.New(rand.NewSource(1)).Read(data)
	return string(data)
}

func TestAFolderIsMigratedAroundItsBadFilesAndARerunDoesNothing(t *testing.T) {
	b := editortest.NewDesk(t)
	others := map[string]string{
		"cut.save":    `{"version": 1, "coi`,
		"empty.save":  "",
		"new.save":    `{"game": "Coin Quest", "version": 99, "coins": 1}`,
		"zeroed.slot": strings.Repeat("\x00", 64),
		"config.json": `{"volume": 3}`,
		"a.save.bak":  editortest.OldQuest(1),
		"a.save.BAK2": editortest.OldQuest(1),
		"a.tmp":       editortest.OldQuest(1),
		"._a.save":    noise(40),
		"shot.png":    noise(4096),
		"blob.bin":    noise(4096),
		"notes.txt":   "Buy milk",
		"output.txt":  "[12:00:01] started\n",
		"lock":        "",
		"mod.star":    "",
		"mod/v1.json": editortest.OldQuest(1),
		".git/x.json": editortest.OldQuest(1),
		"mods.zip":    "PK\x03\x04" + noise(60),
	}
	for name, content := range others {
		b.File(name, content)
	}
	b.File("a.save", editortest.OldQuest(1))
	b.File("deep/er/B.SLOT", "\uFEFF"+editortest.OldQuest(2)+"\r\n")
	addLevel(b, "levels/one", "level-g0-mixed")
	want := map[string]editor.Status{
		"a.save":         StatusMigrated,
		"deep/er/B.SLOT": StatusMigrated,
		"levels/one":     StatusMigrated,
		"config.json":    editor.StatusNoProfile,
		"cut.save":       StatusDamaged,
		"empty.save":     StatusDamaged,
		"zeroed.slot":    StatusDamaged,
		"new.save":       editor.StatusTooNew,
	}
	f := runJob(b, Job{Depth: Write, AcceptLoss: true})
	wantRows(b, f, want)
	for _, r := range f.Rows {
		failing := r.Status == StatusDamaged || r.Status == editor.StatusTooNew
		if failing != (r.Failure != nil) || r.Written != (r.Backups != nil) {
			t.Errorf("%s: failure %v, written %v, backups %v", r.Name, r.Failure, r.Written, r.Backups)
		}
	}
	if got := b.Content(f.Rows[0].Backups[0]); got != editortest.OldQuest(1) {
		t.Errorf("the backup of a.save holds %s", got)
	}
	b.WantValue(b.MustOpen(filepath.Join(b.Folder, "deep/er/B.SLOT")), "wallet.gold", "2")
	for name, content := range others {
		if b.Content(filepath.Join(b.Folder, name)) != content {
			t.Errorf("%s was changed", name)
		}
	}
	want["a.save"] = editor.StatusCurrent
	want["deep/er/B.SLOT"] = editor.StatusCurrent
	want["levels/one"] = editor.StatusCurrent
	wantRows(b, runJob(b, Job{Depth: Write}), want)
	if backups, _ := b.Home.Backups(filepath.Join(b.Folder, "a.save")); len(backups) != 1 {
		t.Errorf("%d backups after a rerun", len(backups))
	}
}

func TestOurOwnFolderAndAGamesBackupsAreLeftAlone(t *testing.T) {
	b := editortest.NewDesk(t)
	b.Folder = string(b.Home)
	b.File("saves/a.save", editortest.OldQuest(1))
	b.File("profiles/x/v1.json", editortest.OldQuest(1))
	addLevel(b, "game/backups/monday", "level-g0-mixed")
	// Another game's, so that profile's habit does not apply.
	b.File("game/backups/tuesday/quest.save", editortest.OldQuest(1))
	runJob(b, Job{Depth: Write})
	wantRows(b, runJob(b, Job{}), map[string]editor.Status{
		"saves/a.save":                    editor.StatusCurrent,
		"game/backups/tuesday/quest.save": editor.StatusCurrent,
	})
}

func TestLinksNeitherLoopNorRepeatNorClimb(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("outside.save", editortest.OldQuest(1))
	b.File("elsewhere/c.save", editortest.OldQuest(1))
	real := b.File("root/z/real.save", editortest.OldQuest(1))
	root := filepath.Join(b.Folder, "root")
	for link, target := range map[string]string{
		"a.save": real,
		"z/loop": root,
		"up":     b.Folder,
		"self":   "self",
		"y":      "z",
		"more":   "../elsewhere",
	} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("no symlinks here: ", err)
		}
	}
	wantRows(
		b,
		runJob(b, Job{}, root, real, root),
		map[string]editor.Status{"z/real.save": editor.StatusOld, "more/c.save": editor.StatusOld},
	)
}

func TestABundleIsOneSaveHoweverItIsNamed(t *testing.T) {
	b := editortest.NewDesk(t)
	addLevel(b, "one", "level-g0-mixed")
	b.File("two/level.json", `{"size": 1}`)
	b.File("two/metadata.json", `{"author": "x"}`)
	files, _ := filepath.Glob(filepath.Join(b.Folder, "*", "*"))
	want := map[string]editor.Status{
		"one":               editor.StatusOld,
		"two/level.json":    editor.StatusNoProfile,
		"two/metadata.json": editor.StatusNoProfile,
	}
	wantRows(b, runJob(b, Job{}, files...), want)
	wantRows(b, runJob(b, Job{}), want)
}

func TestOutMirrorsTheTree(t *testing.T) {
	b := editortest.NewDesk(t)
	first := b.File("x/slot.save", editortest.OldQuest(1))
	second := b.File("y/slot.save", editortest.OldQuest(2))
	out := filepath.Join(b.Folder, "out")
	runJob(b, Job{Depth: Write, Out: out}, first, second)
	b.WantValue(b.MustOpen(filepath.Join(out, "x/slot.save")), "wallet.gold", "1")
	b.WantValue(b.MustOpen(filepath.Join(out, "y/slot.save")), "wallet.gold", "2")
	again := runJob(b, Job{Depth: Write, Out: out})
	if len(again.Rows) != 2 || again.Rows[0].Written || b.Content(first) != editortest.OldQuest(1) {
		t.Errorf("a rerun went into its own output, or wrote again: %+v", again.Rows)
	}
	b.File("x/x/slot.save", editortest.OldQuest(3))
	up := runJob(b, Job{Depth: Write, Out: b.Folder}, filepath.Dir(first))
	if up.Rows[1].Failure == nil || b.Content(first) != editortest.OldQuest(1) {
		t.Error("a result replaced another save of the batch")
	}
}

func TestAChosenProfileKeepsOffOtherFiles(t *testing.T) {
	b := editortest.NewDesk(t)
	b.File("a.save", editortest.OldQuest(1))
	other := b.File("package.json", `{"version": 1, "name": "tool"}`)
	options := store.Options{Profile: "coin-quest"}
	wantRows(b, runJob(b, Job{Options: options}), map[string]editor.Status{
		"a.save":       editor.StatusOld,
		"package.json": editor.StatusNoProfile,
	})
	wantRows(b, runJob(b, Job{Options: options}, other), map[string]editor.Status{"package.json": editor.StatusOld})
}

func TestACancelLeavesWholeSavesAndTheRestForARerun(t *testing.T) {
	b := editortest.NewDesk(t)
	total := 20 * runtime.GOMAXPROCS(0)
	for i := range total {
		b.File(fmt.Sprint(i, ".save"), editortest.OldQuest(i))
	}
	ctx, cancel := context.WithCancel(t.Context())
	f, err := Run(ctx, b.Workspace, []string{b.Folder}, Job{Depth: Write, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) || f.Left == 0 || f.Left+len(f.Rows) != total {
		t.Fatalf("%v, %d rows, %d left", err, len(f.Rows), f.Left)
	}
	rerun := slices.DeleteFunc(runJob(b, Job{Depth: Write}).Rows, func(r *Row) bool { return !r.Written })
	if len(rerun) != f.Left {
		t.Errorf("the rerun wrote %d, and %d were left", len(rerun), f.Left)
	}
}

func TestASaveWithNotesThatNobodySawIsNotWritten(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.File("a.save", editortest.OldQuest(1))
	rows := runJob(b, Job{Depth: DryRun}).Rows
	played := `{"version": 1, "coins": 1, "gear": [{"version": 1, "id": 1, "skin": "red"}]}`
	b.File("a.save", played)
	rows, err := RunRows(t.Context(), b.Workspace, rows, Job{Depth: Write, AcceptLoss: true})
	b.Must(err)
	if rows[0].Written || len(rows[0].Notes) != 2 || b.Content(path) != played {
		t.Fatalf("%+v", rows[0])
	}
	rows, _ = RunRows(t.Context(), b.Workspace, rows, Job{Depth: Write})
	if !rows[0].Written {
		t.Errorf("once the notes were shown: %+v", rows[0].Failure)
	}
}

func TestATableHoldsNoneOfTheSavesText(t *testing.T) {
	b := editortest.NewDesk(t)
	pad := strings.Repeat("x", 1<<20)
	for i := range 10 {
		b.File(
			fmt.Sprint(i, ".save"),
			`{"game": "Coin Quest", "version": 1, "coins": -1, "gear": [{"version": 1, "id": 1, "skin": `+
				`"red"}], "pad": "`+pad+`"}`,
		)
		b.File(fmt.Sprint(i, "-new.save"), `{"game": "Coin Quest", "version": 99, "pad": "`+pad+`"}`)
		b.File(fmt.Sprint(i, "-cut.save"), `{"game": "Coin Quest", "pad": "`+pad)
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	runJob(b, Job{Depth: DryRun})
	before := heap()
	f := runJob(b, Job{Depth: DryRun})
	if grown := heap() - before; grown > 4<<20 || len(f.Rows) != 30 {
		t.Errorf("%d rows hold %d bytes", len(f.Rows), grown)
	}
	runtime.KeepAlive(f)
}

func TestLargeSavesAreWorkedOnOneAtATime(t *testing.T) {
	var active, ran atomic.Int32
	inParallel(t.Context(), 12, true, nil, func(int) int64 { return 3 * TextBudget }, func(int) {
		ran.Add(1)
		if active.Add(1) > 1 {
			t.Error("two at once")
		}
		runtime.Gosched()
		active.Add(-1)
	})
	if ran.Load() != 12 {
		t.Errorf("%d ran", ran.Load())
	}
}

func TestSavesAreFoundWhereAProfileSays(t *testing.T) {
	b := editortest.NewDesk(t)
	for _, variable := range []string{"HOME", "USERPROFILE", "GAMES"} {
		t.Setenv(variable, b.Folder)
	}
	b.File("one/a.save", editortest.OldQuest(1))
	b.File("two/7/b.save", editortest.OldQuest(1))
	b.File("two/7/config.json", "{}")
	b.File("three/c.save", editortest.OldQuest(1))
	b.Must(os.MkdirAll(b.Home.ProfilesDir(), 0o755))
	source := fmt.Sprintf(
		`profile(name = "x", folders = {%q: ["~/one", "%%GAMES%%/two/*", "~/absent", "$UNSET_VARIABLE/"]})`,
		runtime.GOOS,
	)
	b.Must(os.WriteFile(filepath.Join(b.Home.ProfilesDir(), "x.star"), []byte(source), 0o644))
	rows, err := FoundSaves(t.Context(), b.Workspace)
	b.Must(err)
	wantRows(b, &Folder{Rows: rows}, map[string]editor.Status{
		"one/a.save":   editor.StatusOld,
		"two/7/b.save": editor.StatusOld,
	})
}

func TestNaturalOrder(t *testing.T) {
	names := []string{
		"a",
		"Day-2.json",
		"day-009.json",
		"day-10.json",
		"day-10a",
		"day-99999999999999999999998",
		"day-99999999999999999999999",
		"e",
	}
	for i, a := range names {
		for j, b := range names {
			if got := display.NaturalOrder(a, b); got < 0 != (i < j) || got == 0 != (i == j) {
				t.Errorf("%s against %s gives %d", a, b, got)
			}
		}
	}
}

// BenchmarkFolder migrates saves of 50 KB in place, with their backups.
func BenchmarkFolder(b *testing.B) {
	w, folder := editor.WorkspaceAt(disk.Home(b.TempDir())), b.TempDir()
	gear := strings.Repeat(`{"version":1,"id":1,"name":"Iron pick","damage":40,"skin":"red"},`, 20)
	save := []byte(`{"version":1,"coins":5,"gear":[` + gear + `null],"world":[` +
		strings.Repeat(`{"x":12,"y":34,"tile":"grass"},`, 1600) + `null]}`)
	for i := range b.N {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".save")), save, 0o644); err != nil {
			b.Fatal(err)
		}
	}
	b.ResetTimer()
	if f, err := Run(b.Context(), w, []string{folder}, Job{Depth: Write}); err != nil || !f.Rows[0].Written {
		b.Fatal(err, f.Rows[0].Failure)
	}
}

func TestASaveThatIsRefusedUnreadStillShowsItsGame(t *testing.T) {
	b := editortest.NewDesk(t)
	addLevel(b, "gated", "level-needs-4")
	b.File("cut.save", `{"game": "Coin Quest", "version": 99, "coins": 1, "wal`)
	f := runJob(b, Job{Depth: Write})
	wantRows(b, f, map[string]editor.Status{"gated": editor.StatusTooNew, "cut.save": editor.StatusTooNew})
	for _, r := range f.Rows {
		if want := map[string]string{"gated": "Bullet Hero", "cut.save": "Coin Quest"}[r.Name]; r.Game != want {
			t.Errorf("%s: the game is %q, want %q", r.Name, r.Game, want)
		}
	}
}
