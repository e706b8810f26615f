package migrate

import "github.com/savewright/savewright/model/wrap"

// Wrapping is what a profile says about the bytes around its saves.
type Wrapping struct {
	Format []wrap.Spec // its stack, or the first of several
}
