package batch

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"time"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/csvtext"
	"github.com/savewright/savewright/editor/store"
)

// ExportCSV is WriteCSV to a file. It never replaces a save.
func ExportCSV(ctx context.Context, w *editor.Workspace, path string, columns []Column, rows []*Row) error {
	content := func(out io.Writer) error {
		if _, err := io.WriteString(out, csvtext.BOM); err != nil {
			return err
		}
		return WriteCSV(out, columns, rows)
	}
	isSave := func(existing []byte) bool {
		return !bytes.HasPrefix(existing, []byte(csvtext.BOM+"save,")) && store.IsSave(ctx, w.Library, existing, nil)
	}
	return w.Home.Export(ctx, path, content, isSave)
}

// WriteCSV writes a line for each row: its name, its value for each column, and then what every table has.
func WriteCSV(out io.Writer, columns []Column, rows []*Row) error {
	w := csvtext.NewWriter(out)
	heading := []string{"save"}
	for _, column := range columns {
		heading = append(heading, column.Title)
	}
	if err := w.Write(append(heading, "game", "state", "modified", "size")); err != nil {
		return err
	}
	for _, r := range rows {
		cells := []string{r.Name}
		for i := range columns {
			cells = append(cells, r.Value(i).Text)
		}
		modified := ""
		if !r.Modified.IsZero() {
			modified = r.Modified.Format(time.DateTime)
		}
		cells = append(cells, r.Game, string(r.Status), modified, strconv.FormatInt(r.Size, 10))
		if err := w.Write(cells); err != nil {
			return err
		}
	}
	return w.Flush()
}
