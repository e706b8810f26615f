package editor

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

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/disk"
)

func oldQuest(coins int) string {
	return fmt.Sprintf(`{"game": "Coin Quest", "version": 1, "coins": %d}`, coins)
}

func (b bench) batch(batch Batch, paths ...string) *Folder {
	b.Helper()
	if paths == nil {
		paths = []string{b.folder}
	}
	f, err := b.RunBatch(b.Context(), paths, batch)
	b.must(err)
	return f
}

func (b bench) wantRows(f *Folder, want map[string]Status) {
	b.Helper()
	got := map[string]Status{}
	for _, r := range f.Rows {
		got[r.Name] = r.Status
	}
	if !maps.Equal(got, want) || len(f.Rows) != len(want) {
		b.Errorf("the %d rows are\n%v, want\n%v", len(f.Rows), got, want)
	}
}

func (b bench) level(name, from string) {
	b.Helper()
	for _, file := range []string{"level.json", "metadata.json"} {
		b.file(filepath.Join(name, file), b.content(filepath.Join("../testdata/bullet-hero", from, file)))
	}
}

func noise(n int) string {
	data := make([]byte, n)
	rand.New(rand.NewSource(1)).Read(data)
	return string(data)
}

func TestAFolderIsMigratedAroundItsBadFilesAndARerunDoesNothing(t *testing.T) {
	b := newBench(t)
	others := map[string]string{
		"cut.save": `{"version": 1, "coi`, "empty.save": "", "new.save": `{"game": "Coin Quest", "version": 99, "coins": 1}`, "zeroed.slot": strings.Repeat("\x00", 64),
		"config.json": `{"volume": 3}`, "a.save.bak": oldQuest(1), "a.save.BAK2": oldQuest(1), "a.tmp": oldQuest(1), "._a.save": noise(40),
		"shot.png": noise(4096), "blob.bin": noise(4096), "notes.txt": "Buy milk", "output.txt": "[12:00:01] started\n", "lock": "",
		"mod.star": "", "mod/v1.json": oldQuest(1), ".git/x.json": oldQuest(1), "mods.zip": "PK\x03\x04" + noise(60),
	}
	for name, content := range others {
		b.file(name, content)
	}
	b.file("a.save", oldQuest(1))
	b.file("deep/er/B.SLOT", "\uFEFF"+oldQuest(2)+"\r\n")
	b.level("levels/one", "level-g0-mixed")
	want := map[string]Status{
		"a.save": StatusMigrated, "deep/er/B.SLOT": StatusMigrated, "levels/one": StatusMigrated, "config.json": StatusNoProfile,
		"cut.save": StatusDamaged, "empty.save": StatusDamaged, "zeroed.slot": StatusDamaged, "new.save": StatusTooNew,
	}
	f := b.batch(Batch{Depth: Write, AcceptLoss: true})
	b.wantRows(f, want)
	for _, r := range f.Rows {
		if failing := r.Status == StatusDamaged || r.Status == StatusTooNew; failing != (r.Failure != nil) || r.Written != (r.Backups != nil) {
			t.Errorf("%s: failure %v, written %v, backups %v", r.Name, r.Failure, r.Written, r.Backups)
		}
	}
	if got := b.content(f.Rows[0].Backups[0]); got != oldQuest(1) {
		t.Errorf("the backup of a.save holds %s", got)
	}
	b.wantValue(b.open(filepath.Join(b.folder, "deep/er/B.SLOT")), "wallet.gold", "2")
	for name, content := range others {
		if b.content(filepath.Join(b.folder, name)) != content {
			t.Errorf("%s was changed", name)
		}
	}
	want["a.save"], want["deep/er/B.SLOT"], want["levels/one"] = StatusCurrent, StatusCurrent, StatusCurrent
	b.wantRows(b.batch(Batch{Depth: Write}), want)
	if backups, _ := b.Home.Backups(filepath.Join(b.folder, "a.save")); len(backups) != 1 {
		t.Errorf("%d backups after a rerun", len(backups))
	}
}

func TestOurOwnFolderAndAGamesBackupsAreLeftAlone(t *testing.T) {
	b := newBench(t)
	b.folder = string(b.Home)
	b.file("saves/a.save", oldQuest(1))
	b.file("profiles/x/v1.json", oldQuest(1))
	b.level("game/backups/monday", "level-g0-mixed")
	b.file("game/backups/tuesday/quest.save", oldQuest(1)) // another game's, so that profile's habit does not apply
	b.batch(Batch{Depth: Write})
	b.wantRows(b.batch(Batch{}), map[string]Status{"saves/a.save": StatusCurrent, "game/backups/tuesday/quest.save": StatusCurrent})
}

