package editor

import "github.com/savewright/savewright/model/doc"

// Sum adds two numbers exactly.
func Sum(a, b doc.Value) (doc.Value, error) { return add(a, b) }
