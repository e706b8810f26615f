package author

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/note"
)

// Request is two states of a save, and the profile that is to learn the difference.
type Request struct {
	Before, After doc.Document
	File          string // the path or name of Before's file
	Title         string // of the step or fix; optional

	Profile *migrate.Profile // nil for a new one
	Source  string           // Profile's text
	Game    Game             // for a new one, or one that has no domain
}

// Step is a drafted step. One without rules only changes the generation.
type Step struct {
	Domain, From, To, Title string
	Rules                   []Rule
}

// Draft is a profile with something drafted in it. It has been loaded, and run on the save before.
type Draft struct {
	Name   string // of the profile
	Source string // its whole text
	Steps  []Step // none for a fix, or if no generation went up
	Rules  []Rule // of all steps, or of the fix

	Result      doc.Document // what the draft makes of the save before
	Unexplained []Difference // between Result and the save after
	Remarks     []string     // what the author should know

	// Fixture is declared in Source, if there are steps. Its paths start at the profile's folder: put the file of the
	// save before at Save, and Result, wrapped as that file is, at Expected.
	Fixture migrate.Fixture
}

// DraftStep infers, for each domain whose generation went up, the step from a save before a game update to one after.
// It drafts changes of shape only: what play changed in between is left in Unexplained. A save that the profile can
// already take part of the way is migrated that far first.
func DraftStep(ctx context.Context, r Request) (*Draft, error) {
	w, err := newWork(ctx, r)
	if err != nil {
		return nil, err
	}
	start, err := w.caughtUp()
	if err != nil {
		return nil, err
	}
	for _, d := range w.domainsOf(start) {
		step := Step{
			Domain: d.Name,
			From:   w.generationOf(d, start),
			Title:  cmp.Or(r.Title, ToDo+"say what this step does"),
		}
		if later := d.generations(r.After); later != nil {
			step.To = later[len(later)-1]
		}
		domain := w.game.Domain(d.Name)
		if step.To == "" || step.From == "" || sameGeneration(domain, step.From, step.To) {
			continue
		}
		if goesDown(domain, step.From, step.To) {
			return nil, fmt.Errorf(
				"%s goes down from generation %q to %q, so nothing was drafted; give the older save first",
				d.Name,
				step.From,
				step.To,
			)
		}
		step.Rules = inferRules(ctx, w.domainsOf(start), d, step, start, r.After)
		if err := w.addStep(step); err != nil {
			return nil, err
		}
	}
	if w.Steps == nil {
		w.Remarks = append(w.Remarks, "No generation goes up between the two saves, so there is no step to draft.")
	}
	return w.finishSteps()
}

// work is a draft in the making.
type work struct {
	Draft
	ctx     context.Context
	request Request
	source  *source
	game    migrate.Game // before the draft
	domains []Domain     // of a new profile
}

func newWork(ctx context.Context, r Request) (w *work, err error) {
	w = &work{ctx: ctx, request: r}
	text := r.Source
	profile := r.Profile
	if profile != nil {
		w.Name = profile.Name
		w.source = parseSource(text)
		if len(profile.Domains) == 0 && len(r.Game.Domains) > 0 {
			profile, err = w.addDomains()
		}
		if err != nil {
			return nil, err
		}
	} else {
		text, err = NewProfile(r.Game, r.Before, r.After)
		if err != nil {
			return nil, err
		}
		w.Name = r.Game.ProfileName()
		w.source = parseSource(text)
		w.domains, _ = r.Game.domains([]doc.Document{r.Before, r.After})
		profile, err = w.load()
		if err != nil {
			return nil, err
		}
	}
	w.game, err = profile.Game(r.File, r.Before)
	return w, cmp.Or(w.source.err, err)
}

// addDomains gives the game's domains to a profile that has none, and loads the result.
func (w *work) addDomains() (*migrate.Profile, error) {
	domains, err := w.request.Game.domains([]doc.Document{w.request.Before, w.request.After})
	if err != nil {
		return nil, err
	}
	for i := range domains {
		end := len(w.source.text)
		w.source.splice(end, end, "\n"+declareDomain(domains, i)+"\n")
	}
	return w.load()
}

// overlay is a profile's folder with the draft in place of its file.
type overlay struct {
	folder fs.FS
	draft  fstest.MapFS
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.draft[name] != nil || o.folder == nil {
		return o.draft.Open(name)
	}
	return o.folder.Open(name)
}

