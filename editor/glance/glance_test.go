package glance_test

import (
	"strings"
	"testing"

	"github.com/savewright/savewright/editor/glance"
	"github.com/savewright/savewright/model/doc"
)

func parse(t *testing.T, text string) doc.Value {
	t.Helper()
	v, err := doc.ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestUnwrap(t *testing.T) {
	for text, want := range map[string]string{
		`{"ctor":"Server","data":{"ram":8}}`:      `data {"ram":8}`,
		`{"__type":"int","value":5}`:              `value 5`,
		`{"ctor":"Box","data":{"@c":4,"@a":[1]}}`: `data.\@a [1]`,
		`{"value":5}`:                                          ` {"value":5}`,
		`{"__type":"Stat","value":5,"most":9}`:                 ` {"__type":"Stat","value":5,"most":9}`,
		`{"__type":"Stat","value":5,"value":6}`:                ` {"__type":"Stat","value":5,"value":6}`,
		`{"$id":"1","$type":"List","$values":[{"name":"Al"}]}`: `$values [{"name":"Al"}]`,
	} {
		content, path := glance.Unwrap(parse(t, text))
		if got := path.String() + " " + content.Raw(); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestLabelsTellItemsApart(t *testing.T) {
	for text, want := range map[string]string{
		`[{"id":1,"name":"Al"},{"id":2,"name":"Bo"}]`:                         "Al|Bo",
		`[{"id":0,"kind":"axe"},{"id":0,"kind":"bow"}]`:                       "axe|bow",
		`[{"id":0,"slot":1},{"id":0,"slot":2}]`:                               "slot 1|slot 2",
		`[{"id":0},{"id":0}]`:                                                 "|",
		`[{"name":"Rat","id":7},{"name":"Rat","id":8}]`:                       "id 7|id 8",
		`[{"name":"Rat"},{"name":"Rat"}]`:                                     "Rat|Rat",
		`[null,{"hp":3,"id":9}]`:                                              "|id 9",
		`[{"ctor":"P","data":{"name":"a"}},{"ctor":"P","data":{"name":"b"}}]`: "a|b",
		`["{\"name\":\"a\"}","{\"name\":\"b\"}"]`:                             "a|b",
		`[1,2]`: "|",
		`[]`:    "",
	} {
		list := parse(t, text)
		labels := glance.LabelsOf(list)
		var got []string
		for _, item := range list.Values() {
			got = append(got, labels.Of(item))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s gives %q, want %s", text, got, want)
		}
	}
}
