package batch

import (
	"context"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/overview"
	"github.com/savewright/savewright/editor/store"
	"github.com/savewright/savewright/model/doc"
)

// Choices is what a table offers for its saves.
type Choices struct {
	Columns []Column // the fields of their Overviews
	Fixes   []string // the titles of their profiles' fixes
}

// ChoicesFor looks at one save of each game among the rows, a current one if there is any.
func ChoicesFor(ctx context.Context, w *editor.Workspace, rows []*Row, options store.Options) (Choices, error) {
	var choices Choices
	for _, r := range oneOfEachGame(rows) {
		save, err := w.Open(ctx, r.Path, options)
		if err != nil {
			continue // it opened a moment ago; if it is gone, it offers nothing
		}
		for _, field := range overview.Of(save.View()).Fields() {
			if columnTitled(choices.Columns, field.Label) < 0 {
				choices.Columns = append(choices.Columns, fieldColumn(field))
			}
		}
		if profile := save.View().Profile; profile != nil {
			for _, fix := range profile.Fixes {
				choices.Fixes = append(choices.Fixes, fix.Title)
			}
		}
	}
	return choices, ctx.Err()
}

func oneOfEachGame(rows []*Row) (examples []*Row) {
	for _, r := range rows {
		at := slices.IndexFunc(examples, func(example *Row) bool { return example.Profile == r.Profile })
		switch {
		case !r.Opened():
		case at < 0:
			examples = append(examples, r)
		case r.Status == editor.StatusCurrent:
			examples[at] = r
		}
	}
	slices.SortStableFunc(examples, func(a, b *Row) int { return strings.Compare(b.Profile, a.Profile) }) // none last
	return examples
}

// fieldColumn goes by the field's label, since its path may differ from save to save.
func fieldColumn(field overview.Field) Column {
	label := strings.Clone(field.Label)
	read := func(_ context.Context, v *editor.View) (doc.Value, error) {
		for _, f := range overview.Of(v).Fields() {
			if f.Label == label {
				return f.Value, nil
			}
		}
		return doc.Value{}, nil
	}
	return Column{Title: label, Path: detached(field.Path), Read: read, isLabel: true}
}

// Column returns the Overview field with a label, or else reads the text as a path or a gjson query.
func (c Choices) Column(text string) (Column, error) {
	if at := columnTitled(c.Columns, text); at >= 0 {
		return c.Columns[at], nil
	}
	if strings.ContainsAny(text, "(|") || strings.HasSuffix(text, "#") {
		return QueryColumn(text)
	}
	path, err := doc.ParsePath(text)
	column := PathColumn(path)
	column.Title = text
	return column, err
}
