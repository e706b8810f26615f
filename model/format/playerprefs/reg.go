package playerprefs

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/lazy"
	"github.com/savewright/savewright/model/wrap"
	"github.com/savewright/savewright/model/wrap/blob"
)

var (
	regName = lazy.Regexp(`^\s*(?:"((?:[^"\\]|\\.)*)"|@)\s*=\s*`)
	regHash = lazy.Regexp(`_h\d+$`)

	regEscape   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	regUnescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	regHexNoise = strings.NewReplacer(",", "", `\`, "", " ", "", "\t", "", "\r", "", "\n", "")
)

// prefsReg is an export of the registry key in which Unity keeps PlayerPrefs on Windows.
type prefsReg struct{}

func (prefsReg) starts(text string) bool {
	text = strings.TrimPrefix(text, blob.BOM)
	return strings.HasPrefix(text, "Windows Registry Editor Version 5.00") || strings.HasPrefix(text, "REGEDIT4")
}

func (prefsReg) ending(lineEnd string) string { return lineEnd + lineEnd }

func (prefsReg) Describe() engine.Info {
	return engine.Info{Name: "unity-reg", Label: "Unity PlayerPrefs (.reg)", Advice: []string{
		"The game reads the registry, not this file. After saving, close the game and import the file: double-click " +
			"it, or run reg import.",
		"An import removes nothing. A key deleted here must also be deleted in the Registry Editor.",
	}}
}

func (prefsReg) scan(text string) (entries []prefEntry, insertAt int, err error) {
	for start, end := 0, 0; start < len(text); start = end {
		end = regLineEnd(text, start)
		line := strings.TrimSpace(text[start:end])
		name := regName().FindStringSubmatch(text[start:min(end, start+blob.HeadSize)])
		switch {
		case strings.Contains(line, "\x00"):
			return entries, 0, wrap.Damage(wrap.ZeroFilled, start+strings.IndexByte(text[start:], 0))
			// It would hide the values after it.
		case name == nil && strings.Contains(strings.ReplaceAll(line, "\r\n", ""), "\r"):
			return nil, 0, &wrap.UnknownFormatError{
				Name:   "a registry export whose lines end in CR alone",
				Advice: "Export it again, or save it with Windows line ends",
			}
		case start > 0 && (line == "" || line[0] == ';'):
			continue
		case name != nil:
			entry := prefEntry{name: regHash().ReplaceAllString(regUnescape.Replace(name[1]), ""), start: start}
			valueStart := start + len(name[0])
			entry.end = max(valueStart, len(strings.TrimRight(text[:end], "\r\n")))
			var ok bool
			entry.typeName, entry.value, ok = regValue(strings.TrimSpace(text[valueStart:entry.end]))
			// Without a line end, only a value that shows its own end is known to be whole.
			if end == len(text) && (!ok || entry.typeName == opaqueType && entry.end == end) {
				return entries, 0, wrap.Damage(wrap.CutShort, end)
			}
			if !ok {
				return entries, 0, wrap.Corruption(valueStart, "a value is not valid")
			}
			entries = append(entries, entry)
		case start > 0 && (line[0] != '[' || !strings.HasSuffix(line, "]")):
			if end == len(text) {
				return entries, 0, wrap.Damage(wrap.CutShort, end)
			}
			return entries, 0, wrap.Corruption(start, "a line is neither a key nor a value")
		}
		insertAt = len(strings.TrimRight(text[:end], "\r\n"))
	}
	if len(entries) > 0 {
		insertAt = max(insertAt, entries[len(entries)-1].end)
	}
	return entries, insertAt, nil
}

// regLineEnd returns the end of the line at start, with the lines that a backslash joins to it.
func regLineEnd(text string, start int) int {
	for line := range strings.Lines(text[start:]) {
		start += len(line)
		if !strings.HasSuffix(strings.TrimRight(line, blob.Spaces), `\`) {
			break
		}
	}
	return start
}

// regValue shows what Unity would not have written as an opaque string.
func regValue(stored string) (typeName, value string, ok bool) {
	if len(stored) >= 2 && stored[0] == '"' && strings.HasSuffix(stored, `"`) {
		return quotedType, quote(regUnescape.Replace(stored[1 : len(stored)-1])), true
	}
	kind, digits, _ := strings.Cut(stored, ":")
	data, err := hex.DecodeString(regHexNoise.Replace(digits))
	switch {
	case stored == "-":
	case err != nil || strings.HasSuffix(stored, `\`) || strings.HasSuffix(stored, ","):
		return "", "", false
	case kind == "dword" && len(data) == 4:
		return intType, strconv.Itoa(int(int32(binary.BigEndian.Uint32(data)))), true
	case kind == "hex" && strings.HasSuffix(blob.String(data), "\x00") && utf8.Valid(data):
		return stringType, quote(blob.String(data[:len(data)-1])), true
	case kind == "hex(4)" && len(data) == 8:
		return floatType, spellFloat(math.Float64frombits(binary.LittleEndian.Uint64(data))), true
	case !strings.HasPrefix(kind, "hex"):
		return "", "", false
	}
	return opaqueType, quote(stored), true
}

// spellFloat prints a widened 32-bit float as the game's code wrote it.
func spellFloat(f float64) string {
	if math.IsInf(f, 0) {
		return strings.TrimPrefix(fmt.Sprint(f), "+") + "inity"
	}
	if float64(float32(f)) == f {
		return strconv.FormatFloat(f, 'g', -1, 32)
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

func (prefsReg) margin(lineEnd string) string { return lineEnd }

func (prefsReg) spell(text string, e *engine.Entry, typeName string) (string, error) {
	head := fmt.Sprintf(`"%s_h%d"=`, regEscape.Replace(e.Key), unityHash(e.Key))
	if e.Old.Exists() && e.Key == e.Old.Key {
		head = regName().FindString(e.Old.Text())
	} else if !e.Old.Exists() && strings.Count(text, "\n[") != 1 {
		return "", errors.New("a new key needs an export of exactly one registry key")
	}
	number, _ := e.Value.Float()
	switch {
	case typeName == intType:
		return fmt.Sprintf("%sdword:%08x", head, uint32(int32(number))), nil
	case typeName == floatType:
		widened := binary.LittleEndian.AppendUint64(nil, math.Float64bits(float64(float32(number))))
		return regHex(head+"hex(4):", widened, blob.LineEnd(text)), nil
	case e.Value.Type() == quotedType && !strings.ContainsAny(e.Value.Text(), "\r\n\x00"):
		return head + `"` + regEscape.Replace(e.Value.Text()) + `"`, nil
	}
	return regHex(head+"hex:", []byte(e.Value.Text()+"\x00"), blob.LineEnd(text)), nil
}

// regHex lays bytes out as the Registry Editor does.
func regHex(head string, data []byte, lineEnd string) string {
	const lineWidth = 77
	out := append(make([]byte, 0, len(head)+len(data)*7/2), head...)
	column := utf8.RuneCountInString(head)
	for i := range data {
		if i > 0 {
			out = append(out, ',')
			column += 3
			if column >= lineWidth {
				out = append(out, `\`+lineEnd+"  "...)
				column = 2
			}
		}
		out = hex.AppendEncode(out, data[i:i+1])
	}
	return blob.String(out)
}

// unityHash is the number that Unity appends to a key's name.
func unityHash(name string) uint32 {
	hash := uint32(5381)
	for _, c := range []byte(name) {
		hash = hash*33 ^ uint32(c)
	}
	return hash
}
