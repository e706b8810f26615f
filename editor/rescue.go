package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/repair"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// backupsOffered bounds how many healthy backups a rescue reads and offers.
const backupsOffered = 3

// Rescue is a damaged save and the ways to mend it. Nothing is written until Commit.
type Rescue struct {
	Path      string
	Diagnosis *repair.Diagnosis
	Readable  doc.Document // what the damaged file still holds, to compare each offer with; its Root may be missing
	Offers    []*Offer     // best first; none if nothing is recoverable

	opener   *opener
	snapshot *disk.Snapshot
}

// Offer is one way to mend a save.
type Offer struct {
	ID       string            `json:"id"`
	Title    string            `json:"title"`
	Backup   *Backup           `json:"backup,omitempty"`   // if it restores one
	Borrows  bool              `json:"borrows,omitempty"`  // it takes values from another file
	Notes    []migrate.Effect  `json:"notes,omitempty"`    // a Confirm one must be accepted
	Problems []migrate.Problem `json:"problems,omitempty"` // from the profile's checks
	Document doc.Document      `json:"-"`

	FromDonor bool `json:"-"` // it borrows from one of the donors that were given, not from a backup

	file *wrap.File
}

// Rescue diagnoses a file and works out the repairs. Donors are other saves to fill a lost part from, besides the
// backups. A healthy file gives repair.ErrNotDamaged, and one from a newer build its *migrate.TooNewError.
func (w *Workspace) Rescue(ctx context.Context, path string, options Options, donors ...string) (*Rescue, error) {
	o, err := w.opener(ctx, options)
	if err != nil {
		return nil, err
	}
	r := &Rescue{opener: o}
	save, openErr := w.Open(ctx, path, options)
	if openErr == nil && save.View().Status == StatusTooNew {
		return nil, save.View().Err
	} else if openErr == nil {
		return nil, repair.ErrNotDamaged
	}
	if damaged, ok := errors.AsType[*DamagedError](openErr); ok {
		r.Path, r.Diagnosis = damaged.Path, damaged.Diagnosis
	} else if errors.Is(openErr, sqlite.ErrDamaged) {
		r.Path, r.Diagnosis = disk.Resolve(path), &repair.Diagnosis{Cause: repair.Corrupt, Message: openErr.Error(), Layer: "SQLite", Offset: -1}
	} else {
		return nil, openErr
	}
	if r.snapshot, err = disk.Read(ctx, r.Path); err != nil {
		return nil, err
	}
	sources := r.offerBackups(ctx)
	for _, path := range slices.Backward(donors) {
		donor, err := w.Open(ctx, path, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
		sources = slices.Insert(sources, 0, donor.View())
	}
	return r, r.offerRepairs(ctx, o.wrapOptions(openErr), sources, len(donors))
}

func (r *Rescue) offerBackups(ctx context.Context) (healthy []*View) {
	backups, _ := r.opener.Backups(r.Path) // salvage is still worth offering if they cannot be listed
	slices.SortStableFunc(backups, func(a, b Backup) int { return b.Time.Compare(a.Time) })
	for _, b := range backups {
		if len(healthy) == backupsOffered || r.opener.Health(ctx, b, r.opener.Options) != nil {
			continue
		}
		save, err := r.opener.OpenBackup(ctx, r.Path, b, r.opener.Options)
		if err != nil {
			continue
		}
		view, title := save.View(), "Restore the backup"
		if b.Game {
			title = "Restore the game's backup " + b.ID
		}
		problems, _ := view.Check(ctx)
		when := b.Time.Local().Format("2 Jan 2006 15:04")
		healthy, r.Offers = append(healthy, view), append(r.Offers, &Offer{
			ID: b.ID, Title: title + " from " + when, Backup: &b, Document: view.Document, Problems: problems,
			Notes: []migrate.Effect{{Kind: migrate.Lost, Count: 1, Why: "Whatever was played after " + when + " is not in this backup."}},
		})
	}
	return healthy
}

// offerRepairs fills in from the sources, of which the user gave the first few.
func (r *Rescue) offerRepairs(ctx context.Context, options wrap.Options, sources []*View, given int) error {
	var donors []repair.Donor
	var known []*migrate.Profile // a salvage may have lost the keys that its profile goes by
	for _, v := range sources {
		if donors = append(donors, repair.Donor{Name: v.Title, Doc: v.Document}); known == nil && v.Profile != nil {
			known = []*migrate.Profile{v.Profile}
		}
	}
	repairs, _ := repair.Options(ctx, r.snapshot.Data, options, donors...) // with none, the offers say so by being empty
	for _, fixed := range repairs {
		found := &opened{store: &fileStore{parts: []part{{file: fixed.File, onDisk: fixed.Doc}}}, document: fixed.Doc}
		if found.profiles = r.opener.recognise(ctx, r.Path, fixed.Doc); len(found.profiles) == 0 {
			found.profiles = known
		}
		save, err := r.opener.newSave(ctx, r.Path, found)
		if err != nil {
			return err
		} else if save.View().Status == StatusTooNew {
			return save.View().Err
		}
		offer := newOffer(fixed)
		if offer.Problems, err = save.View().Check(ctx); err != nil {
			offer.Problems = append(offer.Problems, migrate.Problem{Severity: migrate.Error, Message: err.Error(), Advice: "The game may refuse the repaired save."})
		}
		offer.FromDonor = offer.Borrows && repair.DonorOf(fixed.ID) < given
		offer.blameTheCut()
		if r.Offers = append(r.Offers, offer); !offer.Borrows && !r.Readable.Root.Exists() {
			r.Readable = fixed.Doc
		}
	}
	// The salvage and its fillings come last and keep the same values, so only their errors tell them apart.
	if first := slices.IndexFunc(r.Offers, (*Offer).salvages); first >= 0 {
		slices.SortStableFunc(r.Offers[first:], func(a, b *Offer) int { return a.errorCount() - b.errorCount() })
	}
	return ctx.Err()
}

func (o *Offer) salvages() bool { return o.Borrows || o.ID == repair.Salvage }

func (o *Offer) errorCount() (n int) {
	for _, p := range o.Problems {
		if p.Severity == migrate.Error {
			n++
		}
	}
	return n
}

// blameTheCut rewords the problems of values that a salvage has only part of.
func (o *Offer) blameTheCut() {
	o.Problems = slices.Clone(o.Problems)
	for i, p := range o.Problems {
		if o.salvages() && slices.ContainsFunc(o.Notes, func(n migrate.Effect) bool { return n.Kind == migrate.Lost && p.Path.Contains(n.Path) }) {
			o.Problems[i] = p.CutShort()
		}
	}
}

func newOffer(fixed repair.Repair) *Offer {
	offer := &Offer{ID: fixed.ID, Title: fixed.Title, Document: fixed.Doc, file: fixed.File, Borrows: repair.DonorOf(fixed.ID) >= 0}
	for _, n := range fixed.Notes {
		kind := migrate.Lost
		if n.Kind == repair.MadeUp {
			kind = migrate.Reconstructed
		}
		// A new checksum vouches for data that may be wrong, so someone must have looked at it.
		offer.Notes = append(offer.Notes, migrate.Effect{Kind: kind, Path: n.Path, First: n.Path, Count: 1, Why: n.Why, Confirm: fixed.ID == repair.Resign})
	}
	return offer
}

// Commit writes an offer over the damaged file, which is backed up first, or to out if that is given.
func (r *Rescue) Commit(ctx context.Context, offer *Offer, out string, acceptLoss bool) (Written, error) {
	if !acceptLoss && slices.ContainsFunc(offer.Notes, func(e migrate.Effect) bool { return e.Confirm }) {
		return Written{}, ErrNotAccepted
	}
	path, expected := r.Path, r.snapshot
	if out != "" && !disk.SamePath(out, path) {
		path, expected = out, nil
	}
	if offer.Backup != nil {
		return r.opener.restore(ctx, *offer.Backup, path, expected)
	}
	file := encoded(ctx, offer.file, offer.Document)
	file.Path, file.Expected = path, expected
	return r.opener.writeFiles(ctx, record("Repair: "+offer.Title, offer.Notes), file)
}
