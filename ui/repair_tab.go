package ui

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/backup"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/repair"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/findings"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// repairTab is a damaged save: what is wrong, the ways to mend it, and a preview of each.
type repairTab struct {
	app     *App
	tab     shell.Tab
	path    string
	options store.Options
	donors  []string
	did     string // the write of ours that left it damaged, if one did
	rescue  *backup.Rescue

	banner    *look.Banner
	diagnosis *look.Label
	offers    *tree.View
	preview   *changesView
	lane      *work.Lane
	arrange   func()
}

// closeRepair closes the tab of a damaged file, which is out of date once the file is written or examined again.
func (a *App) closeRepair(path string) {
	for _, r := range slices.Clone(a.repairs) {
		if disk.SamePath(r.path, path) {
			a.Close(&r.tab)
		}
	}
}

func (r *repairTab) close() {
	r.preview.lane.Stop()
	r.app.repairs = slices.DeleteFunc(r.app.repairs, func(other *repairTab) bool { return other == r })
}

func (a *App) openRepair(path string, options store.Options, did string) {
	r := &repairTab{
		app:       a,
		path:      path,
		did:       did,
		options:   options,
		banner:    look.NewBanner(),
		diagnosis: look.Paragraph().AtMost(4),
		lane:      a.Runner.Lane(),
	}
	r.offers = tree.NewList(
		a.Runner, tree.Column{Title: "WAYS TO MEND IT, BEST FIRST", Weight: 1}, tree.Column{Width: 62, Right: true},
	)
	r.offers.Placeholder = "None"
	r.offers.OnSelect = func(tree.Node) { r.showOffer() }
	r.offers.OnActivate = func(tree.Node, int) { r.confirm() }
	r.preview = newChangesView(a.Runner, &a.Settings.Notes)
	more := look.Pad(
		8,
		6,
		look.Column(
			6,
			look.NewButton("Fill in from another save…", nil, r.pickDonor),
			look.NewButton("Show all its backups", nil, func() { a.openBackups(path) }),
		),
	)
	side := look.Grow(
		look.Column(
			0,
			look.Strip(look.Heading("What is wrong")),
			look.On(look.Surface, look.Pad(10, 8, r.diagnosis)),
			look.Rule(),
			r.offers,
			look.Rule(),
			more,
		),
		r.offers,
	)
	layout := look.Above(
		r.banner.Container, look.Split(false, &a.Settings.Repair, look.Sized(280, 0, side), r.preview.box),
	)
	r.arrange = func() {
		look.Arrange(layout)
		look.Arrange(side)
	}
	r.tab = shell.Tab{
		Title: filepath.Base(path) + " (damaged)", Status: "nothing written yet  ·  " + path, Content: layout,
		OnShown: func() { look.Focus(r.offers) }, OnClosed: r.close,
	}
	r.examine(nil)
}

func (r *repairTab) pickDonor() {
	r.app.PickFile("Choose a healthy save of the same game", func(path string) {
		r.examine(append([]string{path}, r.donors...))
	})
}

func (r *repairTab) examine(donors []string) {
	work.Start(r.lane, "Looking for ways to mend it", func(ctx context.Context) (*backup.Rescue, error) {
		return backup.NewRescue(ctx, r.app.workspace, r.path, r.options, donors...)
	}, func(rescue *backup.Rescue, err error) {
		if errors.Is(err, repair.ErrNotDamaged) { // the game has finished writing it
			r.app.Close(&r.tab)
			r.app.open(r.path, r.options, r.app.remember)
			return
		}
		if r.app.Fail(filepath.Base(r.path)+" is damaged, and was left as it is", err) {
			return
		}
		if r.rescue == nil {
			r.app.closeRepair(r.path)
			r.app.repairs = append(r.app.repairs, r)
			defer r.app.Open(&r.tab)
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
	damaged, state := "This save is damaged", "The file is untouched."
	if r.did != "" {
		damaged = r.did + ". " + damaged
		state = "What the file held before is kept as a backup."
		r.tab.Status = "restored  ·  " + r.path
	}
	if len(rows) == 0 {
		r.banner.Set(message(look.Bad, damaged+", and nothing in it can be recovered",
			"There is no healthy backup either. "+state+
				" Look for a copy in the game's cloud storage or on another machine."))
		r.preview.setNotes(nil)
		r.preview.diff.Clear("There is nothing to preview.")
	} else {
		r.banner.Set(message(look.Bad, damaged+", but it can be mended",
			state+
				" Choose a way on the left, and check what it keeps and loses.", look.Primary(
				"Repair and save…", r.confirm,
			)))
		r.offers.Select(0)
	}
	r.arrange()
}

func offerRow(offer *backup.Offer) tree.Row {
	name := "From what the file still holds"
	if offer.Backup != nil {
		name = "A backup, made " + humanize.Time(offer.Backup.Time)
	} else if offer.Borrows {
		name = "With values from another file"
	}
	badge := notesBadge(offer.Notes)
	if n := look.HowMany(offer.Problems, isError); n > 0 {
		badge = findings.Badge(n, look.Bad)
	}
	return tree.Row{Cells: []tree.Cell{{look.Strong(name)}, badge}, Detail: offer.Title}
}

func (r *repairTab) selected() *backup.Offer {
	offer, _ := tree.ValueOf[*backup.Offer](r.offers.Selected())
	return offer
}

func (r *repairTab) changes(offer *backup.Offer) changes {
	return changes{
		title:       []look.Span{look.Strong(offer.Title)},
		before:      r.rescue.Readable,
		after:       offer.Document,
		effects:     offer.Notes,
		beforeTitle: "Still readable",
		afterTitle:  "After the repair",
		alike:       "all that is still readable is kept",
	}
}

func (r *repairTab) showOffer() {
	offer := r.selected()
	r.preview.show(r.changes(offer), func(*diffview.Subject) {})
	r.preview.setFindings(offer.Notes, offer.Problems)
}

func (r *repairTab) confirm() {
	offer := r.selected()
	if offer == nil {
		return
	}
	r.app.review(review{
		title:    "Repair " + filepath.Base(r.path) + "?",
		verb:     "Repair and save",
		changes:  r.changes(offer),
		problems: offer.Problems,
		text: []string{
			look.Sentence(offer.Title),
			"The damaged file is backed up first. To undo the repair, restore it under Backups.",
		},
		consent: offer.NeedsConsent(),
		do:      func(accepted bool) { r.commit(offer, "", accepted) },
		copy: func(accepted bool) {
			r.app.PickDestination(
				"Save the repaired copy as",
				editor.Sibling(r.path, "-repaired", ""),
				func(out string) {
					r.app.confirmReplace(out, offer.Document, r.options, func() { r.commit(offer, out, accepted) })
				},
			)
		},
	})
}

func (r *repairTab) commit(offer *backup.Offer, out string, accepted bool) {
	rescue := r.rescue
	work.Queue(r.lane, "Writing the repair", func(ctx context.Context) (store.Written, error) {
		return rescue.Commit(ctx, offer, out, accepted)
	},
		func(written store.Written, err error) {
			if r.app.Fail("The repair was not written", err) {
				return
			}
			if out == "" {
				written.Path = r.path // the whole save, where the damaged file is one of several
			}
			r.app.Close(&r.tab)
			r.app.openWritten(written, "Repaired and saved", r.options)
		})
}
