package ini

import (
	"strings"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	commentMarks = textual.SetOf(";#")
	inKey        = textual.AllBut("=\r\n")
	inQuotes     = textual.AllBut("\"\r\n")
	inName       = textual.AllBut("]\r\n")
	barePair     = lazy.Regexp(`^\s+[\w. ]+= *[^" ]`)
)

// decimals is how many GameMaker gives a number.
const decimals = 6

type reader struct {
	*textual.Scanner
	b            *engine.Builder
	quoted, bare int // values
}

func parse(s *textual.Scanner, b *engine.Builder) (engine.Writer, string, error) {
	r := reader{Scanner: s, b: b}
	r.Gap(commentMarks)
	start := r.At
	b.Object(start)
	if err := r.pairs(); err != nil {
		return nil, "", err
	}
	for r.Gap(commentMarks); !r.AtEnd(); r.Gap(commentMarks) {
		if err := r.section(); err != nil {
			return nil, "", err
		}
	}
	// Some games pad the file with zeros, after a whole line.
	isPadded := strings.HasSuffix(r.Src, "\n") && strings.Trim(r.Zeros, "\x00") == ""
	if err := r.NoHole(); err != nil && !isPadded {
		return nil, "", err
	}
	return &file{Source: r.Source(start), quotes: r.quoted > r.bare}, "", nil
}

func (r *reader) section() error {
	start := r.At
	r.At++
	name := r.While(inName)
	if err := r.Expect("]"); err != nil {
		return err
	}
	end := r.At
	r.While(textual.Blanks)
	if c := r.Peek(); c != 0 && textual.InLine[c] && !commentMarks[c] {
		return r.Fail("expected the end of the line")
	}
	r.At = end
	if err := r.b.Begin(strings.Trim(name, " \t"), start); err != nil {
		return err
	}
	r.b.Object(end)
	if err := r.pairs(); err != nil {
		return err
	}
	r.b.End(r.At, "")
	return nil
}

// pairs reads up to the next heading, and stops at the end of the last pair.
func (r *reader) pairs() error {
	for {
		end := r.At
		r.Gap(commentMarks)
		if r.AtEnd() || r.Has("[") {
			r.At = end
			return nil
		}
		if err := r.pair(); err != nil {
			return err
		}
	}
}

func (r *reader) pair() error {
	start := r.At
	if r.Has("{") || r.Has("<") {
		return r.oddLine(start)
	}
	key := strings.TrimRight(r.While(inKey), " \t")
	if key == "" || !r.Take("=") {
		return r.oddLine(start)
	}
	r.While(textual.Blanks)
	if err := r.b.Begin(key, start); err != nil {
		return err
	}
	text, err := r.value()
	if err != nil {
		return err
	}
	typeName := r.scalar(text)
	r.b.End(r.At, typeName)
	return nil
}

// oddLine judges a line that is no pair. Outside GameMaker, INI has many dialects, such as Freeciv's with its tables,
// so such a line is no evidence of damage unless it is cut or is not text.
func (r *reader) oddLine(start int) error {
	line := textual.ScannerAt(r.Src, start)
	isText := blob.IsText(blob.Bytes(line.While(textual.InLine)))
	if r.bare == 0 || line.AtEnd() || !isText {
		return r.Fail("expected a key and =")
	}
	r.At = start
	return &wrap.UnknownFormatError{
		Name:   "text like INI but with a syntax of its own",
		Advice: "It stops being INI at " + r.Place() + ". " + wrap.AdviceEditor,
	}
}

// value passes a value with its quotes. Among bare values, a quote that is never closed is only a character.
func (r *reader) value() (string, error) {
	if text, ok := r.beforeComment(); ok {
		return text, nil
	}
	start := r.At
	text, err := r.lines()
	if err == nil {
		return text, nil
	}
	r.At = start
	text = strings.TrimRight(r.While(textual.InLine), " \t")
	if r.AtEnd() || r.bare == 0 && !barePair().MatchString(r.Rest()) {
		return "", err
	}
	r.At = start + len(text)
	return text, nil
}

// lines passes the rest of the line. A value that has only its opening quote goes on to a line that ends in another.
func (r *reader) lines() (string, error) {
	start := r.At
	if r.AtEnd() && r.bare == 0 && r.quoted > 0 {
		return "", r.EndsEarly() // in GameMaker, even an empty value has quotes
	}
	for {
		r.While(textual.InLine)
		text := strings.TrimRight(r.Src[start:r.At], " \t")
		isOpen := strings.LastIndexByte(text, '"') == 0
		if !isOpen && (!r.AtEnd() || blob.IsQuoted(text) || r.NoHole() == nil) {
			r.At = start + len(text)
			return text, nil
		}
		quote := strings.IndexByte(r.Rest(), '"')
		if quote < 0 {
			return "", r.EndsEarly()
		}
		r.At += quote + 1
		end := r.At
		if strings.Trim(r.While(textual.InLine), " \t") != "" {
			r.At = start
			return "", r.Fail("a quote is not closed")
		}
		r.At = end
	}
}

// beforeComment passes a quoted value that a comment follows. After a bare value, readers differ on whether ; starts
// one, so it stays a part of the value.
func (r *reader) beforeComment() (string, bool) {
	ahead := textual.ScannerAt(r.Src, r.At)
	if !ahead.Take(`"`) {
		return "", false
	}
	ahead.While(inQuotes)
	if !ahead.Take(`"`) {
		return "", false
	}
	end := ahead.At
	if ahead.While(textual.Blanks) == "" || !commentMarks[ahead.Peek()] {
		return "", false
	}
	if strings.Contains(ahead.While(textual.InLine), `"`) {
		return "", false // with no escapes, that may all be one text
	}
	text := r.Src[r.At:end]
	r.At = end
	return text, true
}

// scalar gives the entry its value, and returns its type.
func (r *reader) scalar(text string) string {
	if !blob.IsQuoted(text) {
		r.bare++
		if text == "true" || text == "false" || engine.IsNumber(text) {
			r.b.JSON(text)
		} else {
			r.b.Text(text)
		}
		return ""
	}
	r.quoted++
	text = text[1 : len(text)-1]
	if _, fraction, _ := strings.Cut(text, "."); len(fraction) >= decimals && isPlainNumber(text) {
		r.b.JSON(text)
	} else {
		r.b.Text(strings.ReplaceAll(text, "\r\n", "\n"))
	}
	return quotedType
}

func isPlainNumber(text string) bool {
	return engine.IsNumber(text) && !strings.ContainsAny(text, "eE")
}
