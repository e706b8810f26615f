package repairtab

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/settings"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/repair"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/review"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// repairTab is a damaged save: what is wrong, the ways to mend it, and a preview of each.
type repairTab struct {
	*Tabs
	DamagedSave
	tab    shell.Tab
	donors []string
	rescue *backup.Rescue

	banner       *look.Banner
	diagnosis    *look.Label
	offers       *tree.View
	preview      *review.View
	side, layout *fyne.Container
	lane         *work.Lane
}

func newRepairTab(tabs *Tabs, save DamagedSave) *repairTab {
	host := tabs.host
	r := &repairTab{
		Tabs:        tabs,
		DamagedSave: save,
		banner:      look.NewBanner(),
		diagnosis:   look.Paragraph().AtMost(4),
		preview:     review.NewView(host.Runner, &host.Settings.Notes),
		lane:        host.Runner.Lane(),
	}
	r.offers = tree.NewList(host.Runner,
		tree.Column{Title: "WAYS TO MEND IT, BEST FIRST", Weight: 1},
		tree.Column{Width: 62, Right: true},
	)
	r.offers.Placeholder = "None"
	r.offers.OnSelect = func(tree.Node) { r.showOffer() }
	r.offers.OnActivate = func(tree.Node, int) { r.confirm() }
	buttons := look.Column(6,
		look.NewButton("Fill in from another save…", nil, r.pickDonor),
		look.NewButton("Show all its backups", nil, func() { host.OpenBackups(r.Path) }),
	)
	r.side = look.Column(0,
		look.Strip(look.Heading("What is wrong")),
		look.On(look.Surface, look.Pad(10, 8, r.diagnosis)),
		look.Rule(),
		r.offers,
		look.Rule(),
		look.Pad(8, 6, buttons),
	)
	look.Grow(r.side, r.offers)
	body := look.Split(false, &host.Settings.Repair, look.Sized(280, 0, r.side), r.preview.Box)
	r.layout = look.Above(r.banner.Container, body)
	r.tab = shell.Tab{
		Title:    filepath.Base(r.Path) + " (damaged)",
		Path:     r.Path,
		Status:   "nothing written yet  ·  " + r.Path,
		Content:  r.layout,
		OnShown:  func() { look.Focus(r.offers) },
		OnClosed: r.close,
		Resume:   func() settings.Tab { return settings.NewTab(r.Path, r.Options) },
	}
	return r
}

func (r *repairTab) close() {
	r.preview.Stop()
	r.open = slices.DeleteFunc(r.open, func(other *repairTab) bool { return other == r })
}

func (r *repairTab) pickDonor() {
	r.host.PickFile("Choose a healthy save of the same game", func(path string) {
		r.examine(append([]string{path}, r.donors...))
	})
}

func (r *repairTab) examine(donors []string) {
	openErr := r.OpenErr
	examined := r.Examined
	r.Examined = nil
	r.OpenErr = nil // the file may have changed by the next time, so it is then read again
	work.Start(r.lane, "Looking for ways to mend it", func(ctx context.Context) (*backup.Rescue, error) {
		return backup.NewRescueAfter(ctx, r.host.Workspace, openErr, r.Path, r.Options, donors...)
	}, func(rescue *backup.Rescue, err error) {
		if examined != nil {
			defer examined()
		}
		if errors.Is(err, repair.ErrNotDamaged) { // the game has finished writing it
			r.host.Close(&r.tab)
			r.host.OpenSave(r.Path, r.Options)
			return
		}
		if r.host.Fail(filepath.Base(r.Path)+" is damaged, and was left as it is", err) {
			return
		}
		if r.rescue == nil {
			r.CloseFor(r.Path)
			r.open = append(r.open, r)
			defer r.host.Open(&r.tab)
		}
		r.rescue = rescue
		r.donors = donors
		r.show()
	})
}

func (r *repairTab) show() {
	d := r.rescue.Diagnosis
	r.diagnosis.Set(
		look.Text(look.Sentence(d.Message)), look.Faint(look.Capital(d.Place())), look.Code(d.Excerpt).In(look.Muted),
	)
	var rows []tree.Node
	for _, offer := range r.rescue.Offers {
		rows = append(rows, &tree.Item[*backup.Offer]{ID: offer.ID, Value: offer, Shown: offerRow(offer)})
	}
	r.offers.Clear()
	r.offers.SetRows(rows...)
	if r.WrittenBy != "" {
		r.tab.Status = "restored  ·  " + r.Path
	}
	if len(rows) == 0 {
		r.showBanner(nil)
		r.preview.SetNotes(nil)
		r.preview.Diff.Clear("There is nothing to preview.")
	} else {
		r.showBanner(r.rescue.Offers[0])
		r.offers.Select(0)
	}
	look.Arrange(r.side)
}

