package editor

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func TestThePreviewIsTheWrite(t *testing.T) {
	b := newBench(t)
	path := b.sample("oldest")
	original, s := b.content(path), b.open(path)
	preview, err := s.View().Preview(t.Context(), nil)
	b.must(err)
	written, err := b.write(s, WriteOptions{Migrate: true})
	b.must(err)
	if b.content(path) != preview.After.Text() || b.content(written.Backups[0].File) != original || len(written.Backups[0].Notes) != len(preview.Notes) {
		t.Errorf("wrote %s with the backup %+v", b.content(path), written.Backups)
	}
	if v := s.View(); v.Status != StatusCurrent || v.Dirty || s.DiskState(t.Context()) != DiskSame {
		t.Errorf("afterwards the save is %s, dirty: %v", v.Status, v.Dirty)
	}
	if again, err := b.write(s, WriteOptions{Migrate: true}); err != nil || !again.Unchanged || again.Backups != nil {
		t.Errorf("a current save gave %+v, %v", again, err)
	}
	b.must(s.Undo(t.Context()))
	if v := s.View(); v.Document.Text() != original || !v.Dirty {
		t.Error("one undo did not take back the whole migration")
	}
}

func TestASaveFromANewerBuildIsNeverReplaced(t *testing.T) {
	b := newBench(t)
	path := b.sample("current")
	s := b.open(path)
	b.set(s, "day", "1")
	_, err := b.write(s, WriteOptions{})
	b.must(err)
	newer := b.content(b.sample("too-new"))
	b.file("current.save", newer)
	backup, err := b.FindBackup(t.Context(), path, "", Options{})
	b.must(err)

	attempts := map[string]error{"edit": b.open(path).Apply(t.Context(), Delete(doc.MustPath("day")))}
	_, attempts["migrate"] = b.write(b.open(path), WriteOptions{Migrate: true})
	_, attempts["save as"] = b.write(b.open(b.sample("oldest")), WriteOptions{Out: path})
	_, attempts["restore"] = b.Restore(t.Context(), backup, Options{})
	_, attempts["repair"] = b.Rescue(t.Context(), b.file("cut.save", newer[:len(newer)-40]), Options{})
	_, attempts["open a cut one"] = b.Open(t.Context(), filepath.Join(b.folder, "cut.save"), Options{})
	b.file("level/metadata.json", `{"g":4,"v":{"min_generation":0}}`)
	_, attempts["a level, whose write would set its gate"] = b.Open(t.Context(), b.file("level/level.json", `{"g":0,"v":{}}`), Options{})
	_, attempts["save as over a cut one"] = b.write(b.open(b.sample("oldest")), WriteOptions{Out: filepath.Join(b.folder, "cut.save")})
	for attempt, err := range attempts {
		if Classify(err) != FailedTooNew {
			t.Errorf("%s: %v", attempt, err)
		}
	}
	if b.content(path) != newer {
		t.Error("the save changed")
	}
}

func TestAnErrorThatTheWriteIntroducesBlocksIt(t *testing.T) {
	b := newBench(t)
	path := b.sample("current")
	original, s := b.content(path), b.open(path)
	b.set(s, "wallet.gold", "-5")
	if _, err := b.write(s, WriteOptions{}); !is[*BlockedError](err) || b.content(path) != original {
		t.Errorf("got %v", err)
	}
	broken := b.open(b.file("broken.save", s.View().Document.Text()))
	b.set(broken, "day", "3")
	if _, err := b.write(broken, WriteOptions{}); err != nil {
		t.Errorf("an error that was there before blocked the write: %v", err)
	}
}

func TestAnUndeclaredLossMustBeAccepted(t *testing.T) {
	b := newBench(t)
	profile := b.file("game.star", "profile(name = 'game')\ndomain('Save', 'g', 2, [step(1, 2, lambda s: s.set('a', 2))])")
	s, err := b.Open(t.Context(), b.file("slot.json", `{"g":1,"a":1}`), Options{Profile: profile})
	b.must(err)
	b.must(s.Apply(t.Context(), Migrate("Migrate")))
	b.set(s, "b", "1")
	p, err := s.View().Prepare(t.Context(), WriteOptions{})
	b.must(err)
	if _, err := s.Commit(t.Context(), p, false); !errors.Is(err, ErrNotAccepted) {
		t.Fatalf("got %v", err)
	}
	if _, err := s.Commit(t.Context(), p, true); err != nil || b.content(p.Path) != `{"g":2,"a":2,"b":1}` {
		t.Errorf("got %s, %v", b.content(p.Path), err)
	}
}

