package editor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/migrate/author"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

// Authoring is what the user says about a profile that is being written. All of it is optional.
type Authoring struct {
	// For a game with no profile yet:
	Game, Name string
	Version    doc.Path   // the save's own version field; by default it is guessed
	Nested     []doc.Path // the version field of one envelope of each nested domain

	Title string // of the step or fix
	Out   string // the profile's file, if it is not to be in the user's profile folder
}

// genericFolders say nothing about which game a save is from.
var genericFolders = strings.Fields(". / \\ save saves savegame savegames saved savedata data userdata profiles slots remote tmp temp downloads desktop documents")

// SuggestedGame guesses a game's title from where its save lies.
func (v *View) SuggestedGame() string {
	for folder, up := filepath.Dir(v.Path), 0; up < 2; folder, up = filepath.Dir(folder), up+1 {
		if name := filepath.Base(folder); !slices.Contains(genericFolders, strings.ToLower(name)) {
			return name
		}
	}
	return "My Game"
}

// asInput classes what package author refuses as a fault of the request.
func asInput(err error) error {
	if Classify(err) == FailedToRead {
		return &InputError{err}
	}
	return err
}

func refuseBundles(views ...*View) error {
	for _, v := range views {
		if files, ok := v.state.store.(*fileStore); ok && files.bundled {
			return &InputError{fmt.Errorf("%s is a folder of several files; open the one file that this is about, such as %s", v.Title, files.main().name)}
		}
	}
	return nil
}

// proposeNew starts a profile for the game of a save.
func (w *Workspace) proposeNew(ctx context.Context, v *View, a Authoring) (p *Proposal, game author.Game, err error) {
	game = author.Game{Title: cmp.Or(strings.TrimSpace(a.Game), a.Name, v.SuggestedGame()), Name: a.Name, Format: v.Stack()}
	if root, guessed := author.GuessVersion(v.Document); a.Version != nil {
		root, err = author.RootDomain(v.Document, a.Version)
		game.Domains = append(game.Domains, root)
	} else if guessed {
		game.Domains = append(game.Domains, root)
	}
	for _, field := range a.Nested {
		nested, nestedErr := author.NestedDomain(v.Document, field)
		game.Domains, err = append(game.Domains, nested), cmp.Or(err, nestedErr)
	}
	if err != nil {
		return nil, game, asInput(err)
	}
	taken := func() bool {
		return a.Out == "" && slices.ContainsFunc(w.Profiles(ctx), func(e ProfileEntry) bool {
			return strings.EqualFold(e.Name, game.ProfileName()) || strings.EqualFold(stem(e.Source), game.ProfileName())
		})
	}
	if a.Name == "" && a.Out != "" {
		game.Name = author.Game{Title: stem(a.Out)}.ProfileName()
	} else if taken() && a.Name+a.Game != "" {
		return nil, game, &InputError{fmt.Errorf("there is a profile named %s already, and it is left as it is; choose another name", game.ProfileName())}
	}
	for first, n := game.ProfileName(), 2; taken(); n++ {
		game.Name = fmt.Sprint(first, "-", n)
	}
	p = &Proposal{Draft: author.Draft{Name: game.ProfileName()}}
	p.Path, err = w.destination(ctx, p.Name, a.Out)
	return p, game, err
}

// NewProfile proposes a profile that recognises saves like these, wrappers included. It has no steps yet.
func (w *Workspace) NewProfile(ctx context.Context, a Authoring, saves ...*View) (*Proposal, error) {
	if err := refuseBundles(saves...); err != nil {
		return nil, err
	}
	p, game, err := w.proposeNew(ctx, saves[0], a)
	if err != nil {
		return nil, err
	}
	var documents []doc.Document
	for _, v := range saves {
		documents = append(documents, v.Document)
	}
	source, err := author.NewProfile(game, documents...)
	if err != nil {
		return nil, asInput(err)
	}
	if p.setSource(source); game.Domains == nil {
		p.Remarks = append(p.Remarks, "No version field was found, so the profile recognises the game but has nothing to migrate by.")
	} else if root := game.Domains[0]; a.Version == nil {
		p.Remarks = append(p.Remarks, fmt.Sprintf("The version is guessed to be %s, which is %s here.", cmp.Or(root.Field.String(), "the header line"), root.Generation(documents[0])))
	}
	if other := saves[0].Profile; other != nil {
		p.Remarks = append(p.Remarks, "The profile "+other.Name+" recognises this save too, so you will be asked which to use.")
	}
	return p, nil
}