func (w *work) load() (*migrate.Profile, error) {
	if w.source.err != nil {
		return nil, w.source.err
	}
	const name = "(draft).star"
	files := overlay{draft: fstest.MapFS{name: {Data: []byte(w.source.text)}}}
	if w.request.Profile != nil {
		files.folder = w.request.Profile.Files
	}
	p, err := migrate.Load(w.ctx, files, name, name)
	if err != nil {
		return nil, fmt.Errorf("nothing was drafted, because the profile would not load: %w", err)
	}
	return p, nil
}

// caughtUp returns the save before, as far as the profile's steps take it. A gap in them is what is being drafted.
func (w *work) caughtUp() (doc.Document, error) {
	start := w.request.Before
	if len(w.game.Roots) == 0 {
		return start, errNoDomain
	}
	var known []string
	for _, d := range w.domainsOf(start) {
		domain := w.game.Domain(d.Name)
		from := w.generationOf(d, start)
		to := d.Generation(w.request.After)
		reached := from
		for step := domain.StepFrom(from); step != nil; step = domain.StepFrom(reached) {
			next := domain.Label(step.To)
			if to != "" &&
				(sameGeneration(domain, reached, to) || usesThresholds(domain) && goesDown(domain, next, to)) {
				break
			}
			reached = next
		}
		if reached != from && sameGeneration(domain, reached, to) && len(d.At) == 0 {
			w.Remarks = append(w.Remarks, fmt.Sprintf("The profile already takes %s from %s to %s.", d.Name, from, to))
		}
		if label := labelIn(domain, reached); label != "" {
			known = append(known, d.Name+"="+label)
		} else if usesThresholds(domain) { // the run would take it past the newer save
			return start, nil
		}
	}
	// Parts whose step is missing stop the run, and leave the save as it is.
	if target, err := w.game.ParseTarget(strings.Join(known, ",")); err == nil {
		result := w.game.Run(w.ctx, start, target, migrate.RunOptions{})
		if result.Failed != nil {
			return start, result.Err
		}
		if result.Err == nil {
			start = result.Document
		}
	}
	return start, w.ctx.Err()
}

// domainsOf returns the domains that a save has, a root first.
func (w *work) domainsOf(save doc.Document) []Domain {
	if w.request.Profile == nil {
		return w.domains
	}
	var domains []Domain
	for _, row := range w.game.Plan(w.ctx, save, migrate.Target{}).Domains {
		if !slices.ContainsFunc(domains, func(d Domain) bool { return d.Name == row.Name }) {
			known := w.game.Domain(row.Name)
			d := Domain{
				Name:    row.Name,
				At:      row.Path.WithWildcards(),
				Field:   known.GenerationPath(),
				Payload: known.PayloadPath(),
			}
			if len(d.Field) == 0 {
				guess, _ := GuessVersion(save)
				d.Header = guess.Header
			}
			domains = append(domains, d)
		}
	}
	slices.SortStableFunc(domains, func(a, b Domain) int { return len(a.At) - len(b.At) })
	return domains
}

// generationOf also gives one to a save from before the game had a version field.
func (w *work) generationOf(d Domain, save doc.Document) string {
	if generation := d.Generation(save); generation != "" || len(d.At) > 0 && w.request.Profile == nil {
		return generation
	}
	for _, row := range w.game.Plan(w.ctx, save, migrate.Target{}).Domains {
		if row.Name == d.Name && row.State != migrate.Stuck && w.game.Domain(d.Name).HasCurrent() {
			return row.Generation
		}
	}
	first, err := strconv.Atoi(d.Generation(w.request.After))
	if err != nil || first < 1 || d.Header != "" {
		return ""
	}
	w.source.setArgument(w.source.domain(d.Name)(), "missing", strconv.Itoa(first-1))
	return strconv.Itoa(first - 1)
}

func (w *work) addStep(step Step) error {
	d := w.game.Domain(step.Domain)
	taken := d.StepFrom(step.From)
	fitsBelow := taken != nil && taken.Kind == migrate.ThresholdStep && goesDown(d, d.Label(taken.To), step.To)
	if taken != nil && !fitsBelow {
		return fmt.Errorf(
			"the profile already has a step for %s from generation %q, so nothing was added; migrate the save first",
			d.Name,
			step.From,
		)
	}
	w.source.addStep(d, step)
	w.Steps = append(w.Steps, step)
	w.Rules = append(w.Rules, step.Rules...)
	return w.source.err
}

