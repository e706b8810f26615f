package repair

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/note"
)

const pastedTitle = "Remove the text around the save"

var (
	// fence is a Markdown code fence, or its end.
	fence = lazy.Regexp("^\\s*(?:(?:```+|~~~+)\\w*\\s*)+$")
	// sentence has a word of one person writing to another. A game's header has none, or starts with a mark.
	sentence = lazy.Regexp(`(?i)^(?:\pL[^\n]*?\b)?(?:hi|hello|hey|i|my|me|you|your|here|please|thanks|thank|attached|` +
		`below|help|regards|cheers)\b(?:[ ,.:!?'’]|\s*$)`)
)

func isFence(text string) bool { return fence().MatchString(text) }

// isChat reports whether text is what a chat, a ticket or a mail puts around a pasted save.
func isChat(text string) bool {
	if len(text) > longestTyped || strings.Contains(text, `":`) {
		return false
	}
	for line := range strings.Lines(text) {
		if isFence(line) || sentence().MatchString(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}

// pastedLines returns the lines of chat that start a document's lead. A game's own header may follow them.
func pastedLines(lead string) string {
	lead = strings.TrimPrefix(lead, "\ufeff")
	end, at := 0, 0
	for line := range strings.Lines(lead) {
		if strings.HasPrefix(strings.TrimSpace(line), "/*") {
			break // a comment is part of the save
		}
		at += len(line)
		if isChat(line) || end > 0 && !gameHeader().MatchString(line) {
			end = at
		}
	}
	return lead[:end]
}

// gameHeader is a line that starts with a mark, or is one word such as a hash.
var gameHeader = lazy.Regexp(`^(?:[#/;]|[\w+/=-]{8,}\s*$)`)

func (w *Damaged) pastedLead() string {
	start, _ := w.Start()
	return pastedLines(w.Text[:start])
}

// Pasted describes the chat text above a save that opens, or is empty if there is none.
func Pasted(d doc.Document) string {
	if lines := pastedLines(d.Lead); lines != "" {
		return describePasted(lines)
	}
	return ""
}

func describePasted(text string) string {
	return "Text that seems to come from a chat or a ticket stands beside the JSON: " + excerpt(text)
}

// pastedNote calls a sentence a loss, since it could yet be a header that the game needs.
func pastedNote(lead string) note.Note {
	kind := Lost
	if isFence(lead) {
		kind = trimmed
	}
	return kind(nil, "The text above the JSON is dropped: "+excerpt(lead))
}
