package playerprefs

import (
	"encoding/base64"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/savewright/savewright/model/format/engine"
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

func (prefsXML) Describe() engine.Info {
	return engine.Info{Name: "unity-prefs", Label: "Unity PlayerPrefs", Advice: []string{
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
			entry := prefEntry{start: start}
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
			entry.typeName, entry.value = xmlValue(pref.Type, strings.TrimSpace(pref.Text))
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

// xmlValue shows what it cannot decode as an opaque string.
func xmlValue(typeName, stored string) (_, value string) {
	switch typeName {
	case stringType:
		if text, err := base64.StdEncoding.DecodeString(stored); err == nil {
			return typeName, quote(blob.String(text))
		}
	case intType, floatType:
		if engine.IsNumber(stored) {
			return typeName, stored
		}
	}
	return opaqueType, quote(stored)
}

func (prefsXML) margin(lineEnd string) string { return lineEnd + "\t" }

func (prefsXML) spell(text string, e *engine.Entry, typeName string) (string, error) {
	if !strings.Contains(text, "</") {
		return "", errors.New("the file has no place for keys; let the game save once")
	}
	stored := strings.TrimSuffix(e.Value.Raw(), ".0")
	if typeName == stringType {
		stored = base64.StdEncoding.EncodeToString(blob.Bytes(e.Value.Text()))
	}
	if old := e.Old.Text(); e.Key == e.Old.Key && typeName == e.Old.Value.Type() && !strings.HasSuffix(old, "/>") {
		decoder := xml.NewDecoder(strings.NewReader(old))
		_, err := decoder.RawToken()
		return old[:decoder.InputOffset()] + stored + old[strings.LastIndexByte(old, '<'):], err
	}
	var escaped strings.Builder
	err := xml.EscapeText(&escaped, []byte(e.Key))
	return `<pref name="` + escaped.String() + `" type="` + typeName + `">` + stored + "</pref>", err
}
