package look

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Number spells a count with thousands separators.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count spells "1 step" or "1,200 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// HowMany counts the items that are wanted.
func HowMany[T any](all []T, wanted func(T) bool) (n int) {
	for _, each := range all {
		if wanted(each) {
			n++
		}
	}
	return n
}

// Date spells a time to the minute.
func Date(t time.Time) string { return t.Format("2 Jan 2006 15:04") }

// Bytes spells a size, such as "99 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// Capital starts text with a capital letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence makes an error's text a sentence. A first word that is a file name or a path keeps its case.
func Sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, `./\_`) {
		text = Capital(text)
	}
	if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}

// Complaint says beside a field why what is typed there was refused.
func Complaint(err error) string { return Bad.Sign() + " " + Sentence(err.Error()) }