// finishSteps runs the draft, and declares a fixture of what came out.
func (w *work) finishSteps() (*Draft, error) {
	r := w.request
	w.pinOtherDomains()
	p, err := w.load()
	if err != nil {
		return nil, err
	}
	goals := w.goals(p)
	var former []string
	for _, step := range w.Steps {
		d := w.game.Domain(step.Domain)
		former = append(former, d.Name+"="+cmp.Or(d.Label(d.Current), labelIn(p.Domain(d.Name), step.From)))
		w.Remarks = append(w.Remarks, gapRemarks(d, p.Domain(d.Name))...)
	}
	target, err := p.ParseTarget(strings.Join(goals, ","))
	if err != nil {
		return nil, err
	}
	game, err := p.Game(r.File, r.Before)
	if err != nil {
		return nil, err
	}
	result := game.Run(w.ctx, r.Before, target, migrate.RunOptions{})
	w.Result = result.Document
	if result.Err != nil {
		w.Remarks = append(w.Remarks, "The draft does not run on the older save yet: "+result.Err.Error())
	} else if w.Steps != nil {
		w.source.pinFixtures(strings.Join(former, ","))
		w.addFixture(strings.Join(goals, ","), note.Lossy(result.Effects()))
	}
	if w.Steps != nil && p.DefaultTarget().For(p.Domain(w.Steps[0].Domain)) < target.For(p.Domain(w.Steps[0].Domain)) {
		w.Remarks = append(
			w.Remarks,
			"The profile's default target stops before the new step; add a build for it, or choose the target current.",
		)
	}
	return w.finish(p)
}

// pinOtherDomains gives a current generation to each domain that has none, once some other has a step.
func (w *work) pinOtherDomains() {
	if w.Steps == nil {
		return
	}
	for _, d := range w.domainsOf(w.request.After) {
		domain := w.game.Domain(d.Name)
		seen := d.generations(w.request.After)
		hasStep := slices.ContainsFunc(w.Steps, func(step Step) bool { return step.Domain == d.Name })
		if !domain.HasCurrent() && len(domain.Steps) == 0 && !hasStep && seen != nil {
			w.source.pinCurrent(domain, seen[len(seen)-1])
		}
	}
}

// goals returns the parts of the target that takes the older save as far as the newer one, in the drafted profile.
func (w *work) goals(p *migrate.Profile) []string {
	var goals []string
	add := func(domain, generation string) {
		label := labelIn(p.Domain(domain), generation)
		if goal := domain + "=" + label; label != "" && !slices.Contains(goals, goal) {
			goals = append(goals, goal)
		}
	}
	for _, d := range w.domainsOf(w.request.Before) {
		if all := d.generations(w.request.After); all != nil {
			add(d.Name, all[len(all)-1])
		}
	}
	for _, step := range w.Steps {
		add(step.Domain, step.To)
	}
	return goals
}

func (w *work) finish(p *migrate.Profile) (_ *Draft, err error) {
	if p.CanRecognise() && !p.Recognises(w.ctx, w.request.File, w.request.After) {
		w.Remarks = append(w.Remarks, "The profile does not recognise the newer save; widen its recognise function.")
	}
	if OnlySuggests(w.source.text) {
		w.Remarks = append(w.Remarks, OnlySuggested)
	}
	w.Source = w.source.text
	w.Unexplained, err = differences(w.ctx, w.Result, w.request.After, w.domainsOf(w.request.Before))
	if err != nil || w.source.err != nil {
		return nil, cmp.Or(err, w.source.err)
	}
	return &w.Draft, nil
}

// addFixture keeps the save's own file name, by which a profile may tell its domain.
func (w *work) addFixture(target string, notes []note.Note) {
	step := w.Steps[0]
	file := "save.json"
	if w.request.File != "" {
		file = filepath.Base(w.request.File)
	}
	folder := path.Join(cmp.Or(slug(w.Name, "-"), "fixtures"), slug(step.Domain+" "+step.From+" to "+step.To, "-"))
	f := migrate.Fixture{Save: path.Join(folder, file), Expected: path.Join(folder, "expected", file), To: target}
	f.Drafted = migrate.Fingerprint(w.Result)
	for _, n := range notes {
		if name := migrate.NoteName(n); !slices.Contains(f.Notes, name) {
			f.Notes = append(f.Notes, name)
		}
	}
	arguments := []string{quote(f.Save), "expected = " + quote(f.Expected), "to = " + quote(f.To)}
	if f.Notes != nil {
		arguments = append(arguments, "notes = "+enclose("[", each(f.Notes, quote), "]"))
	}
	arguments = append(arguments, "drafted = "+quote(f.Drafted))
	w.Fixture = f
	w.source.extend(w.source.profile, "fixtures", "[]", enclose("fixture(", arguments, ")"))
}
