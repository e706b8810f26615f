package profiles

import (
	"context"
	"path/filepath"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/savewright/savewright/editor/authoring"
	"github.com/savewright/savewright/editor/library"
	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/shell"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// profilesTab lists the profiles, with the domains and steps of the selected one.
type profilesTab struct {
	*Manager
	tab           shell.Tab
	lane          *work.Lane
	list, domains *tree.View
	title         *look.Label
	banner        *look.Banner
	detail        *fyne.Container
}

// ShowProfiles opens the list of profiles.
func (m *Manager) ShowProfiles() {
	if m.listTab != nil {
		m.Show(&m.listTab.tab)
		return
	}
	t := &profilesTab{Manager: m, lane: m.Runner.Lane(), title: look.Line(), banner: look.NewBanner()}
	t.list = tree.NewList(m.Runner, tree.Column{Title: "Game", Weight: 26}, tree.Column{Title: "Name", Weight: 20},
		tree.Column{Title: "Holds", Weight: 20}, tree.Column{Title: "Source", Weight: 34})
	t.list.OnSelect = func(tree.Node) { t.showSelected() }
	t.list.Gutter = true
	t.domains = tree.New(m.Runner, tree.Column{Title: "Domain", Weight: 26}, tree.Column{Title: "Chain", Weight: 74})
	bar := look.Row(
		4,
		look.Tool("Import…", theme.DownloadIcon(), m.PickImport),
		look.Tool("Draft a step…", theme.DocumentCreateIcon(), m.DraftStep),
		look.Tool("Show in folder", theme.FolderIcon(), m.ShowProfileFolder),
		look.Tool("Reload", theme.ViewRefreshIcon(), m.ReloadProfiles),
	)
	t.detail = look.Above(t.banner.Container, look.Strip(t.title), t.domains)
	t.tab = shell.Tab{
		Title:   "Profiles",
		Status:  "Your own profiles are in " + m.Workspace.Home.ProfilesDir() + ". They reload when you save them.",
		Content: look.Above(look.Toolbar(bar), look.Split(true, &m.Settings.Profiles, t.list, t.detail)),
		OnShown: func() { look.Focus(t.list) },
		OnClosed: func() {
			t.lane.Stop()
			m.listTab = nil
		},
	}
	m.listTab = t
	m.Open(&t.tab)
	t.load()
}

func (t *profilesTab) load() {
	list := func(ctx context.Context) ([]library.Entry, error) { return t.Workspace.Profiles(ctx), nil }
	work.Start(t.lane, "Loading profiles", list, func(entries []library.Entry, _ error) {
		rows := make([]tree.Node, len(entries))
		for i, e := range entries {
			rows[i] = &tree.Item[library.Entry]{ID: e.Source + e.Name, Value: e, Shown: profileRow(e)}
		}
		t.list.SetRows(rows...)
		t.list.MarkFirstIfNone()
		t.showSelected()
	})
}

func profileRow(e library.Entry) tree.Row {
	source := tree.Cell{look.Faint(e.Source)}
	if !e.BuiltIn {
		source = tree.Cell{look.Text(filepath.Base(e.Source)), look.Faint("in your profile folder")}
	}
	if e.Err != nil {
		return tree.Row{
			Sign:  look.Sign(look.Bad),
			Cells: []tree.Cell{{look.Text("Does not load").In(look.Bad)}, {look.Code(e.Name)}, nil, source},
		}
	}
	steps := 0
	for _, d := range e.Profile.Domains {
		steps += len(d.Steps)
	}
	holds := look.Count(len(e.Profile.Domains), "domain") + ", " + look.Count(steps, "step")
	return tree.Row{
		Sign:  look.Sign(look.Good),
		Cells: []tree.Cell{{look.Text(e.Profile.Title)}, {look.Code(e.Name)}, {look.Text(holds)}, source},
	}
}

func (t *profilesTab) showSelected() {
	e, _ := tree.ValueOf[library.Entry](t.list.Selected())
	t.banner.Set(look.Message{})
	t.domains.Placeholder = ""
	t.domains.Clear()
	t.title.Set(look.Strong(e.Name), look.Faint(e.Source))
	if e.Err != nil {
		t.banner.Set(look.Message{
			Tone:    look.Bad,
			Title:   filepath.Base(e.Source) + " has an error",
			Actions: []look.Action{look.Primary("Show in folder", t.ShowProfileFolder)},
			Text: look.Sentence(e.Err.Error()) +
				" The other profiles still work. Correct it in any text editor, and it reloads by itself.",
		})
	} else if e.Profile != nil {
		t.domains.Placeholder = "It declares no domain, so it opens this game's saves but does not migrate them."
		t.domains.Unfold = func(tree.Node) bool { return len(e.Profile.Domains) <= 8 }
		t.domains.SetRows(domainRows(e.Profile)...)
	}
	look.Arrange(t.detail)
}

func domainRows(p *migrate.Profile) (rows []tree.Node) {
	for _, d := range p.Domains {
		row := &tree.Item[struct{}]{
			ID: d.Name,
			Shown: tree.Row{
				Cells: []tree.Cell{
					{look.Strong(d.Name)},
					{look.Text(d.Chain()), look.Faint("· " + look.Count(len(d.Steps), "step"))},
				},
			},
		}
		for i, step := range d.Steps {
			about := tree.Cell{look.Text(step.Title)}
			if !step.Verified {
				about = append(about, look.Faint("· not verified against the game"))
			}
			span := look.Text(step.Span())
			row.Below = append(
				row.Below,
				&tree.Item[struct{}]{ID: strconv.Itoa(i), Shown: tree.Row{Cells: []tree.Cell{{span}, about}}},
			)
		}
		rows = append(rows, row)
	}
	return rows
}

// PickImport asks for a profile to Import.
func (m *Manager) PickImport() {
	m.PickFile("Choose a profile (.star)", m.Import)
}

// Import shows a shared profile, and copies it to the user's profile folder if the user agrees.
func (m *Manager) Import(path string) {
	work.Start(m.Runner.Lane(), "Reading the profile", func(ctx context.Context) (*authoring.Proposal, error) {
		return authoring.ImportProfile(ctx, m.Workspace, path)
	}, func(p *authoring.Proposal, err error) {
		if !m.Fail(filepath.Base(path)+" was not imported", err) {
			m.review(
				p,
				"Import the profile "+p.Name+"?",
				"Import",
				"It can read only its own folder and the saves that you open with it.",
			)
		}
	})
}
