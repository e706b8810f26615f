package jsontext

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

// BareValue is a text that is one number, string, boolean or null.
var BareValue = codec.Format{Name: "json-value", Sniff: sniffBareValue, Read: readBareValue}

// sniffBareValue judges all of a short text, since the start of a value says too little.
func sniffBareValue(data []byte) wrap.Confidence {
	text := bytes.Trim(bytes.TrimPrefix(data, []byte(blob.BOM)), blob.Spaces)
	if len(text) == 0 || text[0] == '{' || text[0] == '[' {
		return wrap.No
	}
	isLongString := len(text) > blob.HeadSize && text[0] == '"' && text[len(text)-1] == '"'
	if isLongString || len(text) <= blob.HeadSize && utf8.Valid(text) && json.Valid(text) {
		return wrap.Possible
	}
	return wrap.No
}

func readBareValue(source codec.Source) (codec.Body, doc.Document, error) {
	start := len(source.Text) - len(strings.TrimPrefix(source.Text, blob.BOM))
	d, err := doc.ParseFrom(source.Text, start)
	// A short word is the Base64 of some digit by chance.
	if err != nil || !source.Named && source.Layers.Has(wrap.KindBase64, wrap.KindLZString) {
		return nil, d, codec.ErrOtherFormat
	}
	NoteEncoding(&d, source.Layers)
	return jsonBody{label: "JSON", anyRoot: true}, d, nil
}
