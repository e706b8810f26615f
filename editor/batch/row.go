package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/sqlite"
	"github.com/savewright/savewright/model/wrap"
)

// The statuses that only a Row has.
const (
	StatusDamaged    editor.Status = "damaged"
	StatusLocked     editor.Status = "locked" // by a password
	StatusUnreadable editor.Status = "unreadable"
	StatusMigrated   editor.Status = "migrated"
)

// StatusOrder is every status, those that need attention first.
var StatusOrder = []editor.Status{
	StatusDamaged, StatusUnreadable, StatusLocked, editor.StatusStuck, editor.StatusAmbiguous, editor.StatusTooNew,
	editor.StatusOld, StatusMigrated, editor.StatusCurrent, editor.StatusNoSteps, editor.StatusNoProfile,
}

// problemsKept bounds what one row lists.
const problemsKept = 20

// Row is what a batch found out about one save. It shares no text with the save, so a table of thousands is small.
type Row struct {
	Path     string        `json:"file"`
	Name     string        `json:"name"` // from Folder.Base, with forward slashes
	Size     int64         `json:"size"`
	Modified time.Time     `json:"modified,omitzero"`
	Format   string        `json:"format,omitempty"`
	Profile  string        `json:"profile,omitempty"`
	Game     string        `json:"game,omitempty"`
	Target   string        `json:"target,omitempty"`
	Status   editor.Status `json:"status"`

	Domains      []RowDomain    `json:"domains"`
	Steps        int            `json:"steps"`
	Notes        []note.Note    `json:"notes"`    // the lossy ones
	Problems     []note.Problem `json:"problems"` // the first few, errors first
	ProblemCount int            `json:"problem_count"`
	Remark       string         `json:"remark,omitempty"`

	Values      []Value      `json:"-"` // for each of Job.Columns; nil if it did not open
	Result      Result       `json:"result,omitempty"`
	Changes     []Difference `json:"changes,omitempty"` // the first few that a Change makes
	ChangeCount int          `json:"change_count,omitempty"`
	Advice      []string     `json:"advice,omitempty"` // what to know before the write

	Written bool          `json:"written"`
	Out     string        `json:"out,omitempty"`
	Backups []string      `json:"backups,omitempty"` // the copies
	Failure *failure.Info `json:"-"`

	source     candidate
	doubtful   bool   // it does not open, and nothing in it says that it is a save
	unselected bool   // by Job.Where
	fits       bool   // the Change is one for a file like this
	staged     string // the action of a write that waits for that of its archive
	identity   identity
}

// Value returns the save's value for one of Job.Columns.
func (r *Row) Value(column int) Value {
	if column >= len(r.Values) {
		return Value{}
	}
	return r.Values[column]
}

// Opened reports whether the save could be read.
func (r *Row) Opened() bool { return r.Format != "" }

// RowDomain is the envelopes of one domain that were found at one generation.
type RowDomain struct {
	Name       string        `json:"name"`
	Generation string        `json:"generation"`
	Target     string        `json:"target"`
	State      migrate.State `json:"state"`
}

// Migratable reports whether the save is old and nothing but an acceptance is known to stand in the way.
func (r *Row) Migratable() bool {
	return r.Status == editor.StatusOld && (r.Failure == nil || r.Failure.Class == failure.ToWrite)
}

