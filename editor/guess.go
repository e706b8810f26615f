package editor

import "github.com/savewright/savewright/model/doc"

func guessedVersion(doc.Document) []Field { return nil }
