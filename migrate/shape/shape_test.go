package shape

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
	return fmt.Sprintf(
		rapid.SampledFrom(forms).Draw(t, "form"),
		nestedText(t, leaves, forms, depth-1),
		nestedText(t, leaves, forms, depth-1),
	)
}

func TestDecodingOnlyWhatAShapeReachesChangesNoVerdict(t *testing.T) {
	defer func(size int) { deferFrom = size }(deferFrom)
	rapid.Check(t, func(t *rapid.T) {
		deferFrom = rapid.SampledFrom([]int{0, 8, 1000}).Draw(t, "set aside from")
		schema, _ := doc.ParseJSON(nestedText(t,
			[]string{
				`true`,
				`false`,
				`{"type":"integer"}`,
				`{"required":["a"]}`,
				`{"minItems":1}`,
				`{"const":[1]}`,
				`{"uniqueItems":true}`,
			},
			[]string{
				`{"properties":{"a":%s,"b":%s}}`, `{"properties":{"a":%s},"additionalProperties":%s}`,
				`{"items":%s,"properties":{"":%s}}`, `{"items":%s,"additionalProperties":%s}`, `{"anyOf":[%s,%s]}`,
				`{"items":%s,"$defs":{"unused":%s}}`, `{"additionalProperties":%s,"default":%s}`,
			}, 3))
		payload, _ := doc.ParseJSON(nestedText(
			t,
			[]string{`1`, `NaN`, `"x"`, `null`, `[]`, `[1]`, `{}`},
			[]string{`{"a":%s,"b":%s}`, `[%s,%s]`, `{"a":%s,"a":%s}`},
			3,
		))
		s := mustCompile(t, schema)
		partial := s.Validate(payload)
		s.coverage = nil
		if whole := s.Validate(payload); (partial == nil) != (whole == nil) {
			t.Fatalf("%s against %s: %v, but in full %v", payload.Raw(), schema.Raw(), partial, whole)
		}
	})
}

func TestAMisfitDeepInALargeListIsFound(t *testing.T) {
	schema, _ := doc.ParseJSON(
		`{"properties":{"units":{"items":{"required":["hp"],"properties":{"hp":{"type":"number"}}}}}}`,
	)
	sound := strings.Repeat(`{"hp":1},`, 100_000)
	payload, _ := doc.ParseJSON(`{"units":[` + sound + `{"hp":"full"},` + sound + `{}]}`)
	err := mustCompile(t, schema).Validate(payload)
	if fmt.Sprint(err) != "at units.100000.hp: got string, want number" {
		t.Errorf("got %v", err)
	}
}

func mustCompile(t rapid.TB, schema doc.Value) *Shape {
	s, err := Compile(schema)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEnormousNumbersAreJudgedWithoutComputingThem(t *testing.T) {
	schema, _ := doc.ParseJSON(`{"maximum":100,"minimum":0}`)
	long := strings.Repeat("7", 4_000_000)
	for text, fits := range map[string]bool{
		long:          false,
		"-" + long:    false,
		"0." + long:   true,
		"1e99999999":  false,
		"1e-99999999": true,
	} {
		number, _ := doc.ParseJSON(text)
		if err := mustCompile(t, schema).Validate(number); (err == nil) != fits {
			t.Errorf("%.20s: got %.80v", text, err)
		}
	}
}