func TestLinksNeitherLoopNorRepeatNorClimb(t *testing.T) {
	b := newBench(t)
	b.file("outside.save", oldQuest(1))
	b.file("elsewhere/c.save", oldQuest(1))
	real := b.file("root/z/real.save", oldQuest(1))
	root := filepath.Join(b.folder, "root")
	for link, target := range map[string]string{"a.save": real, "z/loop": root, "up": b.folder, "self": "self", "y": "z", "more": "../elsewhere"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("no symlinks here: ", err)
		}
	}
	b.wantRows(b.batch(Batch{}, root, real, root), map[string]Status{"z/real.save": StatusOld, "more/c.save": StatusOld})
}

func TestABundleIsOneSaveHoweverItIsNamed(t *testing.T) {
	b := newBench(t)
	b.level("one", "level-g0-mixed")
	b.file("two/level.json", `{"size": 1}`)
	b.file("two/metadata.json", `{"author": "x"}`)
	files, _ := filepath.Glob(filepath.Join(b.folder, "*", "*"))
	want := map[string]Status{"one": StatusOld, "two/level.json": StatusNoProfile, "two/metadata.json": StatusNoProfile}
	b.wantRows(b.batch(Batch{}, files...), want)
	b.wantRows(b.batch(Batch{}), want)
}

func TestOutMirrorsTheTree(t *testing.T) {
	b := newBench(t)
	first, second := b.file("x/slot.save", oldQuest(1)), b.file("y/slot.save", oldQuest(2))
	out := filepath.Join(b.folder, "out")
	b.batch(Batch{Depth: Write, Out: out}, first, second)
	b.wantValue(b.open(filepath.Join(out, "x/slot.save")), "wallet.gold", "1")
	b.wantValue(b.open(filepath.Join(out, "y/slot.save")), "wallet.gold", "2")
	again := b.batch(Batch{Depth: Write, Out: out})
	if len(again.Rows) != 2 || again.Rows[0].Written || b.content(first) != oldQuest(1) {
		t.Errorf("a rerun went into its own output, or wrote again: %+v", again.Rows)
	}
	b.file("x/x/slot.save", oldQuest(3))
	if up := b.batch(Batch{Depth: Write, Out: b.folder}, filepath.Dir(first)); up.Rows[1].Failure == nil || b.content(first) != oldQuest(1) {
		t.Error("a result replaced another save of the batch")
	}
}

func TestAChosenProfileKeepsOffOtherFiles(t *testing.T) {
	b := newBench(t)
	b.file("a.save", oldQuest(1))
	other := b.file("package.json", `{"version": 1, "name": "tool"}`)
	options := Options{Profile: "coin-quest"}
	b.wantRows(b.batch(Batch{Options: options}), map[string]Status{"a.save": StatusOld, "package.json": StatusNoProfile})
	b.wantRows(b.batch(Batch{Options: options}, other), map[string]Status{"package.json": StatusOld})
}

