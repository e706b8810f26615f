package editor_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/editortest"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

func TestThePreviewIsTheWrite(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.Sample("oldest")
	original, s := b.Content(path), b.MustOpen(path)
	preview, err := s.View().Preview(t.Context(), nil)
	b.Must(err)
	written, err := b.Write(s, editor.WriteOptions{Migrate: true})
	b.Must(err)
	if b.Content(path) != preview.After.Text() || b.Content(written.Backups[0].File) != original ||
		len(written.Backups[0].Notes) != len(preview.Notes) {
		t.Errorf("wrote %s with the backup %+v", b.Content(path), written.Backups)
	}
	if v := s.View(); v.Status != editor.StatusCurrent || v.Dirty || s.DiskState(t.Context()) != editor.DiskSame {
		t.Errorf("afterwards the save is %s, dirty: %v", v.Status, v.Dirty)
	}
	if again, err := b.Write(s, editor.WriteOptions{Migrate: true}); err != nil || !again.Unchanged ||
		again.Backups != nil {
		t.Errorf("a current save gave %+v, %v", again, err)
	}
	b.Must(s.Undo(t.Context()))
	if v := s.View(); v.Document.Text() != original || !v.Dirty {
		t.Error("one undo did not take back the whole migration")
	}
}

func TestASaveFromANewerBuildIsNeverReplaced(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.Sample("current")
	s := b.MustOpen(path)
	b.Set(s, "day", "1")
	_, err := b.Write(s, editor.WriteOptions{})
	b.Must(err)
	newer := b.Content(b.Sample("too-new"))
	b.File("current.save", newer)
	found, err := backup.Find(t.Context(), b.Workspace, path, "", store.Options{})
	b.Must(err)

	attempts := map[string]error{"edit": b.MustOpen(path).Apply(t.Context(), editor.Delete(doc.MustPath("day")))}
	_, attempts["migrate"] = b.Write(b.MustOpen(path), editor.WriteOptions{Migrate: true})
	_, attempts["save as"] = b.Write(b.MustOpen(b.Sample("oldest")), editor.WriteOptions{Out: path})
	_, attempts["restore"] = backup.Restore(t.Context(), b.Workspace, found, store.Options{})
	_, attempts["repair"] = backup.NewRescue(
		t.Context(), b.Workspace, b.File("cut.save", newer[:len(newer)-40]), store.Options{},
	)
	_, attempts["open a cut one"] = b.Open(t.Context(), filepath.Join(b.Folder, "cut.save"), store.Options{})
	b.File("level/metadata.json", `{"g":4,"v":{"min_generation":0}}`)
	_, attempts["a level, whose write would set its gate"] = b.Open(
		t.Context(), b.File("level/level.json", `{"g":0,"v":{}}`), store.Options{},
	)
	_, attempts["save as over a cut one"] = b.Write(
		b.MustOpen(b.Sample("oldest")), editor.WriteOptions{Out: filepath.Join(b.Folder, "cut.save")},
	)
	for attempt, err := range attempts {
		if failure.Classify(err) != failure.TooNew {
			t.Errorf("%s: %v", attempt, err)
		}
	}
	if b.Content(path) != newer {
		t.Error("the save changed")
	}
}

func TestAnErrorThatTheWriteIntroducesBlocksIt(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.Sample("current")
	original, s := b.Content(path), b.MustOpen(path)
	b.Set(s, "wallet.gold", "-5")
	if _, err := b.Write(s, editor.WriteOptions{}); !failure.Is[*failure.BlockedError](err) ||
		b.Content(path) != original {
		t.Errorf("got %v", err)
	}
	broken := b.MustOpen(b.File("broken.save", s.View().Document.Text()))
	b.Set(broken, "day", "3")
	if _, err := b.Write(broken, editor.WriteOptions{}); err != nil {
		t.Errorf("an error that was there before blocked the write: %v", err)
	}
}

func TestAnUndeclaredLossMustBeAccepted(t *testing.T) {
	b := editortest.NewDesk(t)
	profile := b.File(
		"game.star", "profile(name = 'game')\ndomain('Save', 'g', 2, [step(1, 2, lambda s: s.set('a', 2))])",
	)
	s, err := b.Open(t.Context(), b.File("slot.json", `{"g":1,"a":1}`), store.Options{Profile: profile})
	b.Must(err)
	b.Must(s.Apply(t.Context(), editor.Migrate("Migrate")))
	b.Set(s, "b", "1")
	p, err := s.View().Prepare(t.Context(), editor.WriteOptions{})
	b.Must(err)
	if _, err := s.Commit(t.Context(), p, false); !errors.Is(err, failure.ErrNotAccepted) {
		t.Fatalf("got %v", err)
	}
	if _, err := s.Commit(t.Context(), p, true); err != nil || b.Content(p.Path) != `{"g":2,"a":2,"b":1}` {
		t.Errorf("got %s, %v", b.Content(p.Path), err)
	}
}

