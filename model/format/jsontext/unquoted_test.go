package jsontext_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/wrap"
)

const odinSave = `{"$id":0,"$type":"0|Save","deck":{"$id":1,"$type":"1|List","$rlength":2,"$rcontent":[` +
	`{"$id":2,"$type":"2|Card","at":{"$type":"3|Vector2",0.25,1}},{"$id":3,"$type":2,"at":{"$type":3,2,3}}]},` +
	`"top":$iref:3,"guid":3f2504e0-4f89-11d3-9a0c-0305e82c3301,"asset":$strref:"a/b"}`

func TestDialectsChangeOnlyWhatIsEdited(t *testing.T) {
	const gdx = `{name:New Quay,"a:b":"x,y",id:1.2.3,hero:{class:com.example.Hero},bag:[rope,7],n:"7"}`
	const pretty = "{\nname: New Quay\ngold: 40\nbag: [ rope, lamp ]\n}\n"
	for _, c := range []struct{ save, path, value, old, new string }{
		{odinSave, "deck.$rcontent.0.at.1", "5", "0.25,1", "0.25,5"},
		{odinSave, "top", `"$iref:2"`, "$iref:3", "$iref:2"},
		{gdx, "name", `"Old Mill"`, "New Quay", "Old Mill"},
		{gdx, "name", `"a, b"`, "New Quay", `"a, b"`},
		{gdx, "name", `"true"`, "New Quay", `"true"`},
		{gdx, "bag.1", "8", "7]", "8]"},
		{gdx, "gold", "8", `"7"}`, `"7",gold:8}`},
		{`{name:Ida,gold:1}`, "name", "5", "Ida", "5"},
		{pretty, "gold", "8", "40", "8"},
	} {
		f := formattest.MustOpen(t, []byte(c.save), format.Options{})
		got := formattest.Encode(t, f, formattest.Set(t, f.Doc, c.path, c.value))
		if string(got) != strings.Replace(c.save, c.old, c.new, 1) {
			t.Errorf("%s = %s: got %s", c.path, c.value, got)
		}
	}
}

func TestOdinStaysReadable(t *testing.T) {
	f := formattest.MustOpen(t, []byte(odinSave), format.Options{})
	first := doc.MustPath("deck.$rcontent.0")

	without, _ := f.Doc.Delete(first)
	const rest = `"$rlength":1,"$rcontent":[{"$id":3,"$type":"2|Card","at":{"$type":"3|Vector2",2,3}}]`
	if got := formattest.Encode(t, f, without); !strings.Contains(string(got), rest) {
		t.Errorf("after a delete: %s", got)
	}

	copied := formattest.Set(t, f.Doc, "spare", f.Doc.Get(first).Raw())
	if got := formattest.Encode(t, f, copied); !strings.Contains(string(got), `"spare":{"$id":4,`) {
		t.Errorf("after a copy: %s", got)
	}

	dangling, _ := f.Doc.Delete(doc.MustPath("deck.$rcontent.1"))
	early := formattest.Set(t, f.Doc, "deck.$rcontent.0.next", `"$iref:3"`)
	for _, d := range []doc.Document{dangling, early} {
		if _, err := f.Seal(d); !errors.Is(err, wrap.ErrCannotHold) {
			t.Errorf("%s: got %v", d.Text(), err)
		}
	}
}

func TestACutDialectNeverOpens(t *testing.T) {
	for _, save := range []string{odinSave, `{name:New Quay,bag:[rope,{n:7}]}`} {
		for end := range len(save) {
			if f, err := format.Open(t.Context(), []byte(save[:end]), format.Options{}); err == nil {
				t.Errorf("%q opens as %s", save[:end], f.Format())
			}
		}
	}
}
