package search

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/match"

	"github.com/savewright/savewright/model/doc"
)

// view is a document as gjson gets it: strict JSON, with JSON in strings opened and without hidden duplicates.
//
// gjson says where a result was only for the simplest queries, but it always copies a container's text as it is. So
// each value is written as a container that starts with its number, spelled in white space. A plain value is an empty
// object, and a condition looks it up by that number. With · for a number, {"hp":[5,"x"]} is {·"hp":[·{·},{·}]}.
//
// The view holds only what the query can reach, which is little of a large save.
type view struct {
	ctx   context.Context
	nodes []node // by number
	reach reach
}

// node is a value of the view, and the way to it.
type node struct {
	value    doc.Value
	rawKey   string
	parent   int32
	position int32
}

// In place of a parent's number.
const (
	noParent = -1 // the root
	computed = -2 // a value that the query made
)

// reach is how much of a document a query may look at.
type reach struct {
	depth          int
	keys           []string
	wildcards      []string
	everyKey       bool
	everyContainer bool
}

func (r *reach) includes(e doc.Entry) bool {
	if r.everyKey || e.RawKey == "" {
		return true
	}
	key := e.Key()
	return slices.Contains(r.keys, key) ||
		slices.ContainsFunc(r.wildcards, func(wildcard string) bool { return wildcardMayMatch(key, wildcard) }) ||
		r.everyContainer && e.Value.Opened().IsContainer()
}

// wildcardMayMatch has gjson's limit on backtracking. gjson reads a wildcard's escapes in its own way, so we do not.
func wildcardMayMatch(key, wildcard string) bool {
	matched, _ := match.MatchLimit(key, wildcard, 10000)
	return matched || strings.Contains(wildcard, `\`)
}

// add returns the view of a value that has no parent: the root, or a computed one.
func (v *view) add(value doc.Value, parent int32) string {
	return string(v.write(nil, node{value: value, parent: parent}, v.reach.depth))
}

func (v *view) write(out []byte, n node, depth int) []byte {
	number := len(v.nodes)
	if number == cap(v.nodes) {
		v.nodes = slices.Grow(v.nodes, number) // append's own steps would copy a large view five times over
	}
	v.nodes = append(v.nodes, n)
	var opened doc.Value
	if depth > 0 {
		opened = n.value.Opened()
	}
	brackets := "{}"
	if opened.Kind() == doc.Array {
		brackets = "[]"
	}
	out = appendNumber(append(out, brackets[0]), number)
	if opened.IsContainer() {
		out = v.writeEntries(out, opened, number, depth-1)
	}
	return append(out, brackets[1])
}

func (v *view) writeEntries(out []byte, container doc.Value, number, depth int) []byte {
	start := len(out)
	for e := range container.Effective {
		if e.Position%1024 == 1023 && v.ctx.Err() != nil {
			break
		}
		if !v.reach.includes(e) {
			continue
		}
		if len(out) > start {
			out = append(out, ',')
		}
		if e.RawKey != "" {
			out = append(gjson.AppendJSONString(out, e.Key()), ':')
		}
		child := node{value: e.Value, rawKey: e.RawKey, parent: int32(number), position: int32(e.Position)}
		out = v.write(out, child, depth)
	}
	return out
}

// spaces are the digits of a value's number, which is written from its lowest one.
const spaces = " \t\n\r"

func appendNumber(out []byte, number int) []byte {
	out = append(out, spaces[number%len(spaces)])
	if number < len(spaces) {
		return out
	}
	return appendNumber(out, number/len(spaces))
}

// numberOf returns the number that some of the view starts with, and false for anything that gjson has built.
func numberOf(json string) (number int, ok bool) {
	if json == "" || json[0] != '{' && json[0] != '[' {
		return 0, false
	}
	weight := 1
	for i := 1; i < len(json); i++ {
		digit := strings.IndexByte(spaces, json[i])
		if digit < 0 {
			break
		}
		number += digit * weight
		weight *= len(spaces)
	}
	return number, weight > 1
}

// result maps what gjson gives back to the document's own values.
func (v *view) result(json string) Result {
	if number, ok := numberOf(json); ok {
		return Result{value: v.nodes[number].value, view: v, number: number}
	}
	parsed := gjson.Parse(json)
	if parsed.Type != gjson.JSON {
		value, _ := doc.ParseJSON(parsed.Raw) // a count or a key; missing if there is no match
		return Result{value: value}
	}
	b := &built{size: len("[]")}
	if parsed.IsObject() {
		b.keys = []string{}
	}
	for key, raw := range parsed.All() {
		if len(b.items)%1024 == 1023 && v.ctx.Err() != nil {
			break
		}
		item := v.result(raw.Raw)
		b.items = append(b.items, item)
		b.size += item.size() + len(",")
		if b.keys != nil {
			b.keys = append(b.keys, key.Str)
			b.size += len(key.Raw) + len(":")
		}
	}
	return Result{built: b}
}

// path returns where a value is in the document, and false for a computed one.
func (v *view) path(number int) (doc.Path, bool) {
	var path doc.Path
	n := v.nodes[number]
	for ; n.parent >= 0; n = v.nodes[n.parent] {
		entry := doc.Entry{Position: int(n.position), RawKey: n.rawKey}
		path = append(path, segmentOf(v.nodes[n.parent].value.Opened(), entry))
	}
	if n.parent == computed {
		return nil, false
	}
	slices.Reverse(path)
	return path, true
}
