package author

import (
	"fmt"
	"slices"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
)

// withNamedTypes leaves in each rule's value only the stored types that the profile must name, as typed() takes them.
func withNamedTypes(save doc.Document, rules []Rule) []Rule {
	if save.Style.Types == nil {
		return rules
	}
	for i, rule := range rules {
		if rule.Value.Exists() {
			rules[i].Value = nameTypes(save, rule.Value, false)
		}
	}
	return rules
}

// nameTypes does that for one value. If decided is set, its container says how it is stored.
func nameTypes(save doc.Document, v doc.Value, decided bool) doc.Value {
	name := ""
	if !isImplied(save, v) && (!decided || v.IsContainer()) {
		name = engine.NameOfType(save, v)
	}
	decides := engine.DecidesTypes(save, v)
	switch v.Kind() {
	case doc.Array:
		var items []doc.Value
		for e := range v.Entries {
			items = append(items, nameTypes(save, e.Value, decides))
		}
		v = doc.List(items...)
	case doc.Object:
		var members []doc.Member
		for key, inner := range membersOf(v) {
			members = append(members, member(key, nameTypes(save, inner, decides)))
		}
		v = object(members...)
	}
	return v.WithType(name)
}

// isImplied reports whether a new value would get this one's type without being told.
func isImplied(save doc.Document, v doc.Value) bool {
	return doc.IsVague(v.Type()) || v.Type() == doc.Repeats || engine.IsOnlyType(save, v)
}

// typedCall spells an expression that is to be stored as a type.
func typedCall(expression, name string) string {
	if name == "" {
		return expression
	}
	return fmt.Sprintf("typed(%s, %s)", expression, quote(name))
}

// newType returns the name of the one type that all current values have, if no old one has it. Otherwise it is "".
func newType(save doc.Document, old, current []doc.Value) string {
	hasIt := func(v doc.Value) bool { return v.Type() == current[0].Type() }
	// A format that offers no choice of types has them only to remember how a value was spelled.
	if len(engine.MemberTypes(save)) == 0 || !all(current, hasIt) || slices.ContainsFunc(old, hasIt) {
		return ""
	}
	return engine.NameOfType(save, current[0])
}
