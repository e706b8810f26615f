package wrap

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/doc"
)

func (f *File) readJSON(text string, asLines bool) error {
	_, start, _ := findJSON(text)
	d, err := doc.ParseFrom(text, start)
	syntax, failed := errors.AsType[*doc.SyntaxError](err)
	if asLines || failed && syntax.Problem == doc.TrailingText {
		if lines, array, ok := readLines(text, start); ok && (asLines || len(lines.gaps) > 1) {
			f.body = lines
			f.Doc = array
			f.setGodotStyle()
			return nil
		}
	}
	if failed && syntax.Problem == doc.TrailingText && text[syntax.Offset:] == "\x00" {
		// The terminator of a C string, which GameMaker and others write too.
		d, err = doc.ParseFrom(text[:syntax.Offset], start)
		d.Tail += "\x00"
	} else if failed && syntax.Problem == doc.TrailingText {
		if signed, ok := withProvedTrailer(text, start, syntax.Offset); ok {
			d = signed
			err = nil
		}
	}
	switch {
	case err == nil:
	case syntax.Problem == doc.TooDeep:
		return fmt.Errorf("%w: %w", ErrLimit, err)
	case beastyVersionOf(text[start:]) != beastyVersion:
		return beastyTooNew(beastyVersionOf(text[start:]))
	case isOtherText(text, start, syntax):
		return &UnknownFormatError{Inside: strings.Join(labels(f.layers), separator), Advice: adviceText}
	default:
		return &DamagedError{Layer: "JSON", Cause: Syntax, Offset: syntax.Offset, Err: err}
	}
	f.Doc = d
	f.chooseDialect()
	return nil
}

// withProvedTrailer reads a value that is followed, from offset trailer on, by a checksum of it.
func withProvedTrailer(text string, start, trailer int) (doc.Document, bool) {
	if len(text)-trailer > headSize {
		return doc.Document{}, false
	}
	d, err := doc.ParseFrom(text[:trailer], start)
	d.Tail += text[trailer:]
	return d, err == nil && checksum.Find(d).ProvesTrailer()
}

// isOtherText tells a Lua table, an INI file or a script from damaged JSON: a
// bracket some lines down is too little to go by unless a quoted key follows.
func isOtherText(text string, start int, syntax *doc.SyntaxError) bool {
	headerEnd, _, _ := findJSON(text)
	if headerEnd <= len(bom) {
		return false
	}
	opening := headOf(asBytes(text[start:]))
	cut := syntax.Problem == doc.UnexpectedEnd || syntax.Problem == doc.ZeroBytes
	return !cut &&
		(!clearJSON().Match(opening) || !strings.Contains(asString(opening), ":") ||
			strings.Contains(text[:headerEnd], "="))
}
