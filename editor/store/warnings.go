package store

import (
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/note"
	"github.com/savewright/savewright/model/repair"
)

// warningsOf returns what a user should know of a file that opened.
func warningsOf(file *format.File) []note.Problem {
	warnings := pastedTextWarnings(file)
	if err := file.ReadOnly(); err != nil {
		warnings = append(warnings, note.Problem{Severity: note.Warning, Message: err.Error()})
	}
	for _, path := range file.WrongChecksums() {
		warnings = append(warnings, note.Problem{
			Severity: note.Warning,
			Path:     path,
			Message: "This checksum is not what the profile computes: the save was edited, or this build sums " +
				"otherwise.",
			Advice: "The next edit writes the profile's value.",
		})
	}
	return warnings
}

// pastedTextWarnings names the text around a code, and chat text above JSON, which opens as if it were a header.
func pastedTextWarnings(file *format.File) []note.Problem {
	message, advice := file.PasteWarning()
	if message == "" {
		message = repair.Pasted(file.Doc)
		advice = "Unless the game wrote it, the game may not read this file. The repair command removes it."
	}
	if message == "" {
		return nil
	}
	return []note.Problem{{Severity: note.Warning, Message: message, Advice: advice}}
}
