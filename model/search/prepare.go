package search

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/savewright/savewright/model/doc"
)

// prepare readies a query for the view. gjson reports no errors, so this is where a malformed query is refused. It
// notes how far the query reaches, and puts a hook in the place of each step that needs the values themselves.
func (r *run) prepare(text string) (stages, error) {
	var prepared stages
	separator := "|"
	for text = strings.TrimPrefix(text, ".."); text != ""; { // JSON lines are a list already
		part, rest, err := cutStep(text)
		if err != nil {
			return nil, err
		}
		step, err := r.prepareStep(part)
		if err != nil {
			return nil, err
		}
		step = r.listBefore(part) + step
		if separator == "|" {
			prepared = append(prepared, step)
		} else {
			prepared[len(prepared)-1] += "." + step
		}
		if len(rest) == 1 {
			return nil, fmt.Errorf("nothing follows the last %q", rest)
		}
		if rest == "" {
			break
		}
		separator = rest[:1]
		text = rest[1:]
	}
	return prepared, nil
}

func cutStep(text string) (step, rest string, err error) {
	isNumber := len(text) > 1 && text[0] == '!' && strings.IndexByte("-0123456789", text[1]) >= 0
	if isNumber || strings.HasPrefix(text, "@dig:") {
		return cut(text, "|", true)
	}
	return cut(text, ".|", text[0] == '!' || text[0] == '@')
}

func (r *run) prepareStep(text string) (string, error) {
	r.view.reach.depth++
	switch {
	case text == "":
		return "", errors.New(`a part is empty; write \. for a dot inside a key`)
	case text == "#":
		r.view.reach.keys = append(r.view.reach.keys, text)
		return text, nil
	case strings.HasPrefix(text, "#(") || strings.HasPrefix(text, "#["):
		return r.prepareFilter(text)
	case text[0] == '[' || text[0] == '{':
		return r.prepareMultipath(text)
	case text[0] == '@':
		if name, argument, _ := strings.Cut(text[1:], ":"); isModifier(name) {
			return r.prepareModifier(name, argument)
		}
	case text[0] == '!':
		if literal, err := doc.ParseJSON(text[1:]); err == nil {
			return r.step(func(string) string { return r.view.add(literal, computed) }), nil
		}
	}
	if _, wild, _ := cut(text, "*?", false); wild != "" {
		r.view.reach.wildcards = append(r.view.reach.wildcards, text)
		return text, nil
	}
	key, err := keyOf(text)
	if err != nil {
		return "", err
	}
	r.view.reach.keys = append(r.view.reach.keys, key)
	if key == "" { // gjson can ask for it only with a whole path
		return r.step(func(json string) string { return gjson.Get(json, "").Raw }), nil
	}
	return gjson.Escape(key), nil
}

func keyOf(step string) (string, error) {
	path, err := doc.ParsePath(strings.NewReplacer(`\\`, `\\`, `\.`, `\.`, ".", `\.`).Replace(step))
	if err != nil {
		return "", err
	}
	return path[0].Name(), nil
}

func (r *run) prepareFilter(text string) (string, error) {
	inside, all, err := enclosed(text[1:])
	if err != nil {
		return "", err
	}
	if all != "" && all != "#" {
		return "", fmt.Errorf("%q cannot follow a condition", all)
	}
	subjectText, comparison, err := cut(inside, "!=<>%", true)
	if err != nil {
		return "", err
	}
	subject, err := r.prepare(strings.TrimSpace(subjectText))
	if err != nil {
		return "", err
	}
	c, err := parseComparison(comparison)
	if err != nil {
		return "", err
	}
	filter := "#(" + r.step(func(item string) string {
		if c.holds(r.view.result(subject.get(item))) {
			return "true"
		}
		return ""
	}) + ")" + all
	if len(subject) == 0 || subject[0][0] == '@' { // it may test the item itself
		return r.step(r.numberItems) + "." + filter, nil
	}
	return filter, nil
}

// numberItems puts the counts and keys of a list into the view, since gjson calls a filter's hook for containers only.
func (r *run) numberItems(json string) string {
	list := gjson.Parse(json)
	if _, inView := numberOf(json); inView || !list.IsArray() {
		return json
	}
	var items []string
	for item := range list.Values() {
		if item.Type != gjson.JSON {
			item.Raw = r.view.add(r.view.result(item.Raw).value, computed)
		}
		items = append(items, item.Raw)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// prepareMultipath counts what each field copies, since a few multipaths in a row could fill any memory.
func (r *run) prepareMultipath(text string) (string, error) {
	inside, rest, err := enclosed(text)
	if err != nil {
		return "", err
	}
	if rest != "" {
		return "", fmt.Errorf("%q cannot follow a closing bracket", rest)
	}
	var fields []string
	for inside != "" {
		field, more, err := cut(inside, ",", true)
		if err != nil {
			return "", err
		}
		inside = strings.TrimPrefix(more, ",")
		name, query := nameField(strings.TrimSpace(field))
		if query == "" {
			return "", errors.New("a query between commas is empty")
		}
		prepared, err := r.prepare(query)
		if err != nil {
			return "", err
		}
		fields = append(fields, string(gjson.AppendJSONString(nil, name))+":"+r.counted(prepared.get))
	}
	multipath := "[" + strings.Join(fields, ",") + "]"
	if text[0] == '{' {
		multipath = "{" + strings.Join(fields, ",") + "}"
	}
	return r.step(stages{multipath}.get), nil
}

// counted is step for a hook whose results count towards the run's limit.
func (r *run) counted(h hook) string {
	return r.step(func(json string) string {
		result := h(json)
		r.spend(len(result))
		return result
	})
}

// nameField splits one field of a multipath. Without a name of its own it takes its last key.
func nameField(field string) (name, query string) {
	name, rest, _ := cut(field, ":@", true)
	if strings.HasPrefix(rest, ":") {
		if quoted, err := doc.ParseJSON(name); err == nil {
			name = quoted.Text()
		}
		return name, strings.TrimSpace(rest[1:])
	}
	last := ""
	for rest = field; rest != ""; rest = rest[min(1, len(rest)):] {
		last, rest, _ = cutStep(rest)
	}
	if last == "" || strings.IndexByte("#[{!", last[0]) >= 0 {
		return "_", field
	}
	key, _ := keyOf(last)
	return cmp.Or(key, "_"), field
}

// cut splits text at the first of some characters that is outside brackets, quotes and escapes.
// Quotes count only inside brackets, unless quoted is set, since a key may hold one.
func cut(text, separators string, quoted bool) (before, rest string, err error) {
	depth := 0
	inString := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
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

// enclosed returns what is inside the bracket that text starts with, and what follows its partner.
func enclosed(text string) (inside, rest string, err error) {
	inside, rest, err = cut(text[1:], ")]}", true)
	if err == nil && rest == "" {
		err = fmt.Errorf("a bracket is not closed in %q", text)
	}
	return inside, rest[min(1, len(rest)):], err
}
