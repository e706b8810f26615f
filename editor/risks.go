package editor

import "github.com/savewright/savewright/migrate"

// Risks returns the notes on the write itself, such as an unproved checksum. They come before those of its Effects.
func (p *Pending) Risks() []migrate.Effect {
	return p.Notes[:len(p.Notes)-len(migrate.Notes(p.Effects))]
}
