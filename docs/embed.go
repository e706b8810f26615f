// Package docs is the manual, which the window carries with it.
package docs

import "embed"

// Files holds the pages and their images.
//
//go:embed *.md images
var Files embed.FS