func TestEditsAreReplayedOnWhatTheGameWrote(t *testing.T) {
	b := editortest.NewDesk(t)
	path := b.File("slot.json", `{"party":[{"id":1,"hp":5},{"id":2,"hp":6}]}`)
	s := b.MustOpen(path)
	b.Set(s, "party.1.hp", "60")

	b.File("slot.json", `{"party":[{"id":1,"hp":5},{"id":3,"hp":7}]}`)
	if _, err := b.Write(s, editor.WriteOptions{}); !errors.Is(err, disk.ErrChanged) ||
		s.DiskState(t.Context()) != editor.DiskChanged {
		t.Fatalf("got %v", err)
	}
	if err := s.Reload(t.Context(), true); err == nil || !strings.Contains(err.Error(), "no longer there") {
		t.Errorf("an edit of an item that is gone gave %v", err)
	}
	b.WantValue(s, "party.1.hp", "60")

	const played = `{"party":[{"id":3,"hp":7},{"id":1,"hp":5},{"id":2,"hp":6}],"day":2}`
	b.File("slot.json", played)
	b.Must(s.Reload(t.Context(), true))
	_, err := b.Write(s, editor.WriteOptions{})
	if got := b.Content(path); err != nil || got != strings.Replace(played, `"hp":6`, `"hp":60`, 1) {
		t.Errorf("got %s, %v", got, err)
	}
	b.File("slot.json", played)
	if s.DiskState(t.Context()) != editor.DiskReverted {
		t.Error("the old content came back unnoticed")
	}
}

func TestRepairAndItsUndoing(t *testing.T) {
	b := editortest.NewDesk(t)
	whole := b.Content(b.Sample("current"))
	path := b.File("slot.save", whole[:len(whole)/2])
	b.File("slot.save.bak", whole)
	if _, err := b.Open(t.Context(), path, store.Options{}); !failure.Is[*failure.DamagedError](err) {
		t.Fatalf("got %v", err)
	}
	rescue, err := backup.NewRescue(t.Context(), b.Workspace, path, store.Options{})
	b.Must(err)
	if first := rescue.Offers[0]; first.Backup == nil || !first.Backup.Game {
		t.Errorf("the first offer is %s", first.Title)
	}
	for _, offer := range rescue.Offers {
		out := filepath.Join(b.Folder, offer.ID+".out")
		if _, err := rescue.Commit(t.Context(), offer, out, true); err != nil ||
			b.Content(out) != offer.Document.Text() {
			t.Errorf("%s: %v", offer.ID, err)
		}
	}
	written, err := rescue.Commit(t.Context(), rescue.Offers[len(rescue.Offers)-1], "", true)
	b.Must(err)
	b.Must(os.Remove(path))
	found, err := backup.Find(t.Context(), b.Workspace, path, written.Backups[0].ID, store.Options{})
	b.Must(err)
	if _, err := backup.Restore(t.Context(), b.Workspace, found, store.Options{}); err != nil ||
		b.Content(path) != whole[:len(whole)/2] || b.Content(path+".bak") != whole {
		t.Errorf("undoing the repair: %v", err)
	}
}

func TestAUsersProfileReloadsAndCompetes(t *testing.T) {
	b := editortest.NewDesk(t)
	b.Folder = b.Home.ProfilesDir()
	const source = "profile(name = 'mine', recognise = lambda f: f.has('hero'))\ndomain('Save', 'version', 3)"
	b.File("mine.star", source)
	b.File("broken.star", "profile(")
	s := b.MustOpen(b.Sample("current"))
	if v := s.View(); v.Status != editor.StatusAmbiguous || len(v.Candidates) != 2 || v.ReadOnly == nil {
		t.Fatalf("two matching profiles gave %s", v.Status)
	}
	b.Must(s.UseProfile(t.Context(), "mine"))
	b.File("mine.star", source+"\nx = (")
	b.Reload()
	if failure.Classify(s.RefreshProfile(t.Context())) != failure.ToMigrate || s.View().Status != editor.StatusNoSteps {
		t.Error("a broken edit of the profile was not reported, or replaced the working one")
	}
	b.File("mine.star", strings.Replace(source, "3)", "4, [step(3, 4, lambda s: None)])", 1))
	b.Reload()
	b.Must(s.RefreshProfile(t.Context()))
	if s.View().Status != editor.StatusOld {
		t.Errorf("after the profile gained a step the save is %s", s.View().Status)
	}
}