func TestEditsAreReplayedOnWhatTheGameWrote(t *testing.T) {
	b := newBench(t)
	path := b.file("slot.json", `{"party":[{"id":1,"hp":5},{"id":2,"hp":6}]}`)
	s := b.open(path)
	b.set(s, "party.1.hp", "60")

	b.file("slot.json", `{"party":[{"id":1,"hp":5},{"id":3,"hp":7}]}`)
	if _, err := b.write(s, WriteOptions{}); !errors.Is(err, disk.ErrChanged) || s.DiskState(t.Context()) != DiskChanged {
		t.Fatalf("got %v", err)
	}
	if err := s.Reload(t.Context(), true); err == nil || !strings.Contains(err.Error(), "no longer there") {
		t.Errorf("an edit of an item that is gone gave %v", err)
	}
	b.wantValue(s, "party.1.hp", "60")

	const played = `{"party":[{"id":3,"hp":7},{"id":1,"hp":5},{"id":2,"hp":6}],"day":2}`
	b.file("slot.json", played)
	b.must(s.Reload(t.Context(), true))
	_, err := b.write(s, WriteOptions{})
	if got := b.content(path); err != nil || got != strings.Replace(played, `"hp":6`, `"hp":60`, 1) {
		t.Errorf("got %s, %v", got, err)
	}
	if b.file("slot.json", played); s.DiskState(t.Context()) != DiskReverted {
		t.Error("the old content came back unnoticed")
	}
}

func TestRepairAndItsUndoing(t *testing.T) {
	b := newBench(t)
	whole := b.content(b.sample("current"))
	path := b.file("slot.save", whole[:len(whole)/2])
	b.file("slot.save.bak", whole)
	if _, err := b.Open(t.Context(), path, Options{}); !is[*DamagedError](err) {
		t.Fatalf("got %v", err)
	}
	rescue, err := b.Rescue(t.Context(), path, Options{})
	b.must(err)
	if first := rescue.Offers[0]; first.Backup == nil || !first.Backup.Game {
		t.Errorf("the first offer is %s", first.Title)
	}
	for _, offer := range rescue.Offers {
		out := filepath.Join(b.folder, offer.ID+".out")
		if _, err := rescue.Commit(t.Context(), offer, out, true); err != nil || b.content(out) != offer.Document.Text() {
			t.Errorf("%s: %v", offer.ID, err)
		}
	}
	written, err := rescue.Commit(t.Context(), rescue.Offers[len(rescue.Offers)-1], "", true)
	b.must(err)
	b.must(os.Remove(path))
	backup, err := b.FindBackup(t.Context(), path, written.Backups[0].ID, Options{})
	b.must(err)
	if _, err := b.Restore(t.Context(), backup, Options{}); err != nil || b.content(path) != whole[:len(whole)/2] || b.content(path+".bak") != whole {
		t.Errorf("undoing the repair: %v", err)
	}
}

func TestAUsersProfileReloadsAndCompetes(t *testing.T) {
	b := newBench(t)
	b.folder = b.Home.ProfilesDir()
	const source = "profile(name = 'mine', recognise = lambda f: f.has('hero'))\ndomain('Save', 'version', 3)"
	b.file("mine.star", source)
	b.file("broken.star", "profile(")
	s := b.open(b.sample("current"))
	if v := s.View(); v.Status != StatusAmbiguous || len(v.Candidates) != 2 || v.ReadOnly == nil {
		t.Fatalf("two matching profiles gave %s", v.Status)
	}
	b.must(s.UseProfile(t.Context(), "mine"))
	b.file("mine.star", source+"\nx = (")
	if b.ReloadProfiles(); Classify(s.RefreshProfile(t.Context())) != FailedToMigrate || s.View().Status != StatusCurrent {
		t.Error("a broken edit of the profile was not reported, or replaced the working one")
	}
	b.file("mine.star", strings.Replace(source, "3)", "4, [step(3, 4, lambda s: None)])", 1))
	b.ReloadProfiles()
	if b.must(s.RefreshProfile(t.Context())); s.View().Status != StatusOld {
		t.Errorf("after the profile gained a step the save is %s", s.View().Status)
	}
}