func TestACancelLeavesWholeSavesAndTheRestForARerun(t *testing.T) {
	b := newBench(t)
	total := 20 * runtime.GOMAXPROCS(0)
	for i := range total {
		b.file(fmt.Sprint(i, ".save"), oldQuest(i))
	}
	ctx, cancel := context.WithCancel(t.Context())
	f, err := b.RunBatch(ctx, []string{b.folder}, Batch{Depth: Write, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) || f.Left == 0 || f.Left+len(f.Rows) != total {
		t.Fatalf("%v, %d rows, %d left", err, len(f.Rows), f.Left)
	}
	rerun := slices.DeleteFunc(b.batch(Batch{Depth: Write}).Rows, func(r *Row) bool { return !r.Written })
	if len(rerun) != f.Left {
		t.Errorf("the rerun wrote %d, and %d were left", len(rerun), f.Left)
	}
}

func TestASaveWithNotesThatNobodySawIsNotWritten(t *testing.T) {
	b := newBench(t)
	path := b.file("a.save", oldQuest(1))
	rows := b.batch(Batch{Depth: DryRun}).Rows
	played := `{"version": 1, "coins": 1, "gear": [{"version": 1, "id": 1, "skin": "red"}]}`
	b.file("a.save", played)
	rows, err := b.RunRows(t.Context(), rows, Batch{Depth: Write, AcceptLoss: true})
	if b.must(err); rows[0].Written || len(rows[0].Notes) != 2 || b.content(path) != played {
		t.Fatalf("%+v", rows[0])
	}
	if rows, _ = b.RunRows(t.Context(), rows, Batch{Depth: Write}); !rows[0].Written {
		t.Errorf("once the notes were shown: %+v", rows[0].Failure)
	}
}

func TestATableHoldsNoneOfTheSavesText(t *testing.T) {
	b := newBench(t)
	pad := strings.Repeat("x", 1<<20)
	for i := range 10 {
		b.file(fmt.Sprint(i, ".save"), `{"game": "Coin Quest", "version": 1, "coins": -1, "gear": [{"version": 1, "id": 1, "skin": "red"}], "pad": "`+pad+`"}`)
		b.file(fmt.Sprint(i, "-new.save"), `{"game": "Coin Quest", "version": 99, "pad": "`+pad+`"}`)
		b.file(fmt.Sprint(i, "-cut.save"), `{"game": "Coin Quest", "pad": "`+pad)
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	b.batch(Batch{Depth: DryRun})
	before := heap()
	f := b.batch(Batch{Depth: DryRun})
	if grown := heap() - before; grown > 4<<20 || len(f.Rows) != 30 {
		t.Errorf("%d rows hold %d bytes", len(f.Rows), grown)
	}
	runtime.KeepAlive(f)
}

func TestLargeSavesAreWorkedOnOneAtATime(t *testing.T) {
	var active, ran atomic.Int32
	inParallel(t.Context(), 12, true, nil, func(int) int64 { return 3 * textBudget }, func(int) {
		if ran.Add(1); active.Add(1) > 1 {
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
	b := newBench(t)
	for _, variable := range []string{"HOME", "USERPROFILE", "GAMES"} {
		t.Setenv(variable, b.folder)
	}
	b.file("one/a.save", oldQuest(1))
	b.file("two/7/b.save", oldQuest(1))
	b.file("two/7/config.json", "{}")
	b.file("three/c.save", oldQuest(1))
	b.must(os.MkdirAll(b.Home.ProfilesDir(), 0o755))
	source := fmt.Sprintf(`profile(name = "x", folders = {%q: ["~/one", "%%GAMES%%/two/*", "~/absent", "$UNSET_VARIABLE/"]})`, runtime.GOOS)
	b.must(os.WriteFile(filepath.Join(b.Home.ProfilesDir(), "x.star"), []byte(source), 0o644))
	rows, err := b.FoundSaves(t.Context())
	b.must(err)
	b.wantRows(&Folder{Rows: rows}, map[string]Status{"one/a.save": StatusOld, "two/7/b.save": StatusOld})
}

func TestNaturalOrder(t *testing.T) {
	names := []string{"a", "Day-2.json", "day-009.json", "day-10.json", "day-10a", "day-99999999999999999999998", "day-99999999999999999999999", "e"}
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
	w, folder := WorkspaceAt(disk.Home(b.TempDir())), b.TempDir()
	gear := strings.Repeat(`{"version":1,"id":1,"name":"Iron pick","damage":40,"skin":"red"},`, 20)
	save := []byte(`{"version":1,"coins":5,"gear":[` + gear + `null],"world":[` + strings.Repeat(`{"x":12,"y":34,"tile":"grass"},`, 1600) + `null]}`)
	for i := range b.N {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".save")), save, 0o644); err != nil {
			b.Fatal(err)
		}
	}
	b.ResetTimer()
	if f, err := w.RunBatch(b.Context(), []string{folder}, Batch{Depth: Write}); err != nil || !f.Rows[0].Written {
		b.Fatal(err, f.Rows[0].Failure)
	}
}

func TestASaveThatIsRefusedUnreadStillShowsItsGame(t *testing.T) {
	b := newBench(t)
	b.level("gated", "level-needs-4")
	b.file("cut.save", `{"game": "Coin Quest", "version": 99, "coins": 1, "wal`)
	f := b.batch(Batch{Depth: Write})
	b.wantRows(f, map[string]Status{"gated": StatusTooNew, "cut.save": StatusTooNew})
	for _, r := range f.Rows {
		if want := map[string]string{"gated": "Bullet Hero", "cut.save": "Coin Quest"}[r.Name]; r.Game != want {
			t.Errorf("%s: the game is %q, want %q", r.Name, r.Game, want)
		}
	}
}
