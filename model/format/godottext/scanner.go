package godottext

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/textual"
)

// scanner reads the tokens of Godot's text.
type scanner struct{ *textual.Scanner }

func scannerAt(src string, offset int) scanner { return scanner{textual.ScannerAt(src, offset)} }

var (
	commentMarks = textual.SetOf(";")
	plainText    = textual.AllBut(`"\`)
	inWord       = textual.SetOf("+-.0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
)

func (s scanner) gap() { s.Gap(commentMarks) }

// symbol passes a symbol, with the gaps around it.
func (s scanner) symbol(text string) error {
	s.gap()
	err := s.Expect(text)
	s.gap()
	return err
}

// separator passes the comma after a value, if there is one, and returns it with the gap before it.
func (s scanner) separator() string {
	start := s.At
	s.gap()
	if !s.Take(",") {
		s.At = start
	}
	return s.Src[start:s.At]
}

// quoted passes a string. A line break in it is read the same in a file with CR LF.
func (s scanner) quoted() (string, error) {
	if err := s.Expect(`"`); err != nil {
		return "", err
	}
	var text strings.Builder
	for {
		plain := strings.ReplaceAll(s.While(plainText), "\r\n", "\n")
		if text.Len() == 0 && s.Take(`"`) {
			return plain, nil
		}
		text.WriteString(plain)
		if s.Take(`"`) {
			return text.String(), nil
		}
		if !s.Take(`\`) || s.AtEnd() {
			return "", s.EndsEarly()
		}
		escaped, err := s.escape()
		if err != nil {
			return "", err
		}
		text.WriteString(escaped)
	}
}

// escape reads what follows a backslash.
func (s scanner) escape() (string, error) {
	const letters, controls = "btnfr", "\b\t\n\f\r"
	if s.Take("U") {
		code, err := s.hex(6)
		return string(code), err
	}
	if s.Take("u") {
		code, err := s.hex(4)
		if err == nil && utf16.IsSurrogate(code) && s.Take(`\u`) {
			var low rune
			low, err = s.hex(4)
			code = utf16.DecodeRune(code, low)
		}
		return string(code), err
	}
	s.At++
	if i := strings.IndexByte(letters, s.Src[s.At-1]); i >= 0 {
		return controls[i : i+1], nil
	}
	return s.Src[s.At-1 : s.At], nil
}

func (s scanner) hex(digits int) (rune, error) {
	if len(s.Rest()) < digits {
		return 0, s.EndsEarly()
	}
	code, err := strconv.ParseUint(s.Rest()[:digits], 16, 31)
	if err != nil {
		return 0, s.Fail("an escape names no character")
	}
	s.At += digits
	return rune(code), nil
}

// literal is a value that holds no other.
type literal struct {
	text     string // the content of a string, and otherwise JSON; for no literal, empty
	isString bool
	typeName string // the sign before a string, or the constructor around the value
}

func (l literal) exists() bool { return l.isString || l.text != "" }

// infinity overflows in every version of Godot. Version 3.2 reads -inf as 0, and refuses inf in a constructor.
const infinity = "1e309"

var words = map[string]string{
	"true": "true", "false": "false", "null": "null", "nil": "null",
	"inf": "Infinity", "-inf": "-Infinity", "inf_neg": "-Infinity", "nan": "NaN", "-nan": "NaN",
	infinity: "Infinity", "-" + infinity: "-Infinity",
}

// literal passes one, if one comes next.
func (s scanner) literal() (literal, error) {
	start := s.At
	if s.Take("&") || s.Take("^") || s.Take("@") || s.Has(`"`) {
		sign := s.Src[start:s.At]
		text, err := s.quoted()
		return literal{text: text, isString: true, typeName: sign}, err
	}
	word := s.While(inWord)
	switch {
	case words[word] != "":
		return literal{text: words[word]}, nil
	case engine.IsNumber(word):
		return literal{text: word}, nil
	case strings.HasSuffix(word, ".") && engine.IsNumber(word+"0"):
		return literal{text: word + "0"}, nil
	case holdsOne[word] != nil:
		if l, ok := s.onlyArgument(word); ok {
			return l, nil
		}
	}
	s.At = start
	return literal{}, nil
}

// onlyArgument reads the rest of a constructor such as NodePath("a/b").
func (s scanner) onlyArgument(constructor string) (literal, bool) {
	if s.symbol("(") != nil {
		return literal{}, false
	}
	l := literal{isString: s.Has(`"`), typeName: constructor}
	var err error
	if l.isString {
		l.text, err = s.quoted()
	} else {
		l.text = s.While(textual.Digits)
	}
	s.gap()
	isValid := l.isString || textual.IsInteger(l.text) && isReference(constructor)
	return l, err == nil && isValid && s.Take(")")
}

// opening is the start of a container.
type opening struct {
	typeName string // "", Vector2, Array[int] or Object(Node
	closers  string
	hasKeys  bool
}

var inTypeList = textual.AllBut(`"]`)

// opening passes the start of a container, up to its content.
func (s scanner) opening() (opening, error) {
	start := s.At
	name := s.While(textual.InName)
	switch {
	case name == "":
		return s.bracket(opening{})
	case !isConstructor(name):
	case (name == "Array" || name == "Dictionary") && s.Has("["):
		for s.While(inTypeList); s.Has(`"`); s.While(inTypeList) {
			if _, err := s.quoted(); err != nil {
				return opening{}, err
			}
		}
		if err := s.Expect("]"); err != nil {
			return opening{}, err
		}
		typeName := s.Src[start:s.At]
		if err := s.symbol("("); err != nil {
			return opening{}, err
		}
		return s.bracket(opening{typeName: typeName, closers: ")"})
	case name == "Object" && s.Take("("):
		s.gap()
		class := s.While(textual.InName)
		s.gap()
		return opening{typeName: objectPrefix + class, closers: ")", hasKeys: true}, s.Expect(",")
	default:
		s.While(textual.Blanks)
		if s.Take("(") {
			return opening{typeName: name, closers: ")"}, nil
		}
	}
	s.At = start
	return opening{}, s.Fail("expected a value")
}

func (s scanner) bracket(o opening) (opening, error) {
	switch {
	case s.Take("["):
		o.closers = "]" + o.closers
	case s.Take("{"):
		o.closers = "}" + o.closers
		o.hasKeys = true
	default:
		return o, s.Fail("expected a value")
	}
	return o, nil
}
