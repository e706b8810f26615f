package pasted

import (
	"strings"

	"github.com/savewright/savewright/model/lazy"
)

var (
	// fence is a Markdown code fence, or its end.
	fence = lazy.Regexp("^\\s*(?:(?:```+|~~~+)\\w*\\s*)+$")
	// sentence has a word of one person writing to another. A game's header has none, or starts with a mark.
	sentence = lazy.Regexp(`(?i)^(?:\pL[^\n]*?\b)?(?:hi|hello|hey|i|my|me|you|your|here|please|thanks|thank|attached|` +
		`below|help|regards|cheers)\b(?:[ ,.:!?'’]|\s*$)`)
)

// IsFence reports whether text is nothing but Markdown's code fences.
func IsFence(text string) bool { return fence().MatchString(text) }

// IsChat reports whether text is what a chat, a ticket or a mail puts around a pasted save.
func IsChat(text string) bool {
	if strings.Contains(text, `":`) {
		return false
	}
	for line := range strings.Lines(text) {
		if IsFence(line) || sentence().MatchString(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}
