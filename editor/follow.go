package editor

import "context"

// Follow reads the file again, as a watch does after each of the game's writes, and reports whether it did. It does
// nothing if there are unsaved edits, or if the game has undone our last write. Unlike Reload it forgets the undo
// history, which would otherwise hold every round.
func (s *Save) Follow(ctx context.Context) (followed bool, err error) {
	if s.View().Dirty || s.DiskState(ctx) != DiskChanged {
		return false, ctx.Err()
	}
	err = s.change(ctx, func(st *state) error {
		if s.View().Dirty { // an edit came first
			return nil
		}
		found, err := st.opener.Read(ctx, st.path)
		if err != nil {
			return err
		}
		followed = true
		st.previous = nil
		return st.load(ctx, found)
	})
	return followed && err == nil, err
}
