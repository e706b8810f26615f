package author

import (
	"slices"

	"github.com/savewright/savewright/model/doc"
)

// manyFields is from how many new or removed fields in one scope they become a single rule.
const manyFields = 8

// addAll drafts a rule for each new field of a scope, or one for them all.
func (in *inference) addAll(at target, fresh []*field, items []pair) {
	var rules, foldable []Rule
	for _, f := range fresh {
		rule, ok := in.add(at, f, items)
		switch {
		case !ok:
		case len(rule.within) == len(at.within) && !f.isInsideString():
			foldable = append(foldable, rule)
		default:
			rules = append(rules, rule)
		}
	}
	if len(foldable) >= manyFields {
		foldable = []Rule{deepDefault(at, foldable)}
	}
	in.rules = slices.Concat(in.rules, foldable, rules)
}

// dropAll drafts a rule for each removed field of a scope, or one for them all.
func (in *inference) dropAll(at target, gone []*field) {
	var paths []doc.Path
	for _, f := range gone {
		if f.isDropped() {
			paths = append(paths, at.path.Join(f.path...))
		}
	}
	if len(paths) >= manyFields {
		why := ToDo + "the newer save no longer has these; move any that live on, and say why the rest can go."
		in.rules = append(in.rules, Rule{Verb: "drop", Path: paths[0], Also: paths[1:], Why: why, within: at.within})
		return
	}
	for _, path := range paths {
		why := ToDo + "the newer save no longer has this; say why it can go."
		in.rules = append(in.rules, Rule{Verb: "drop", Path: path, Why: why, within: at.within})
	}
}

// isInsideString reports whether the way from the scope's items to the field goes through JSON in a string.
func (f *field) isInsideString() bool {
	for holder := f.parent; holder.parent != nil; holder = holder.parent {
		if slices.ContainsFunc(holder.values, func(p pair) bool { return p.before.Kind() == doc.String }) {
			return true
		}
	}
	return false
}

func deepDefault(at target, rules []Rule) Rule {
	folded := Rule{Verb: "defaults", Path: at.path, Value: nest(rules, len(at.path)), within: at.within}
	if slices.ContainsFunc(rules, func(r Rule) bool { return r.Why != "" }) {
		folded.Why = ToDo + "some of these are guessed from the newer save; put in a new game's values, " +
			"and remove this reason."
	}
	return folded
}

// nest returns the object that holds each rule's value at its path, from a depth on.
func nest(rules []Rule, depth int) doc.Value {
	if len(rules[0].Path) == depth {
		return rules[0].Value
	}
	var keys []string
	byKey := map[string][]Rule{}
	for _, rule := range rules {
		key := rule.Path[depth].Key
		if byKey[key] == nil {
			keys = append(keys, key)
		}
		byKey[key] = append(byKey[key], rule)
	}
	var members []doc.Member
	for _, key := range keys {
		members = append(members, member(key, nest(byKey[key], depth+1)))
	}
	return object(members...)
}
