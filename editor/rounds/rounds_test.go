package rounds_test

import (
	"archive/zip"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/batch"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/rounds"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// game is a save that is being watched.
type game struct {
	editortest.Desk
	*rounds.Recorder
	path string
}

func watch(d editortest.Desk, path string, limits rounds.Limits) game {
	recorder, err := rounds.NewRecorder(d.MustOpen(path).View(), limits)
	d.Must(err)
	d.Cleanup(recorder.Close)
	_, err = recorder.Capture(d.Context())
	d.Must(err)
	return game{Desk: d, Recorder: recorder, path: path}
}

func newGame(t *testing.T, first string) game {
	d := editortest.NewDesk(t)
	return watch(d, d.File("slot.json", first), rounds.DefaultLimits)
}

func (g game) saves(content string) *rounds.Round {
	g.Helper()
	g.File("slot.json", content)
	round, err := g.Capture(g.Context())
	g.Must(err)
	return round
}

func (g game) answer(earlier *rounds.Narrowing, text string, want ...string) *rounds.Narrowing {
	g.Helper()
	answer, err := rounds.ParseAnswer(text)
	g.Must(err)
	n, err := g.Narrow(g.Context(), earlier, answer)
	g.Must(err)
	var got []string
	for _, c := range n.Listed {
		got = append(got, c.Path.String())
	}
	if !slices.Equal(got, want) || n.Count != len(want) {
		g.Errorf("after %q, %d fit: %v, want %v", text, n.Count, got, want)
	}
	return n
}

func (g game) wantHistory(number int, path, want string) {
	g.Helper()
	h, err := g.History(g.Context(), number, doc.MustPath(path))
	g.Must(err)
	var got []string
	for _, p := range h.Points {
		got = append(got, p.Label+":"+p.Text)
	}
	if strings.Join(got, " ") != want {
		g.Errorf("the history of %s is %v, want %s", path, got, want)
	}
}

func TestAHalfWrittenFileIsWaitedOut(t *testing.T) {
	g := newGame(t, `{"hp": 100, "gold": 5}`)
	const whole = `{"hp": 95, "gold": 5, "key": true}`
	for cut := range len(whole) {
		g.File("slot.json", whole[:cut])
		if round, err := g.Capture(t.Context()); round != nil || !errors.Is(err, rounds.ErrUnfinished) {
			t.Fatalf("cut at %d: %v, %v", cut, round, err)
		}
	}
	g.Must(os.Remove(g.path))
	if _, err := g.Capture(t.Context()); !errors.Is(err, rounds.ErrUnfinished) {
		t.Fatalf("with no file: %v", err)
	}
	if round := g.saves(whole); round.Number != 2 || round.Counts.Changed != 1 || round.Counts.Added != 1 {
		t.Errorf("got %+v", round)
	}
	if round := g.saves(whole); round != nil {
		t.Errorf("the same content made round %d", round.Number)
	}
}

func TestStorageIsBounded(t *testing.T) {
	for want, limits := range map[string]rounds.Limits{
		"8:8 9:9 10:10": {Rounds: 3, Bytes: 1000},
		"9:9 10:10":     {Rounds: 100, Bytes: 1},
	} {
		d := editortest.NewDesk(t)
		temp := t.TempDir()
		t.Setenv("TMPDIR", temp)
		g := watch(d, d.File("slot.json", `{"n": 1}`), limits)
		for n := 2; n <= 10; n++ {
			g.saves(fmt.Sprintf(`{"n": %d}`, n))
			_, err := g.History(t.Context(), n, doc.MustPath("n"))
			g.Must(err)
		}
		g.wantHistory(10, "n", want)
		copies, _ := filepath.Glob(filepath.Join(os.TempDir(), "savewright-scratch-*", "*", "slot.json"))
		if len(copies) != len(g.Rounds()) {
			t.Errorf("%d rounds have the copies %v", len(g.Rounds()), copies)
		}
		g.Close()
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	}
}

func TestHistoryFollowsAnItemThroughItsList(t *testing.T) {
	g := newGame(t, `{"party": [{"id": "a", "hp": 1}]}`)
	g.saves(`{"party": [{"id": "a", "hp": 2}, {"id": "b", "hp": 50}]}`)
	g.saves(`{"party": [{"id": "b", "hp": 40}, {"id": "a", "hp": 3}]}`)
	g.wantHistory(3, "party.0.hp", "1: 2:50 3:40")
	g.saves(`{"party": [{"id": "a", "hp": 4}], "late": 1}`)
	g.wantHistory(4, "party.0.hp", "1:1 2:2 3:3 4:4")
	g.wantHistory(4, "late", "1: 2: 3: 4:1")
}

func TestNarrowing(t *testing.T) {
	g := newGame(t, `{"a": 100, "t": 1, "slots": [7, 100, 7], "in": "{\"hp\": \"100\"}", "id": 9007199254740992}`)
	if _, err := g.Narrow(t.Context(), nil, rounds.WentUp); err == nil {
		t.Error("something went up with no second round")
	}
	g.answer(nil, "100", "a", "slots.1", "in.hp")
	g.saves(`{"t": 2, "a": 94.6, "slots": [100, 7, 7], "in": "{\"hp\": \"95\"}", "id": 9007199254740993}`)
	g.answer(nil, "up", "t", "slots.0", "id")
	g.answer(nil, "same", "slots.2")
	g.answer(nil, "9007199254740992")
	n := g.answer(nil, "went down", "a", "slots.1", "in.hp")
	n = g.answer(n, "is now 95", "a", "in.hp")
	g.saves(`{"new": 95, "a": 10, "in": "{\"hp\": \"20\"}"}`)
	g.saves(`{"new": 95, "a": 20, "in": "{\"hp\": \"95.0\"}"}`)
	g.answer(n, "unchanged", "in.hp")
	if _, err := rounds.ParseAnswer("2,440"); err == nil {
		t.Error("2,440 was read as a number")
	}
}

// The model is a map from each item's id to its number.
func TestNarrowingAgreesWithAModel(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		draw := func() (text string, order []int, hp map[int]int) {
			hp = map[int]int{}
			order = rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}).Draw(rt, "order")
			var items []string
			for _, id := range order {
				hp[id] = rapid.SampledFrom([]int{1, 20, 300}).Draw(rt, "hp")
				items = append(items, fmt.Sprintf(`{"id": "unit%d", "hp": %d}`, id, hp[id]))
			}
			return "[" + strings.Join(items, ", ") + "]", order, hp
		}
		text, _, fitting := draw()
		g := newGame(t, text)
		var n *rounds.Narrowing
		for range 3 {
			text, order, hp := draw()
			if g.saves(text) == nil {
				return
			}
			said := rapid.SampledFrom([]string{"up", "down", "same"}).Draw(rt, "answer")
			var want []string
			next := map[int]int{}
			for position, id := range order {
				was, ok := fitting[id]
				if ok && map[string]bool{"up": hp[id] > was, "down": hp[id] < was, "same": hp[id] == was}[said] {
					next[id] = hp[id]
					want = append(want, fmt.Sprintf("%d.hp", position))
				}
			}
			fitting = next
			n = g.answer(n, said, want...)
		}
	})
}

