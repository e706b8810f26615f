package batch

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
)

// identity tells one game's files from another's.
type identity struct {
	profile string          // if that recognised the file
	keys    store.KeySample // otherwise
}

func identityOf(v *editor.View, chosen bool) identity {
	if v.Profile != nil && (!chosen || v.Profile.CanRecognise()) {
		return identity{profile: v.Profile.Name}
	}
	return identity{keys: store.SampleKeys(v.Document.Root)}
}

// keepToOneGame leaves alone the files that a change fits but that are not the game's that it is meant for. It refuses
// if that game cannot be told, or the change fits nothing.
//
// Saves that do not meet the condition count too. Otherwise a condition that only a stray file meets would choose it.
func keepToOneGame(rows []*Row) error {
	games := map[string]int{}
	recognised := 0
	var unknown []*Row
	for _, r := range rows {
		if r.identity.profile != "" {
			recognised++
		}
		if r.fits && r.identity.profile != "" {
			games[r.identity.profile]++
		} else if r.fits {
			unknown = append(unknown, r)
		}
	}
	switch {
	case len(games) > 1 || len(games) == 1 && len(unknown) > recognised:
		return severalGames(games, len(unknown))
	case len(unknown) > recognised:
		return keepToOneShape(unknown)
	}
	for _, r := range unknown {
		r.leaveAlone("no profile recognises it, unlike the saves around it")
	}
	if len(games) == 0 {
		return fitsNothing(rows)
	}
	return nil
}

func severalGames(games map[string]int, unknown int) error {
	var counts []string
	for _, name := range slices.Sorted(maps.Keys(games)) {
		counts = append(counts, fmt.Sprintf("%s: %d", name, games[name]))
	}
	if unknown > 0 {
		counts = append(counts, fmt.Sprintf("none: %d", unknown))
	}
	return failure.Input(&MixedError{Profiles: strings.Join(counts, ", ")})
}

// MixedError refuses a change that fits the files of several games.
type MixedError struct {
	Profiles string // each with its count; empty if no file has one
}

func (e *MixedError) Error() string {
	if e.Profiles == "" {
		return "the change fits files of several kinds, and no profile says which of them are the saves"
	}
	return "the change fits the saves of several profiles (" + e.Profiles + ")"
}

// keepToOneShape is keepToOneGame for files that no profile knows: it keeps those that are like most of them.
// Where there is no such majority, the condition may make one.
func keepToOneShape(rows []*Row) error {
	usual, found := majority(rows)
	if !found {
		selected := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.unselected })
		if len(selected) == 0 {
			return nil
		}
		usual, found = majority(selected)
	}
	if !found {
		return failure.Input(&MixedError{})
	}
	for _, r := range rows {
		if !r.identity.keys.Alike(usual) {
			r.leaveAlone("its keys are unlike those of the saves around it")
		}
	}
	return nil
}

// majority returns keys that more than half of the rows are like, by the Boyer–Moore vote.
func majority(rows []*Row) (leader store.KeySample, found bool) {
	lead := 0
	for _, r := range rows {
		if lead == 0 {
			leader = r.identity.keys
		}
		if r.identity.keys.Alike(leader) {
			lead++
		} else {
			lead--
		}
	}
	votes := 0
	for _, r := range rows {
		if r.identity.keys.Alike(leader) {
			votes++
		}
	}
	return leader, 2*votes > len(rows)
}

// fitsNothing gives the reason of one save, a recognised one if there is any. It is nil if none opened.
func fitsNothing(rows []*Row) error {
	var example *Row
	for _, r := range rows {
		if r.Result == ResultLeftAlone && (example == nil || example.Profile == "" && r.Profile != "") {
			example = r
		}
	}
	if example == nil {
		return nil
	}
	return failure.Inputf("the change fits no save here, so nothing was written. %s: %s", example.Name, example.Remark)
}
