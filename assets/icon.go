package assets

import _ "embed"

// Icon is the program's icon, a PNG made from icon.svg.
//
//go:embed icon.png
var Icon []byte
