package repair

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/savewright/savewright/model/doc"
)

// maxSaves bounds the choices offered for one file.
const maxSaves = 8

// save is one of several run together.
type save struct {
	text  string
	whole bool
}

// saves cuts the text where another save starts. Each gets the file's header.
func (w *wreck) saves() (saves []save) {
	if w.lines {
		return nil
	}
	text, header := w.Text, w.Text[:w.start]
	at := w.start
	for at < len(text) && len(saves) < maxSaves {
		value, end, err := doc.ParseValue(text, at)
		if err != nil || value.Len() == 0 && len(saves) > 0 || len(saves) > 0 && text[at] != text[w.start] {
			break
		}
		end = doc.SkipSpace(text, end)
		saves = append(saves, save{header + text[at:end], true})
		at = len(text) - len(strings.TrimPrefix(text[end:], header))
	}
	opening := firstKey(text[w.start:])
	switch {
	case len(saves) == 0 && opening != "" && w.syntax.Problem != doc.UnexpectedEnd:
		// A save that was cut short, with a whole one written after it.
		second := strings.LastIndex(text[:min(len(text), w.syntax.Offset+len(opening))], opening)
		if second <= w.start {
			return nil
		}
		if _, err := doc.Parse(text[second:]); err == nil {
			return []save{{text[:second], false}, {header + text[second:], true}}
		}
	case at == len(text):
	case opening != "" && strings.HasPrefix(text[at:], opening):
		return append(saves, save{text[at:], false})
	case len(saves) > 1:
		// The end of a longer, older save can also hold a whole value.
		if opening == "" || !strings.HasPrefix(saves[1].text[len(header):], opening) {
			return nil
		}
	}
	return saves
}

// firstKey returns text's opening up to the end of its first key, by which a second save is known.
func firstKey(text string) string {
	colon := strings.IndexByte(text[:min(len(text), 256)], ':')
	return text[:colon+1]
}

// fromSaves offers the last first: it was written last.
func (o *offers) fromSaves(saves []save) {
	for i := len(saves) - 1; i >= 0; i-- {
		if saves[i].whole {
			o.add(fmt.Sprintf("save-%d", i+1), fmt.Sprintf("Keep save %d of the %d in the file", i+1, len(saves)), saves[i].text,
				Note{nil, Lost, fmt.Sprintf("The other %s of the file, with the rest of the saves in it, are dropped.",
					english.Plural(len(o.Text)-len(saves[i].text), "byte", "bytes"))})
		}
	}
}
