package batch

import (
	"io"
	"strconv"
	"time"

	"github.com/savewright/savewright/editor/csvtext"
)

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
