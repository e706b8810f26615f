package ui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/savewright/savewright/migrate"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/ui/diffview"
	"github.com/savewright/savewright/ui/look"
	"github.com/savewright/savewright/ui/tree"
	"github.com/savewright/savewright/ui/work"
)

// notesList shows what a step or a repair invents or discards, with the reasons.
type notesList struct {
	content fyne.CanvasObject
	list    *tree.View
	count   *look.Label
}

func newNotesList(runner *work.Runner, chosen func(migrate.Effect)) *notesList {
	n := &notesList{list: newNotesView(runner), count: look.Line()}
	n.list.Placeholder = "Nothing is invented or lost here."
	n.list.OnSelect = func(node tree.Node) {
		if note, ok := tree.ValueOf[migrate.Effect](node); ok {
			chosen(note)
		}
	}
	n.content = look.Above(look.Strip(look.Grow(look.Row(10, look.Heading("Notes"), n.count), n.count)), n.list)
	return n
}

func (n *notesList) show(notes []migrate.Effect) {
	n.list.Clear()
	n.list.SetRows(noteRows(notes)...)
	if len(notes) == 0 {
		n.count.Set()
	} else {
		n.count.Set(look.Faint("What cannot be carried over exactly. Click a note to see the value."))
	}
}

func newNotesView(runner *work.Runner) *tree.View {
	list := tree.NewList(runner, tree.Column{Weight: 1})
	list.Gutter = true
	return list
}

// noteRows puts the notes that must be accepted first.
func noteRows(notes []migrate.Effect) (rows []tree.Node) {
	for _, confirm := range []bool{true, false} {
		for i, note := range notes {
			if note.Confirm == confirm {
				rows = append(rows, &tree.Item[migrate.Effect]{ID: strconv.Itoa(i), Value: note, Shown: noteRow(note)})
			}
		}
	}
	return rows
}

func noteRow(note migrate.Effect) tree.Row {
	tone := noteTone(note)
	line := tree.Cell{look.Strong(look.Capital(kindWord(note.Kind))).In(tone), pathSpan(note.Path)}
	if note.Confirm {
		line = slices.Insert(line, 1, look.Text("(needs your consent)").In(tone))
	}
	if note.Count > 1 {
		line = append(line, look.Faint("· "+look.Count(note.Count, "value")))
	}
	if note.Step != "" {
		line = append(line, look.Faint("· "+note.Step))
	}
	return tree.Row{Sign: look.Sign(look.Warn).In(tone), Cells: []tree.Cell{line}, Detail: note.Why}
}

func noteTone(note migrate.Effect) look.Tone {
	switch {
	case note.Confirm:
		return look.Bad
	case note.Kind.Lossy():
		return look.Warn
	}
	return look.Muted
}

func kindWord(kind migrate.Kind) string {
	if kind == migrate.Undeclared {
		return "undeclared loss"
	}
	return string(kind)
}

func pathSpan(path doc.Path) look.Span {
	if len(path) == 0 {
		return look.Text("the whole save")
	}
	return look.Code(path.String())
}

// flagsOf labels a diff's rows. Each effect's path is followed through the moves that came after it.
func flagsOf(effects []migrate.Effect) (flags []diffview.Flag) {
	for i, effect := range effects {
		if effect.Kind == migrate.Exact {
			continue
		}
		flag := diffview.Flag{Path: migrate.Destination(effects[i+1:], effect.Path), Tone: noteTone(effect), Label: kindWord(effect.Kind)}
		flags = append(flags, flag)
		if effect.Kind == migrate.Lost {
			// A value that is gone is listed under the name that it had at the start.
			flag.Path = migrate.Origin(effects[:i], effect.Path)
			flags = append(flags, flag)
		}
	}
	return flags
}
