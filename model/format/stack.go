package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/wrap"
)

// Validate reports a spec that names no layer or format, and a setting that is missing or misplaced.
func Validate(s wrap.Spec) error {
	if s.Custom == nil && !slices.Contains(Kinds(), s.Kind) {
		return fmt.Errorf("unknown wrapper %q; the kinds are %s", s.Kind, strings.Join(Kinds(), ", "))
	}
	if f, ok := formatNamed(s.Kind); ok && f.TakesPassword {
		s.Password = ""
	}
	return s.Validate()
}

// splitStack validates a stack, and separates its layers from the format inside them.
func splitStack(stack []wrap.Spec) (layers []wrap.Spec, inner wrap.Spec, err error) {
	for i, s := range stack {
		if err := Validate(s); err != nil {
			return nil, inner, err
		}
		if _, ok := formatNamed(s.Kind); !ok {
			continue
		}
		if i != len(stack)-1 {
			return nil, inner, fmt.Errorf("wrapper %s must be the last of its stack", s.Kind)
		}
		return stack[:i], s, nil
	}
	return stack, inner, nil
}
