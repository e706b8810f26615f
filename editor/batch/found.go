package batch

import (
	"context"
	"slices"

	"github.com/savewright/savewright/editor"
	"github.com/savewright/savewright/editor/discover"
)

// FoundSaves lists the saves in the folders that profiles declare, the most recently played first.
func FoundSaves(ctx context.Context, w *editor.Workspace) ([]*Row, error) {
	folders := discover.ThisMachine().DeclaredFolders(ctx, w.Library)
	if folders == nil {
		return nil, ctx.Err()
	}
	f, err := Run(ctx, w, folders, Job{Depth: List})
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(f.Rows, func(r *Row) bool { return r.Status == editor.StatusNoProfile })
	slices.SortStableFunc(rows, func(a, b *Row) int { return b.Modified.Compare(a.Modified) })
	return rows, nil
}
