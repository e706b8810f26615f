package search

import (
	"errors"
	"fmt"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// A query is stages between bars; each gets the whole result of the one before. A stage is steps between dots.
type (
	query []stage
	stage []step
)

type stepKind uint8

const (
	nameStep     stepKind = iota
	wildcardStep          // a*b?
	eachStep              // #
	firstStep             // #(...)
	allStep               // #(...)#
	listStep              // [a,b]
	objectStep            // {a,"n":b}
	modifierStep          // @name:argument
	literalStep           // !true
)

type step struct {
	kind      stepKind
	name      doc.Segment
	text      string // the wildcard, or the modifier's name
	argument  string
	literal   doc.Value
	condition *condition
	parts     []query
	keys      []string
}

// cut splits text at the first of some characters that is outside brackets, quotes and escapes.
// Quotes count only inside brackets, unless quoted is set, since a key may hold one.
func cut(text, separators string, quoted bool) (before, rest string, err error) {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"' && (quoted || depth > 0):
			inString = !inString
		case inString:
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			return text[:i], text[i:], nil
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		}
	}
	if depth > 0 || inString {
		return "", "", fmt.Errorf("a bracket or quote is not closed in %q", text)
	}
	return text, "", nil
}

func parseQuery(text string) (query, error) {
	q := query{nil}
	for text = strings.TrimPrefix(text, ".."); text != ""; { // JSON lines are a list already
		separators, special := ".|", text[0] == '!' || text[0] == '@'
		if strings.HasPrefix(text, "@dig:") || len(text) > 1 && text[0] == '!' && strings.IndexByte("-0123456789", text[1]) >= 0 {
			separators = "|"
		}
		part, rest, err := cut(text, separators, special)
		if err != nil {
			return nil, err
		}
		s, err := parseStep(part)
		if err != nil {
			return nil, err
		}
		if q[len(q)-1] = append(q[len(q)-1], s); rest == "" {
			break
		}
		if text = rest[1:]; text == "" {
			return nil, fmt.Errorf("nothing follows the last %q", rest)
		} else if rest[0] == '|' {
			q = append(q, nil)
		}
	}
	return q, nil
}

func parseStep(text string) (step, error) {
	switch {
	case text == "":
		return step{}, errors.New(`a part is empty; write \. for a dot inside a key`)
	case text == "#":
		return step{kind: eachStep, name: doc.Key(text)}, nil
	case strings.HasPrefix(text, "#(") || strings.HasPrefix(text, "#["):
		return parseFilter(text)
	case text[0] == '[' || text[0] == '{':
		return parseMultipath(text)
	case text[0] == '@':
		if name, argument, _ := strings.Cut(text[1:], ":"); isModifier(name) {
			return parseModifier(name, argument)
		}
	case text[0] == '!':
		if literal, err := doc.ParseJSON(text[1:]); err == nil {
			return step{kind: literalStep, literal: literal}, nil
		}
	}
	if _, wild, _ := cut(text, "*?", false); wild != "" {
		return step{kind: wildcardStep, text: text}, nil
	}
	path, err := doc.ParsePath(strings.NewReplacer(`\\`, `\\`, `\.`, `\.`, ".", `\.`).Replace(text))
	if err != nil {
		return step{}, err
	}
	return step{name: path[0]}, nil
}

// enclosed returns what is inside the bracket that text starts with, and what follows its partner.
func enclosed(text string) (inside, rest string, err error) {
	inside, rest, err = cut(text[1:], ")]}", true)
	if err == nil && rest == "" {
		err = fmt.Errorf("a bracket is not closed in %q", text)
	}
	return inside, rest[min(1, len(rest)):], err
}

func parseFilter(text string) (step, error) {
	inside, rest, err := enclosed(text[1:])
	s := step{kind: firstStep}
	switch {
	case err != nil:
		return s, err
	case rest == "#":
		s.kind = allStep
	case rest != "":
		return s, fmt.Errorf("%q cannot follow a condition", rest)
	}
	s.condition, err = parseCondition(inside)
	return s, err
}

func parseMultipath(text string) (step, error) {
	s := step{kind: listStep}
	if text[0] == '{' {
		s.kind = objectStep
	}
	inside, rest, err := enclosed(text)
	if err == nil && rest != "" {
		err = fmt.Errorf("%q cannot follow a closing bracket", rest)
	}
	for err == nil && inside != "" {
		var field string
		if field, inside, err = cut(inside, ",", true); err == nil {
			inside, err = strings.TrimPrefix(inside, ","), s.addField(strings.TrimSpace(field))
		}
	}
	return s, err
}

// addField adds one query of a multipath. Without a name of its own it takes its last key's.
func (s *step) addField(field string) error {
	name, rest, _ := cut(field, ":@", true)
	named := strings.HasPrefix(rest, ":")
	if named {
		field = strings.TrimSpace(rest[1:])
	}
	if field == "" {
		return errors.New("a query between commas is empty")
	}
	q, err := parseQuery(field)
	if err != nil {
		return err
	}
	if quoted, err := doc.ParseJSON(name); named && err == nil {
		name = quoted.Text()
	} else if !named {
		name = q.lastName()
	}
	s.parts, s.keys = append(s.parts, q), append(s.keys, name)
	return nil
}

func (q query) lastName() string {
	if last := q[len(q)-1]; len(last) > 0 && last[len(last)-1].kind == nameStep {
		return last[len(last)-1].name.Key
	}
	return "_"
}
