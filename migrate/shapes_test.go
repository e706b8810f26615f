package migrate

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
)

// nestedText fills one of the forms with others, two at a time, down to the leaves.
func nestedText(t *rapid.T, leaves, forms []string, depth int) string {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		return rapid.SampledFrom(leaves).Draw(t, "text")
	}
	return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "form"), nestedText(t, leaves, forms, depth-1), nestedText(t, leaves, forms, depth-1))
}

func TestDecodingOnlyWhatAShapeReachesChangesNoVerdict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		schema, _ := doc.ParseJSON(nestedText(t,
			[]string{`true`, `false`, `{"type":"integer"}`, `{"required":["a"]}`, `{"minItems":1}`, `{"const":[1]}`, `{"uniqueItems":true}`},
			[]string{`{"properties":{"a":%s,"b":%s}}`, `{"properties":{"a":%s},"additionalProperties":%s}`, `{"items":%s,"properties":{"":%s}}`, `{"items":%s,"additionalProperties":%s}`, `{"anyOf":[%s,%s]}`}, 3))
		payload, _ := doc.ParseJSON(nestedText(t, []string{`1`, `NaN`, `"x"`, `null`, `[]`, `[1]`, `{}`}, []string{`{"a":%s,"b":%s}`, `[%s,%s]`}, 3))
		s := newShape(schema)
		_, partial := s.validate(payload)
		s.reach = nil
		if _, whole := s.validate(payload); (partial == "") != (whole == "") {
			t.Fatalf("%s against %s: %q, but in full %q", payload.Raw(), schema.Raw(), partial, whole)
		}
	})
}