func TestSnapshotsOfTwoRunsShowTheirFirstDivergence(t *testing.T) {
	var folders []string
	var g game
	for _, third := range []string{`{"hp": 80}`, `{"hp": 81}`} {
		g = newGame(t, `{"hp": 100}`)
		g.saves("{\"hp\": 90}\r\n")
		g.saves(third)
		folder := filepath.Join(g.Folder, "run")
		_, err := g.SaveSnapshots(t.Context(), folder)
		g.Must(err)
		g.WantContent(filepath.Join(folder, "round-002", "slot.json"), "{\"hp\": 90}\r\n")
		folders = append(folders, folder)
	}
	timeline, err := batch.NewTimeline(t.Context(), g.Workspace, folders[0], folders[1], batch.TimelineOptions{})
	g.Must(err)
	if first := timeline.FirstDivergence(); first.Name != "round-003/slot.json" || first.First.Path != "hp" {
		t.Errorf("got %+v", first)
	}
	if _, err := g.SaveSnapshots(t.Context(), folders[0]); err == nil {
		t.Error("two runs were mixed in one folder")
	}
}

func TestADatabaseThatTheGameHoldsOpen(t *testing.T) {
	d := editortest.NewDesk(t)
	path := d.NewDatabase("slot.db", "PRAGMA journal_mode = WAL; CREATE TABLE p(hp); INSERT INTO p VALUES (100)")
	g := watch(d, path, rounds.DefaultLimits)
	database, err := sql.Open("sqlite", path)
	d.Must(err)
	defer database.Close()
	for _, hp := range []int{90, 80, 70} {
		_, err = database.Exec("UPDATE p SET hp = ?", hp)
		d.Must(err)
		_, err = g.Capture(t.Context())
		d.Must(err)
	}
	g.wantHistory(4, "tables.p.0.hp", "1:100 2:90 3:80 4:70")
}

