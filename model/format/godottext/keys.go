package godottext

import (
	"strings"

	"github.com/savewright/savewright/model/format/textual"
	"github.com/savewright/savewright/model/wrap/blob"
)

// A dictionary's key may be any value, and a document's keys are all text. A key is shown bare if it is of the same
// sort as the dictionary's first, and otherwise in brackets as Godot spells it: [Vector2(1, 1)]. A string is also bare
// among integers, unless it is digits. The sort ends the dictionary's type.
type keySort string

const (
	stringKeys  keySort = ""
	integerKeys keySort = "#"
	nameKeys    keySort = "&"
	digitKeys   keySort = "'" // strings, of which the first is digits
)

var digitKeysAs = map[keySort]string{integerKeys: "numbers", digitKeys: "text"}

// cutKeySort divides the type of a dictionary.
func cutKeySort(typeName string) (string, keySort) {
	for _, sort := range []keySort{integerKeys, nameKeys, digitKeys} {
		if rest, ok := strings.CutSuffix(typeName, ":"+string(sort)); ok {
			return rest, sort
		}
	}
	return typeName, stringKeys
}

func (sort keySort) addTo(typeName string) string {
	if sort == stringKeys {
		return typeName
	}
	return typeName + ":" + string(sort)
}

// key is one of a dictionary.
type key struct {
	literal // if it is one
	spelled string
}

func (k key) sort() keySort {
	switch {
	case k.isString && k.typeName == string(nameKeys):
		return nameKeys
	case !k.isString && k.typeName == "" && textual.IsInteger(k.text):
		return integerKeys
	case k.isString && k.typeName == "" && textual.IsInteger(k.text):
		return digitKeys
	}
	return stringKeys
}

func (k key) shown(among keySort) string {
	isPlainString := k.isString && k.typeName == ""
	switch {
	case isBracketed(k.text):
	case among != stringKeys && k.sort() == among,
		isPlainString && (among == stringKeys || among == digitKeys),
		isPlainString && among == integerKeys && !textual.IsInteger(k.text):
		return k.text
	}
	return "[" + k.spelled + "]"
}

var inKey = textual.AllBut(`":{}`)

// key passes one. It may be anything but a dictionary or an object.
func (s scanner) key() (key, error) {
	start := s.At
	l, err := s.literal()
	if err != nil || l.exists() {
		return key{literal: l, spelled: s.Src[start:s.At]}, err
	}
	for s.While(inKey); s.Has(`"`); s.While(inKey) {
		if _, err := s.quoted(); err != nil {
			return key{}, err
		}
	}
	if s.AtEnd() {
		return key{}, s.EndsEarly()
	}
	spelled := strings.TrimSpace(s.Src[start:s.At])
	if !s.Has(":") || textual.Try(parseValue, spelled) != nil {
		s.At = start
		return key{}, s.Fail("expected a key")
	}
	s.At = start + len(strings.TrimRight(s.Src[start:s.At], blob.Spaces))
	return key{spelled: spelled}, nil
}

// isBracketed reports whether a text is a key as Godot spells it, in brackets.
func isBracketed(text string) bool {
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return false
	}
	s := scannerAt(text[:len(text)-1]+":", 1)
	_, err := s.key()
	return err == nil && s.Rest() == ":"
}

func (f *file) appendKey(out []byte, key string, among keySort) ([]byte, error) {
	switch {
	case isBracketed(key):
		return append(out, key[1:len(key)-1]...), nil
	case among == integerKeys && textual.IsInteger(key):
		return append(out, key...), nil
	case among == nameKeys:
		out = append(out, nameKeys...)
	}
	return f.appendQuoted(out, key)
}
