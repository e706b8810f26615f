// Package overview gives a save's values the names that people know them by. It lays the cards that a profile
// declares, the user's pins and, failing those, guesses over a document, and makes the edits that their controls need.
package overview

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/migrate/cards"
	"github.com/savewright/savewright/model/disk"
	"github.com/savewright/savewright/model/doc"
)

// Overview is the labels of one document. It never changes, and is safe for use from several goroutines.
type Overview struct {
	Game       string // the title in the game's own files, for a profile that serves many games
	Folder     string // where the files of names were found; empty if nowhere
	UsesFolder bool   // the profile takes names from files
	Pins       []Pin
	Err        error // what could not be read; the rest still works

	view     *editor.View
	document doc.Document
	declared *cards.Overview
	files    map[*cards.Names]*Table
	parts    []part
}

// part is cards with what their paths start at: one save of the document, or for pins all of it.
type part struct {
	root   doc.Path
	save   doc.Value // opened once, since a slot may be JSON in a string
	cards  []cards.Card
	tables map[*cards.Names]*Table
	pinned bool
}

// Of returns the overview of a view's document. It looks at a few small files, so call it off the UI thread, and
// once for each view.
func Of(v *editor.View) *Overview {
	o := &Overview{view: v, declared: new(cards.Overview)}
	if v.Opener() == nil { // a closed save
		return o
	}
	var profileErr error
	if v.Profile != nil {
		o.declared, profileErr = v.Profile.Overview()
	}
	remembered, memoryErr := loadMemory(o.home())
	filesErr := o.readFiles(remembered)
	if game := remembered.game(o.identity()); game != nil {
		o.Pins = game.Pins
	}
	o.Err = errors.Join(profileErr, memoryErr, filesErr)
	return o.With(v.Document)
}

// With returns the overview of another document of the same save, such as the old side of a diff. Some names come
// from the document itself, so a report that masks values must pass the masked one.
func (o *Overview) With(d doc.Document) *Overview {
	other := *o
	other.document = d
	other.parts = nil
	if len(o.declared.Cards) > 0 {
		for _, root := range o.view.Game().SavePaths(d) {
			save := d.Get(root).Opened()
			other.addPart(part{root: root, save: save, cards: o.cardsFor(save)})
		}
	}
	if len(o.Pins) > 0 {
		other.addPart(part{save: d.Root, cards: other.pinCards(), pinned: true})
	}
	return &other
}

func (o *Overview) cardsFor(save doc.Value) []cards.Card {
	return slices.DeleteFunc(slices.Clone(o.declared.For(save)), func(c cards.Card) bool {
		return c.Game != "" && c.Game != o.Game
	})
}

func (o *Overview) addPart(p part) {
	p.tables = map[*cards.Names]*Table{}
	for _, names := range namesIn(p.cards) {
		p.tables[names] = o.table(names, p.save)
	}
	o.parts = append(o.parts, p)
}

func (o *Overview) table(names *cards.Names, save doc.Value) *Table {
	switch {
	case names.File != "" && o.files[names] == nil && names.Otherwise != nil:
		return o.table(names.Otherwise, save)
	case names.File != "":
		return o.files[names]
	case names.Path == nil:
		return newTable(names.Entries)
	}
	// This is read again after each edit, so it stops where a list does.
	return readTable(save, o.declared.PathIn(save, nil, names.Path), names, MaxRows)
}

// namesIn returns each table that the cards use, once.
func namesIn(all []cards.Card) []*cards.Names {
	var used []*cards.Names
	add := func(names *cards.Names) {
		for ; names != nil && !slices.Contains(used, names); names = names.Otherwise {
			used = append(used, names)
		}
	}
	for _, card := range all {
		for _, f := range card.Fields {
			add(f.Names)
		}
		for _, list := range card.Lists {
			add(list.Names)
			for _, column := range list.Columns {
				add(column.Names)
			}
		}
	}
	return used
}

// inside returns a path of the document as the part's cards spell it.
func (p *part) inside(path doc.Path) (doc.Path, bool) {
	if !p.root.Contains(path) {
		return nil, false
	}
	return path[len(p.root):], true
}

func (o *Overview) home() disk.Home { return o.view.Opener().Library.Home }

// saveFolder is that of the save itself, also while one of its backups is shown.
func (o *Overview) saveFolder() string { return filepath.Dir(o.view.Name()) }
