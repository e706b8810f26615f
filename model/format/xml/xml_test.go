package xml_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/textual/textualtest"
	"github.com/savewright/savewright/model/format/xml"
	"github.com/savewright/savewright/model/wrap"
)

const farm = "\uFEFF" + `<?xml version="1.0" encoding="utf-8"?>
<!-- by hand -->
<Save xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" revision='2'>
  <name>Zoë &amp; &#x41;l</name>
  <code>00001</code>
  <money>500</money>
  <hat xsi:nil="true" />
  <notes />
  <items>
    <!-- first -->
    <Item xsi:type="Tool" count="1">
      <id>axe</id>
    </Item>
    <Item xsi:nil="true" />
    <Item count="3"><id><![CDATA[<b>]]></id></Item>
  </items>
  <mix><a>1</a><b unit="kg">2.50</b><a>3</a>text<c></c></mix>
</Save>
`

const plist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "plist.dtd">
<plist version="1.0">
<dict>
	<key>credits</key>
	<real>1000</real>
	<key>name</key>
	<string>42</string>
	<key>kills</key>
	<integer>3</integer>
	<key>log</key>
	<array>
	</array>
	<key>flags</key>
	<array>
		<true/>
		<false/>
		<data>AAE=</data>
	</array>
</dict>
</plist>
`

var readings = []struct{ xml, json string }{
	{
		`<a><n>1.50</n><t>true</t><T>True</T><z>007</z><e/><s> </s></a>`,
		`{"a":{"n":1.50,"t":true,"T":"True","z":"007","e":"","s":" "}}`,
	},
	{`<a><x>1</x><y>2</y><x>3</x><x>4</x></a>`, `{"a":{"x":[1,3,4],"y":2}}`},
	{`<a k="v">text</a>`, `{"a":{"k":"v","#text":"text"}}`},
	{`<a k="1"><k>2</k></a>`, `{"a":{"k":[1,2]}}`},
	{"<a k='1' >\r\n</a >", `{"a":{"k":1}}`},
	{"<a>x\r\ny<!-- c -->z</a>", `{"a":"x\nyz"}`},
	{`<a><b IsNull="True" /><c xsi:nil="true"></c></a>`, `{"a":{"b":null,"c":null}}`},
	{`<!DOCTYPE a [<!ENTITY e "x>y"><!-- ' -->]><a>&e;&lt;</a>`, `{"a":"&e;<"}`},
	{`<a>&#55357;&#56832;&#xD83D;&#xDE00; &#55357;&#65;</a>`, `{"a":"😀😀 &#55357;A"}`},
	{"<a>R & D</a>\x00\x00", `{"a":"R & D"}`},
	{`<plist><dict><key>a</key><odd/></dict></plist>`, `{"plist":{"dict":{"key":"a","odd":""}}}`},
	{plist, `{"credits":1000,"name":"42","kills":3,"log":[],"flags":[true,false,"AAE="]}`},
}

func open(t testing.TB, text string) *format.File {
	t.Helper()
	f, err := format.Open(context.Background(), []byte(text), format.Options{})
	if err != nil {
		t.Fatalf("%v, in %.200q", err, text)
	}
	return f
}

func TestReading(t *testing.T) {
	for _, c := range readings {
		if got := open(t, c.xml).Doc.Root.Compact(); got != c.json {
			t.Errorf("%s reads as %s, want %s", c.xml, got, c.json)
		}
	}
}

func TestConformance(t *testing.T) {
	enginetest.Conform(t, xml.Codec{}, farm, enginetest.Options{})
	enginetest.Conform(t, xml.Codec{}, strings.ReplaceAll(farm, "\n", "\r\n"), enginetest.Options{})
	enginetest.Conform(t, xml.PropertyList{}, plist, enginetest.Options{})
}