// DraftStep proposes the step from a save before a game update to one after, in their profile or a new one.
// The proposal is Empty if no generation went up.
func (w *Workspace) DraftStep(ctx context.Context, older, newer *View, a Authoring) (*Proposal, error) {
	if older.Profile != nil && newer.Profile != nil && older.Profile.Name != newer.Profile.Name {
		return nil, &InputError{fmt.Errorf("%s is from %s and %s is from %s; give two saves of one game", older.Title, older.Profile.Title, newer.Title, newer.Profile.Title)}
	}
	request := author.Request{Before: older.Document, After: newer.Document, Profile: cmp.Or(older.Profile, newer.Profile)}
	p, err := w.draft(ctx, author.DraftStep, request, a, older, newer)
	if err == nil && p.Steps == nil {
		p.Source, p.Conflicts, p.files = "", nil, nil
		p.Remarks = slices.DeleteFunc(p.Remarks, func(remark string) bool { return remark == copyOfBuiltIn })
	}
	return p, err
}

// beforeEdits is the document before the latest run of edits by hand, saved or not.
func (v *View) beforeEdits() doc.Document {
	i := v.state.current
	for i > 0 && v.state.history[i].steps == nil && v.state.history[i].edit.run != nil {
		i--
	}
	return v.state.history[i].document
}

// HasEdits reports whether there are edits for StepFromEdits and FixFromEdits.
func (v *View) HasEdits() bool { return !v.beforeEdits().Identical(v.Document) }

// StepFromEdits proposes the edits just made as a step to the next generation.
func (w *Workspace) StepFromEdits(ctx context.Context, v *View, a Authoring) (*Proposal, error) {
	return w.draft(ctx, author.StepFromEdits, author.Request{Before: v.beforeEdits(), After: v.Document, Profile: v.Profile}, a, v, v)
}

// FixFromEdits proposes the edits just made as a fix that the profile offers for any save.
func (w *Workspace) FixFromEdits(ctx context.Context, v *View, a Authoring) (*Proposal, error) {
	if v.Status == StatusOld {
		return nil, &InputError{errors.New("a fix runs on saves once they are migrated, and this one is old; migrate it, then make the edits")}
	}
	return w.draft(ctx, author.FixFromEdits, author.Request{Before: v.beforeEdits(), After: v.Document, Profile: v.Profile}, a, v, v)
}

type drafter func(context.Context, author.Request) (*author.Draft, error)

func (w *Workspace) draft(ctx context.Context, write drafter, r author.Request, a Authoring, older, newer *View) (p *Proposal, err error) {
	if err := refuseBundles(older, newer); err != nil {
		return nil, err
	} else if older.Status == StatusAmbiguous {
		return nil, older.Err
	}
	if r.File, r.Title = older.Path, strings.TrimSpace(a.Title); r.Profile != nil {
		p, r.Source, err = w.proposeFrom(ctx, r.Profile, a.Out)
	} else {
		p, r.Game, err = w.proposeNew(ctx, newer, a)
	}
	if err != nil {
		return nil, err
	}
	if r.Profile != nil && !r.Profile.Recognises(ctx, r.File, r.After) {
		r.Source = alsoRecognise(r.Source, r.After)
	}
	draft, err := write(ctx, r)
	if err != nil {
		return nil, asInput(err)
	}
	draft.Remarks = append(p.Remarks, draft.Remarks...)
	p.Draft, p.Newer = *draft, r.After
	if p.setSource(draft.Source); draft.Fixture.Save == "" {
		return p, nil
	}
	for i, name := range []string{draft.Fixture.Save, draft.Fixture.Expected} {
		data, err := older.bytesOf(ctx, []doc.Document{r.Before, draft.Result}[i])
		if err != nil {
			return nil, err
		}
		p.add(name, data)
	}
	return p, nil
}

var generatedRecognise = lazy.Regexp(`(?m)^profile\([^()]*?\brecognise = (recognise|lambda file: recognise\(file\)[\w ()]*),`)

// alsoRecognise widens a profile from NewProfile to a save that an update changed beyond its telltales.
// A recognise that the user has rewritten is left to them.
func alsoRecognise(source string, newer doc.Document) string {
	at := generatedRecognise().FindStringSubmatchIndex(source)
	fresh, err := author.NewProfile(author.Game{}, newer)
	if at == nil || err != nil || !strings.Contains(source, "TELLTALES = ") {
		return source
	}
	n := 2
	for strings.Contains(source, fmt.Sprint("recognise_", n)) {
		n++
	}
	function, _, _ := strings.Cut(fresh, "\nprofile(")
	function = strings.NewReplacer("# A save", "# A later save", "\nTELLTALES = ", fmt.Sprintf("\nTELLTALES_%d = ", n),
		"path in TELLTALES if", fmt.Sprintf("path in TELLTALES_%d if", n), "\ndef recognise(", fmt.Sprintf("\ndef recognise_%d(", n)).Replace(function) + "\n"
	if strings.Contains(source, "\r\n") {
		function = strings.ReplaceAll(function, "\n", "\r\n")
	}
	earlier := source[at[2]:at[3]]
	if earlier == "recognise" {
		earlier = "lambda file: recognise(file)"
	}
	return source[:at[0]] + function + source[at[0]:at[2]] + fmt.Sprintf("%s or recognise_%d(file)", earlier, n) + source[at[3]:]
}