// showBanner says what can be done, given the selected offer, which is nil if there is none.
func (r *repairTab) showBanner(offer *backup.Offer) {
	damaged := "This save is damaged"
	state := "The file is untouched."
	if r.WrittenBy != "" {
		damaged = r.WrittenBy + ". " + damaged
		state = "What the file held before is kept as a backup."
	}
	if offer == nil {
		r.banner.Set(look.NewMessage(look.Bad, damaged+", and "+whyNoOffer(r.rescue.Diagnosis),
			"There is no healthy backup either. "+state+
				" Look for a copy in the game's cloud storage or on another machine."))
	} else {
		text := offer.Caution + " " + state + " Choose a way on the left, and check what it keeps and loses."
		r.banner.Set(look.NewMessage(look.Bad, damaged+", but it can be mended", strings.TrimSpace(text),
			look.Primary("Repair and save…", r.confirm)))
	}
	look.Arrange(r.layout)
}

// whyNoOffer claims that nothing is left only of a file that holds nothing.
func whyNoOffer(d *repair.Diagnosis) string {
	switch {
	case d.Cause == repair.Empty:
		return "nothing in it can be recovered"
	case d.Archive:
		return "Savewright cannot mend a cut-off or damaged archive"
	}
	return "Savewright cannot mend it"
}

func offerRow(offer *backup.Offer) tree.Row {
	name := "From what the file still holds"
	if offer.Backup != nil {
		name = "A backup, made " + humanize.Time(offer.Backup.Time)
	} else if offer.Borrows {
		name = "With values from another file"
	}
	badge := review.NotesBadge(offer.Notes)
	if n := look.HowMany(offer.Problems, review.IsError); n > 0 {
		badge = findings.Badge(n, look.Bad)
	}
	return tree.Row{Cells: []tree.Cell{{look.Strong(name)}, badge}, Detail: offer.Title}
}

func (r *repairTab) selected() *backup.Offer {
	offer, _ := tree.ValueOf[*backup.Offer](r.offers.Selected())
	return offer
}

func (r *repairTab) changes(offer *backup.Offer) review.Changes {
	return review.Changes{
		Title:       []look.Span{look.Strong(offer.Title)},
		Before:      r.rescue.Readable,
		After:       offer.Document,
		Effects:     offer.Notes,
		BeforeTitle: "Still readable",
		AfterTitle:  "After the repair",
		Alike:       "all that is still readable is kept",
	}
}

func (r *repairTab) showOffer() {
	offer := r.selected()
	r.showBanner(offer)
	r.preview.Show(r.changes(offer), func(*diffview.Subject) { r.preview.Diff.Step(1) })
	r.preview.SetFindings(offer.Notes, offer.Problems)
}

func (r *repairTab) confirm() {
	offer := r.selected()
	if offer == nil {
		return
	}
	review.Ask(r.host.Shell, review.Request{
		Title:    "Repair " + filepath.Base(r.Path) + "?",
		Verb:     "Repair and save",
		Changes:  r.changes(offer),
		Problems: offer.Problems,
		Text: []string{
			strings.TrimSpace(offer.Caution + " " + look.Sentence(offer.Title)),
			"The damaged file is backed up first. To undo the repair, restore it under Backups.",
		},
		NeedsConsent: offer.NeedsConsent(),
		Confirm:      func(accepted bool) { r.commit(offer, "", accepted) },
		SaveCopy:     func(accepted bool) { r.pickCopy(offer, accepted) },
	})
}

// pickCopy asks where to write an offer, and shows what it would replace there.
func (r *repairTab) pickCopy(offer *backup.Offer, accepted bool) {
	r.host.PickDestination("Save the repaired copy as", editor.Sibling(r.Path, "-repaired", ""), func(out string) {
		read := func(ctx context.Context) (*editor.Replaced, error) {
			return r.host.Workspace.Replaced(ctx, out, r.Options)
		}
		work.Queue(r.lane, "Opening "+filepath.Base(out), read, func(replaced *editor.Replaced, err error) {
			if r.host.Fail("Nothing was written", err) {
				return
			}
			review.AskToReplace(r.host.Shell, out, replaced, offer.Document, func() { r.commit(offer, out, accepted) })
		})
	})
}

func (r *repairTab) commit(offer *backup.Offer, out string, accepted bool) {
	rescue := r.rescue
	write := func(ctx context.Context) (store.Written, error) { return rescue.Commit(ctx, offer, out, accepted) }
	work.Queue(r.lane, "Writing the repair", write, func(written store.Written, err error) {
		if r.host.Fail("The repair was not written", err) {
			return
		}
		if out == "" {
			written.Path = r.Path // the whole save, where the damaged file is one of several
		}
		r.host.Close(&r.tab)
		r.host.OpenWritten(written, "Repaired and saved", r.Options)
	})
}
