package playerprefs

import (
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/codec"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var prefsStart = lazy.Regexp(`^\x{FEFF}?\s*(?:<\?xml[^>]*>\s*)?<unity_prefs\b`)

// prefsXML is the file "prefs" that Unity keeps on Linux.
type prefsXML struct{}

func (prefsXML) starts(text string) bool {
	head := text[:min(len(text), blob.HeadSize)]
	return strings.Contains(head, "<unity_prefs") && prefsStart().MatchString(head)
}

func (prefsXML) ending(lineEnd string) string { return lineEnd + "</unity_prefs>" + lineEnd }

func (prefsXML) Describe() codec.Info {
	return codec.Info{Label: "Unity PlayerPrefs", Advice: []string{
		"Close the game before saving: it writes all its PlayerPrefs again when it quits.",
	}}
}

func (prefsXML) scan(text string) (entries []prefEntry, insertAt int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // the text is UTF-8 by now
	inRoot := false
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return entries, 0, xmlFault(text, decoder)
		}
		switch token := token.(type) {
		case xml.EndElement:
			if end := int(decoder.InputOffset()); strings.Trim(text[end:], blob.Spaces+"\x00") != "" {
				return entries, 0, wrap.Damage(wrap.StrayBytes, end)
			}
			return entries, len(strings.TrimRight(text[:start], blob.Spaces)), nil
		case xml.StartElement:
			if !inRoot {
				inRoot = true
				continue
			}
			entry := prefEntry{
				start:      len(strings.TrimRight(text[:start], blob.Spaces)),
				valueStart: int(decoder.InputOffset()),
			}
			var pref struct {
				Name string `xml:"name,attr"`
				Type string `xml:"type,attr"`
				Text string `xml:",chardata"`
			}
			if decoder.DecodeElement(&pref, &token) != nil {
				return entries, 0, xmlFault(text, decoder)
			}
			entry.name = pref.Name
			entry.end = int(decoder.InputOffset())
			entry.form, entry.value = xmlValue(pref.Type, strings.TrimSpace(pref.Text))
			entries = append(entries, entry)
		}
	}
}

func xmlFault(text string, decoder *xml.Decoder) error {
	at := int(decoder.InputOffset())
	if zeros := strings.IndexByte(text, 0); zeros >= 0 {
		return wrap.Damage(wrap.ZeroFilled, zeros)
	}
	if at >= len(text) {
		return wrap.Damage(wrap.CutShort, len(text))
	}
	return wrap.Corruption(at, "it is not valid XML")
}

// xmlValue shows what it cannot decode as a string with no form.
func xmlValue(form, stored string) (_, value string) {
	switch form {
	case "string":
		if text, err := base64.StdEncoding.DecodeString(stored); err == nil {
			return form, quote(blob.String(text))
		}
	case "int", "float":
		if strings.Trim(stored, "0123456789+-.eE") == "" && json.Valid(blob.Bytes(stored)) {
			if form == "float" {
				return form, asFraction(stored)
			}
			return form, stored
		}
	}
	return "", quote(stored)
}

func (prefsXML) spell(text string, old *prefEntry, name string, value doc.Value) (string, error) {
	indent := blob.LineEnd(text) + "\t"
	was := ""
	if old != nil {
		was = old.form
		if was == "" {
			return "", errOpaque
		}
		entry := text[old.start:old.end]
		indent = entry[:strings.IndexByte(entry, '<')]
	} else if !strings.Contains(text, "</") {
		return "", errors.New("the file has no place for keys; let the game save once")
	}
	form, err := prefType(value, was)
	stored := strings.TrimSuffix(value.Raw(), ".0")
	if form == "string" {
		stored = base64.StdEncoding.EncodeToString(blob.Bytes(value.Text()))
	}
	if old != nil && form == was && old.valueStart < old.end {
		return text[old.start:old.valueStart] + stored +
			text[old.start+strings.LastIndexByte(text[old.start:old.end], '<'):old.end], err
	}
	var escaped strings.Builder
	err = errors.Join(err, xml.EscapeText(&escaped, []byte(name)))
	return indent + `<pref name="` + escaped.String() + `" type="` + form + `">` + stored + "</pref>", err
}
