package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/lazy"
)

var (
	plainWord = lazy.Regexp(`^[$@_<]?\pL[\pL_>-]*\d{0,2}[\pL_-]*$`)
	people    = lazy.Regexp(`(?i)(friend|player|user|contact|member|account|name|guest|follower|rival|partner)` +
		`(s|_?list)$|(blocked|banned|muted|ignored|people|by_?(name|user|player))$`)
)

// formatsKey is a key that a format other than JSON gives a meaning, and so is not the player's.
var formatsKey = lazy.Regexp(`^(?:#(?:text|item|shared)|(?:xsi|xml|xmlns):\w+|\w+:(?:nil|type))$`)

// isPlainWord reports whether a text could be the name of a field. One with a hyphen and capitals is more likely a
// person's, as in Thrall-Draenor.
func isPlainWord(text string) bool {
	isDoubleName := strings.Contains(text, "-") && strings.ContainsFunc(text, unicode.IsUpper)
	return !isDoubleName && plainWord().MatchString(text)
}

// isCounter reports a key such as a slot's number, which says nothing about anyone.
func isCounter(key string) bool {
	return len(key) < shortestQuoted && strings.Trim(key, "0123456789") == ""
}

// privateKeys tells which keys of a private object name people or things, and not fields.
type privateKeys struct {
	allAreData bool
	isSingle   bool
	hasFields  bool // one starts in lower case
}

func newPrivateKeys(v doc.Value, ownKey string) (k privateKeys) {
	if v.Kind() != doc.Object {
		return k
	}
	k.allAreData = people().MatchString(ownKey) || isTable(v) || listsNames(v, ownKey)
	k.isSingle = v.Len() == 1
	for e := range v.Entries {
		k.hasFields = k.hasFields || startsWith(e.Key(), unicode.IsLower)
	}
	return k
}

func (k privateKeys) isData(e doc.Entry) bool {
	if !isPlainWord(e.Key()) {
		return true
	}
	if strings.HasPrefix(e.Value.Type(), doc.Repeats) { // Item is the game's word in <items><Item/><Item/></items>
		return k.allAreData && e.Value.IsLoneItem() && !k.isSingle
	}
	return k.allAreData || k.hasFields && isNamedRecord(e)
}

// isNamedRecord reports a member such as "Alice": {"gold": 3}, whose key has a capital and whose fields have none.
func isNamedRecord(e doc.Entry) bool {
	return startsWith(e.Key(), unicode.IsUpper) && e.Value.Kind() == doc.Object &&
		startsWith(e.Value.At(0).Key(), unicode.IsLower)
}

// isTable reports whether an object holds several records with the same fields.
func isTable(v doc.Value) bool {
	if v.Len() < 2 {
		return false
	}
	first := v.At(0).Value
	for e := range v.Entries {
		if e.Value.Kind() != doc.Object || e.Value.Len() != first.Len() || e.Value.At(0).RawKey != first.At(0).RawKey {
			return false
		}
	}
	return true
}

// listsNames reports an object such as "scores": {"Alice": 3}: its keys have capitals where the game's have none, and
// its values are alike.
func listsNames(v doc.Value, ownKey string) bool {
	isEnvelope := ownKey == "value" || ownKey == "data" // a library's word, around the game's own fields
	if !startsWith(ownKey, unicode.IsLower) || isEnvelope {
		return false
	}
	kind := v.At(0).Value.Kind()
	areFields := true // private ones, as in _a and _b
	for e := range v.Entries {
		if e.Value.Kind() != kind || startsWith(e.Key(), unicode.IsLower) {
			return false
		}
		areFields = areFields && strings.HasPrefix(e.Key(), "_")
	}
	return !areFields && (kind != doc.String || strings.HasSuffix(ownKey, "s"))
}

func startsWith(text string, is func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return is(first)
}
