package migrate

import (
	"fmt"
	"strings"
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
	defer func(size int) { setAsideFrom = size }(setAsideFrom)
	rapid.Check(t, func(t *rapid.T) {
		setAsideFrom = rapid.SampledFrom([]int{0, 8, 1000}).Draw(t, "set aside from")
		schema, _ := doc.ParseJSON(nestedText(t,
			[]string{`true`, `false`, `{"type":"integer"}`, `{"required":["a"]}`, `{"minItems":1}`, `{"const":[1]}`, `{"uniqueItems":true}`},
			[]string{
				`{"properties":{"a":%s,"b":%s}}`, `{"properties":{"a":%s},"additionalProperties":%s}`, `{"items":%s,"properties":{"":%s}}`, `{"items":%s,"additionalProperties":%s}`, `{"anyOf":[%s,%s]}`,
				`{"items":%s,"$defs":{"unused":%s}}`, `{"additionalProperties":%s,"default":%s}`,
			}, 3))
		payload, _ := doc.ParseJSON(nestedText(t, []string{`1`, `NaN`, `"x"`, `null`, `[]`, `[1]`, `{}`}, []string{`{"a":%s,"b":%s}`, `[%s,%s]`, `{"a":%s,"a":%s}`}, 3))
		s := newShape(schema)
		_, partial := s.validate(payload)
		compiled, _ := s.compiled()
		compiled.reach = nil
		if _, whole := s.validate(payload); (partial == "") != (whole == "") {
			t.Fatalf("%s against %s: %q, but in full %q", payload.Raw(), schema.Raw(), partial, whole)
		}
	})
}

func TestAMisfitDeepInALargeListIsFound(t *testing.T) {
	schema, _ := doc.ParseJSON(`{"properties":{"units":{"items":{"required":["hp"],"properties":{"hp":{"type":"number"}}}}}}`)
	sound := strings.Repeat(`{"hp":1},`, 100_000)
	payload, _ := doc.ParseJSON(`{"units":[` + sound + `{"hp":"full"},` + sound + `{}]}`)
	if path, complaint := newShape(schema).validate(payload); path.String() != "units.100000.hp" || complaint != "got string, want number" {
		t.Errorf("at %s: %s", path, complaint)
	}
}
