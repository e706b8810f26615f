package editor

import (
	"context"

	"github.com/savewright/savewright/editor/failure"
	"github.com/savewright/savewright/editor/store"
)

// OpenBytes opens a save that is in no file, such as a code from the clipboard, under a name for its title. The save
// shares data's memory. Until it is written with WriteOptions.Out, View.HasFile is false.
func (w *Workspace) OpenBytes(ctx context.Context, name string, data []byte, options store.Options) (*Save, error) {
	o, err := store.NewOpener(ctx, w.Library, options)
	if err != nil {
		return nil, err
	}
	found, err := o.ReadBytes(ctx, name, data)
	if err != nil {
		return nil, err
	}
	return NewSave(ctx, o, name, found)
}

// HasFile reports whether the save can be written in place.
func (v *View) HasFile() bool { return store.HasFile(v.state.store) }

// Code returns what would be written, as the text that a game imports. Like a write, it refuses errors, and losses
// that are not accepted.
func (p *Pending) Code(ctx context.Context, acceptLoss bool) (string, error) {
	if err := p.Refusal(acceptLoss); err != nil {
		return "", err
	}
	code, err := store.Code(ctx, p.view.state.store, p.After)
	if err != nil {
		return "", failure.Refusal(err)
	}
	return code, nil
}