func FuzzXML(f *testing.F) {
	seeds := []string{farm}
	for _, c := range readings {
		seeds = append(seeds, c.xml)
	}
	enginetest.Fuzz(f, xml.Codec{}, seeds...)
}

func FuzzPropertyList(f *testing.F) {
	enginetest.Fuzz(f, xml.PropertyList{}, plist, `<plist><array/></plist>`)
}

// change applies an edit such as "a.b=1", "a.b" to remove, or "a.b>c" to rename.
func change(d doc.Document, edit string) (doc.Document, error) {
	if path, json, ok := strings.Cut(edit, "="); ok {
		v, err := doc.ParseJSON(json)
		if err == nil {
			v, err = d.Fit(doc.MustPath(path), v, doc.KeepKinds)
		}
		if err != nil {
			return d, err
		}
		return d.Set(doc.MustPath(path), v)
	}
	if path, key, ok := strings.Cut(edit, ">"); ok {
		return d.Rename(doc.MustPath(path), key)
	}
	return d.Delete(doc.MustPath(edit))
}

func edited(t *testing.T, text, edit string) (string, error) {
	f := open(t, text)
	d, err := change(f.Doc, edit)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = f.Encode(t.Context(), &out, d)
	return out.String(), err
}

func TestEditsChangeOnlyTheirBytes(t *testing.T) {
	for _, c := range []struct{ text, edit, from, to string }{
		{farm, `Save.money=7`, ">500<", ">7<"},
		{farm, `Save.revision="it's"`, "'2'", "'it&apos;s'"},
		{farm, `Save.code="a<b\n"`, "00001", "a&lt;b\n"},
		{farm, `Save.hat="cap"`, `<hat xsi:nil="true" />`, "<hat>cap</hat>"},
		{farm, `Save.hat.id=1`, `<hat xsi:nil="true" />`, "<hat>\n    <id>1</id>\n  </hat>"},
		{farm, `Save.money=null`, "<money>500</money>", `<money xsi:nil="true" />`},
		{farm, `Save.notes.line=["a","b"]`, "<notes />", "<notes>\n    <line>a</line>\n    <line>b</line>\n  </notes>"},
		{farm, `Save.money>gold`, "<money>500</money>", "<gold>500</gold>"},
		{farm, `Save.items>bag`, "items>", "bag>"},
		{farm, `Save.money`, "\n  <money>500</money>", ""},
		{farm, `Save.level=3`, "</mix>", "</mix>\n  <level>3</level>"},
		{farm, `Save.@level=3`, "'2'", `'2' level="3"`},
		{farm, `Save.items.Item.0`, "\n    <Item xsi:type=\"Tool\" count=\"1\">\n      <id>axe</id>\n    </Item>", ""},
		{
			farm, `Save.items.Item.1={"count":9,"id":"hoe"}`, `<Item xsi:nil="true" />`,
			"<Item count=\"9\">\n      <id>hoe</id>\n    </Item>",
		},
		{farm, `Save.mix.a.1=4`, "<a>3</a>", "<a>4</a>"},
		{farm, `Save.mix.a=[1,3,5]`, "<a>3</a>", "<a>3</a><a>5</a>"},
		{farm, `Save.mix.b.#text=3`, "2.50", "3.0"},
		{farm, `Save.mix.b.0.unit="g"`, `"kg"`, `"g"`},
		{`<a><b xmlns:p="u"><p:k>1</p:k></b></a>`, `a.b.p:n=2`, "</p:k>", "</p:k><p:n>2</p:n>"},
		{`<a>{"g":1,"n":"&#55357;&#56832;"}</a>`, `a.g=2`, `1,"n":"&#55357;&#56832;`, `2,"n":"😀`},
		{`<a>{"g":1,"n":"&#55357; &#0000000000065; &e;"}</a>`, `a.g=2`, ":1", ":2"},
		{
			`<a xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><b>x</b></a>`,
			`a.b=null`, "<b>x</b>", `<b i:nil="true"></b>`,
		},
		{`<a><c/><b>x</b></a>`, `a.b>@n`, "><c/><b>x</b>", ` n="x"><c/>`},
		{`<a><b>True</b></a>`, `a.b=false`, "True", "False"},
		{
			`<a><b p:nil="true" xmlns:p="u"/></a>`,
			`a.b.c={"d":1}`,
			` p:nil="true" xmlns:p="u"/>`,
			` xmlns:p="u"><c><d>1</d></c></b>`,
		},
		{"<a>\n <b\n  x=\"1\" >\n </b>\n</a>", `a.b.y=2`, `"1"`, "\"1\"\n  y=\"2\""},
		{`<?xml version="1.0" encoding="ISO-8859-1"?><a>x</a>`, `a="é"`, ">x<", ">&#xE9;<"},
		{plist, `credits=2.5`, "1000", "2.5"},
		{plist, `name="7"`, ">42<", ">7<"},
		{plist, `log=[1]`, "<array>\n\t</array>", "<array>\n\t\t<integer>1</integer>\n\t</array>"},
		{plist, `new=true`, "</array>\n</dict>", "</array>\n\t<key>new</key>\n\t<true/>\n</dict>"},
	} {
		got, err := edited(t, c.text, c.edit)
		if want := strings.ReplaceAll(c.text, c.from, c.to); err != nil || got != want {
			t.Errorf("%s: %v\n%s", c.edit, err, got)
		}
	}
}