func TestAFolderThatIsOneSave(t *testing.T) {
	d := editortest.NewDesk(t)
	metadata := d.Content("../../testdata/bullet-hero/metadata-g1/metadata.json")
	d.File("metadata.json", metadata)
	d.File("level.json", d.Content("../../testdata/bullet-hero/level-g0-mixed/level.json"))
	g := watch(d, d.Folder, rounds.DefaultLimits)
	for n := range 2 {
		d.File("metadata.json", strings.Replace(metadata, "{", fmt.Sprintf(`{"plays": %d, `, n), 1))
		_, err := g.Capture(t.Context())
		d.Must(err)
	}
	g.wantHistory(3, "metadata.plays", "1: 2:0 3:1")
}

func TestOneSaveOfAnArchive(t *testing.T) {
	d := editortest.NewDesk(t)
	pack := func(hp int) {
		var packed strings.Builder
		w := zip.NewWriter(&packed)
		for _, name := range []string{"a.json", "b.json"} {
			member, err := w.Create(name)
			d.Must(err)
			fmt.Fprintf(member, `{"hp": %d}`, hp)
		}
		d.Must(w.Close())
		d.File("saves.zip", packed.String())
	}
	pack(1)
	g := watch(d, filepath.Join(d.Folder, "saves.zip", "b.json"), rounds.DefaultLimits)
	for hp := 2; hp <= 3; hp++ {
		pack(hp)
		_, err := g.Capture(t.Context())
		d.Must(err)
	}
	g.wantHistory(3, "hp", "1:1 2:2 3:3")
}

func TestFollowingTheGameNeverDropsAnEdit(t *testing.T) {
	d := editortest.NewDesk(t)
	save := d.MustOpen(d.File("slot.json", `{"hp": 1, "gold": 1}`))
	d.File("slot.json", `{"hp": 2, "gold": 1}`)
	if followed, err := save.Follow(t.Context()); !followed || err != nil || save.View().UndoLabel != "" {
		t.Fatalf("followed %v, %v, with %q to undo", followed, err, save.View().UndoLabel)
	}
	d.Set(save, "gold", "500")
	d.File("slot.json", `{"hp": 3, "gold": 1}`)
	if followed, err := save.Follow(t.Context()); followed || err != nil {
		t.Fatalf("followed %v, %v", followed, err)
	}
	d.WantValue(save, "hp", "2")
	d.WantValue(save, "gold", "500")
}

// Every item of a save of 100 MB changes, and all its numbers are candidates.
func BenchmarkNarrow100MB(b *testing.B) {
	path := filepath.Join(b.TempDir(), "slot.json")
	write := func(hp int) {
		var text strings.Builder
		text.WriteString(`{"units": [{}`)
		for i := 0; text.Len() < 100e6; i++ {
			fmt.Fprintf(&text, `,{"id":%d,"name":"Colonist %d","hp":%d,"pos":[%d.5,2.25],"job":"hauling"}`, i, i, hp, i)
		}
		if err := os.WriteFile(path, []byte(text.String()+"]}"), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	write(100)
	save, err := editor.WorkspaceAt(disk.Home(b.TempDir())).Open(b.Context(), path, store.Options{})
	if err != nil {
		b.Fatal(err)
	}
	recorder, _ := rounds.NewRecorder(save.View(), rounds.DefaultLimits)
	defer recorder.Close()
	_, _ = recorder.Capture(b.Context())
	write(101)
	_, _ = recorder.Capture(b.Context())
	b.ReportAllocs()
	for b.Loop() {
		if n, err := recorder.Narrow(b.Context(), nil, rounds.Unchanged); err != nil || n.Count < 1e6 {
			b.Fatal(n, err)
		}
	}
}