// Generations spells up to limit domains in one line, such as "Save 1 → 3, Gear 1 → 4". Those at their target are left
// out, unless all are.
func (r *Row) Generations(limit int) string {
	var parts []string
	for _, d := range r.Domains {
		text := d.Name + " " + d.Generation
		if d.State == migrate.Old || d.State == migrate.Stuck {
			text += " → " + d.Target
		}
		if d.State != migrate.Current && d.State != migrate.Stepless && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	if parts == nil && len(r.Domains) > 0 {
		return r.Domains[0].Name + " " + r.Domains[0].Generation
	}
	return display.Some(parts, limit)
}

func newRow(c candidate) *Row {
	return &Row{
		Path:     c.path,
		Name:     c.name,
		Size:     c.size,
		Modified: c.modTime,
		Domains:  []RowDomain{},
		Notes:    []note.Note{},
		Problems: []note.Problem{},
		source:   c,
	}
}

func (r *Row) describe(v *editor.View) {
	r.Format = v.Format
	r.Status = v.Status
	r.Steps = len(v.Steps)
	if v.Profile != nil {
		r.Profile = v.Profile.Name
		r.Game = v.Profile.Title
		r.Target = v.Target.Title
	}
	for _, p := range v.Suggested {
		r.remark(fmt.Sprintf("It resembles a save of %s. If it is one, choose the profile %s.", p.Title, p.Name))
	}
	for _, d := range v.Domains {
		r.Domains = append(r.Domains, RowDomain{
			Name:       d.Name,
			Generation: strings.Clone(d.Generation),
			Target:     d.Target,
			State:      d.State,
		})
	}
}

// describeForeign is describe for a file that the chosen profile is kept off.
func (r *Row) describeForeign(v *editor.View) {
	const text = "The profile %s does not recognise it. Name the file itself to use that profile anyway."
	r.Format = v.Format
	r.Status = editor.StatusNoProfile
	r.Remark = fmt.Sprintf(text, v.Profile.Name)
}

func (r *Row) advise(sentences []string) {
	for _, sentence := range sentences {
		r.Advice = append(r.Advice, strings.Clone(sentence))
	}
}

func (r *Row) recordWrite(written store.Written) {
	r.Written = !written.Unchanged
	for _, backup := range written.Backups {
		r.Backups = append(r.Backups, backup.File)
	}
	if r.Written && r.Out == "" {
		r.source.measure()
		r.Size = r.source.size
		r.Modified = r.source.modTime
	}
	if r.Result == ResultPending && r.Written {
		r.Result = ResultChanged
	} else if r.Result == ResultPending {
		r.Result = ResultSame
	}
	if r.Steps > 0 && r.Written {
		r.Status = StatusMigrated
	} else if r.Steps > 0 {
		r.Status = editor.StatusCurrent
		r.Remark = "The output already holds the migrated save."
	}
}

func (r *Row) remark(sentence string) { r.Remark = strings.TrimSpace(r.Remark + " " + sentence) }

func (r *Row) remarkOnQuirks(ctx context.Context, v *editor.View) error {
	quirks, err := v.Quirks(ctx)
	for _, quirk := range quirks {
		if places := quirk.Places(); places != "" {
			r.remark(fmt.Sprintf("%s (at %s).", quirk.Message, places))
		} else {
			r.remark(quirk.Message + ".")
		}
	}
	return err
}

// record copies the findings, so that they hold no reference to the save's text.
func (r *Row) record(notes []note.Note, problems []note.Problem) {
	for _, n := range notes {
		var also []doc.Path
		for _, path := range n.Also {
			also = append(also, detached(path))
		}
		r.Notes = append(r.Notes, note.Note{
			Shared:  n.Shared,
			Also:    also,
			Kind:    n.Kind,
			Path:    detached(n.Path),
			First:   detached(n.First),
			Count:   n.Count,
			Why:     strings.Clone(n.Why),
			Confirm: n.Confirm,
		})
	}
	r.ProblemCount = len(problems)
	for _, p := range problems[:min(len(problems), problemsKept)] {
		kept := note.Problem{Severity: p.Severity, Path: detached(p.Path), Message: strings.Clone(p.Message)}
		r.Problems = append(r.Problems, kept)
	}
}

func detached(path doc.Path) doc.Path {
	path = slices.Clone(path)
	for i := range path {
		path[i].Key = strings.Clone(path[i].Key)
	}
	return path
}

// failedToOpen says why, and whether the file may well be no save at all.
func (r *Row) failedToOpen(err error, head []byte) {
	r.Status = StatusUnreadable
	r.Failure = failure.InfoOf(err)
	if known, ok := errors.AsType[*failure.GameError](err); ok {
		r.Profile = known.Profile.Name
		r.Game = known.Profile.Title
	}
	damage, _ := errors.AsType[*wrap.DamagedError](err)
	switch {
	case r.Failure.Class == failure.TooNew:
		r.Status = editor.StatusTooNew
	case errors.Is(err, migrate.ErrBadTarget):
		r.Status = editor.StatusStuck
	case failure.IsAny(err, wrap.ErrPasswordNeeded, wrap.ErrWrongPassword): // any noise may pass for cipher text
		r.Status = StatusLocked
		r.doubtful = !utf8.Valid(head)
	case damage != nil: // a log line such as "[12:00] started" passes for a damaged list
		bare := damage.Cause == wrap.Syntax && utf8.Valid(head) && bytes.ContainsAny(head, "[{")
		r.Status = StatusDamaged
		r.doubtful = damage.NoFormat || bare && !bytes.Contains(head, []byte(`":`))
	case failure.IsAny(err, wrap.ErrDamaged, sqlite.ErrDamaged):
		r.Status = StatusDamaged
	case failure.IsAny(err, wrap.ErrUnknownFormat, wrap.ErrStackMismatch, disk.ErrTooLarge):
		r.doubtful = true
	}
	r.doubtful = r.doubtful && r.source.parts == nil
}