func TestWhatXMLCannotHoldIsRefusedWithItsPath(t *testing.T) {
	for _, c := range []struct{ text, edit, want string }{
		{farm, `Save.items.Item.2.id="\u0001"`, "at Save.items.Item.2.id: XML cannot hold the character U+0001"},
		{farm, `Save.a b=1`, `at Save.a b: "a b" is not a name`},
		{farm, `Save.x=[[1]]`, "at Save.x.0: XML has no list inside a list"},
		{farm, `Other=1`, "exactly one root"},
		{farm, `Save.xmlns:xsi`, "needs an attribute xmlns:xsi"},
		{`<a><b xmlns:p="u"><p:k>1</p:k></b><c><d/></c></a>`, `a.c.p:k=1`, "at a.c.p:k: the prefix p: needs"},
		{`<a><b xmlns:p="u" n="1"><p:k/></b><c xmlns:p="u"/></a>`, `a.b.xmlns:p`, "at a.b.p:k: the prefix p: needs"},
		{`<a><b>1</b></a>`, `a.b=null`, "at a.b: this file shows no way to write null"},
		{plist, `kills=1.5`, "1.5 does not fit"},
		{plist, `name=null`, "at name: a property list has no null"},
	} {
		if _, err := edited(t, c.text, c.edit); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.edit, err, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]error{
		farm[:300]:                  wrap.ErrDamaged,
		farm[:300] + "\x00\x00\x00": wrap.ErrDamaged,
		farm + "em></Save>":         wrap.ErrDamaged,

		strings.Replace(farm, "</id>", "</di>", 1): wrap.ErrDamaged,
		"<a>1</a><a>2</a>":                         wrap.ErrUnknownFormat,
		"<!DOCTYPE html><html><br></html>":         wrap.ErrUnknownFormat,
		"<b>bold</i> text":                         wrap.ErrUnknownFormat,
		strings.Repeat("<a>", doc.MaxDepth+2):      wrap.ErrLimit,
	} {
		if _, err := format.Open(t.Context(), []byte(text), format.Options{}); !errors.Is(err, want) {
			t.Errorf("%.40q: got %v, want %v", text, err, want)
		}
	}
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine.Open(ctx, xml.Codec{}, farm); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOddBytesAreKept(t *testing.T) {
	textualtest.KeepsOddBytes(t, xml.Codec{}, `<a? b?="120" c="?"><d?>120</d?><e f="120">?</e><!-- ? --></a?>`)
}
