package tree

import "slices"

// SetColumns replaces the columns. The rows must be replaced too, if their cells no longer match.
func (v *View) SetColumns(columns ...Column) { v.columns = slices.Clone(columns) }
