// Package jsontext is the format of a save that is one JSON value, with the dialects of the engines that write it.
package jsontext

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/checksum"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// Format is JSON.
var Format = codec.Format{Name: "json", Sniff: Sniff, Read: read, IsJSON: true}

func read(source codec.Source) (codec.Body, doc.Document, error) {
	d, err := Parse(source)
	if err != nil {
		return nil, d, err
	}
	body := chooseDialect(&d, source.Layers)
	return body, d, nil
}

// Parse reads one JSON value, with the header lines above it and what games write after it.
func Parse(source codec.Source) (doc.Document, error) {
	text := source.Text
	start, _ := Start(text)
	d, err := doc.ParseFrom(text, start)
	syntax, failed := errors.AsType[*doc.SyntaxError](err)
	if !failed {
		return d, err
	}
	if syntax.Problem == doc.TrailingText {
		if d, ok := withTrailer(text, start, syntax.Offset); ok {
			return d, nil
		}
	}
	switch {
	case syntax.Problem == doc.TooDeep:
		return d, fmt.Errorf("%w: %w", wrap.ErrLimit, err)
	case isOtherText(text, start, syntax):
		return d, source.Layers.Unknown("", wrap.AdviceText)
	}
	return d, &wrap.DamagedError{Layer: "JSON", Cause: wrap.Syntax, Offset: syntax.Offset, Err: err}
}

// withTrailer reads a value that is followed, from offset trailer on, by a checksum of it, or by the terminator of a
// C string, which GameMaker and others write too.
func withTrailer(text string, start, trailer int) (doc.Document, bool) {
	if len(text)-trailer > blob.HeadSize {
		return doc.Document{}, false
	}
	d, err := doc.ParseFrom(text[:trailer], start)
	d.Tail += text[trailer:]
	return d, err == nil && (text[trailer:] == "\x00" || checksum.Find(d).ProvesTrailer())
}

// isOtherText tells a Lua table, an INI file or a script from damaged JSON: a
// bracket some lines down is too little to go by unless a quoted key follows.
func isOtherText(text string, start int, syntax *doc.SyntaxError) bool {
	headerEnd, _, _ := findJSON(text)
	if headerEnd <= len(blob.BOM) {
		return false
	}
	opening := blob.Head(blob.Bytes(text[start:]))
	cut := syntax.Problem == doc.UnexpectedEnd || syntax.Problem == doc.ZeroBytes
	return !cut &&
		(!clearJSON().Match(opening) || !strings.Contains(blob.String(opening), ":") ||
			strings.Contains(text[:headerEnd], "="))
}