// bytesOf returns a document in the save's wrappers. That of a database is its JSON.
func (v *View) bytesOf(ctx context.Context, d doc.Document) ([]byte, error) {
	files, ok := v.state.store.(*fileStore)
	if !ok {
		return []byte(d.Text()), nil
	}
	var data bytes.Buffer
	err := files.main().file.Encode(ctx, &data, d)
	return data.Bytes(), err
}

// FreezeShape proposes a frozen shape of a domain for each generation that the samples have. With no domain named it
// takes the root one.
func (w *Workspace) FreezeShape(ctx context.Context, domain, out string, samples ...*View) (*Proposal, error) {
	profile := samples[0].Profile
	for _, v := range samples {
		switch {
		case v.Profile == nil || v.Status == StatusTooNew:
			return nil, fmt.Errorf("%s: %w", v.Title, v.Err)
		case v.Profile.Name != profile.Name:
			return nil, &InputError{fmt.Errorf("%s is from %s, not %s; give samples of one game", v.Title, v.Profile.Title, profile.Title)}
		case domain == "" && len(v.state.game.Roots) > 0:
			domain = v.state.game.Roots[0].Domain.Name
		}
	}
	payloads, nested := map[string][]doc.Value{}, []doc.Path{}
	for _, v := range samples {
		nested = append(nested, v.collectPayloads(domain, payloads)...)
	}
	if len(payloads) == 0 {
		return nil, &InputError{fmt.Errorf("the samples hold no domain named %q at a usable generation; inspect one to see its domains", domain)}
	}
	p, source, err := w.proposeFrom(ctx, profile, out)
	if err != nil {
		return nil, err
	}
	for _, generation := range slices.SortedFunc(maps.Keys(payloads), NaturalOrder) {
		file := path.Join(stem(p.Path), author.Game{Title: domain + " " + generation}.ProfileName()+".schema.json")
		schema, err := author.FrozenShape(payloads[generation], nested...)
		if err == nil {
			source, err = author.AddShape(source, domain, generation, file)
		}
		if err != nil {
			return nil, asInput(err)
		}
		p.add(file, []byte(schema))
		p.Remarks = append(p.Remarks, fmt.Sprintf("The shape of %s at generation %s is in %s (samples: %d). It requires every key that they all have and refuses any other, so read it over.",
			domain, generation, file, len(payloads[generation])))
	}
	p.setSource(source)
	return p, nil
}

// collectPayloads files a domain's payloads by generation, and returns where other envelopes lie in them.
func (v *View) collectPayloads(name string, payloads map[string][]doc.Value) (nested []doc.Path) {
	for _, row := range v.Domains {
		if row.Name != name || row.State == migrate.Stuck || row.State == migrate.Odd {
			continue
		}
		domain, pattern := v.Profile.Domain(name), row.Path.General()
		for at, envelope := range v.Document.Root.Select(pattern) {
			if row.Path.Matches(at) || envelope.Get(domain.GenerationPath()).Text() == row.Generation {
				payloads[row.Generation] = append(payloads[row.Generation], envelope.Get(domain.PayloadPath()))
			}
		}
		inside := pattern.Join(domain.PayloadPath()...)
		for _, other := range v.Domains {
			if len(other.Path) > len(inside) && inside.Contains(other.Path) {
				nested = append(nested, other.Path.General()[len(inside):])
			}
		}
	}
	return nested
}

// Views opens saves for looking at. The error names the file.
func (w *Workspace) Views(ctx context.Context, options Options, paths ...string) (views []*View, err error) {
	for _, path := range paths {
		save, err := w.Open(ctx, path, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
		views = append(views, save.View())
	}
	return views, nil
}

// SamplesIn opens the usable saves of one profile in a folder: evenly spread ones, if all would not fit in memory.
func (w *Workspace) SamplesIn(ctx context.Context, options Options, profile, folder string) ([]*View, error) {
	f, err := w.RunBatch(ctx, []string{folder}, Batch{Options: options})
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(f.Rows, func(r *Row) bool { return r.Profile != profile || r.Status == StatusTooNew })
	if len(rows) == 0 {
		return nil, &InputError{fmt.Errorf("%s holds no save of %s; choose another folder", folder, profile)}
	}
	var size int64
	for _, r := range rows {
		size += r.Size
	}
	var paths []string
	for i := 0; i < len(rows); i += 1 + int(size/(4*textBudget)) {
		paths = append(paths, rows[i].Path)
	}
	return w.Views(ctx, options, paths...)
}
