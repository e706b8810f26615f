package mask

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
)

func quoted(text string) string { return new(doc.Style).String(text).Raw() }

func TestASecretIsMaskedInEverySpellingAmongAnyText(t *testing.T) {
	noise := rapid.SliceOfN(rapid.SampledFrom([]string{
		`\`, `\u0000`, `\ud83d`, `\ud83d\ude00`, "%", "%ff", "%c3", "%00", "&", "&x1;", "&#0;", "İ", "/", "=", " ", "@",
		"1",
	}), 0, 4)
	spellings := []func(string) string{
		strings.ToUpper, strings.ToLower, strconv.QuoteToASCII, url.QueryEscape, url.PathEscape,
		func(text string) string { return "&" + text + ";" },
		func(text string) string { return base64.StdEncoding.EncodeToString([]byte("my " + text)) },
		func(text string) string { return hex.EncodeToString([]byte(text)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`Q[a-zéü]{3,6}( Z[a-zß]{3})?`).Draw(t, "secret")
		spelled := rapid.SampledFrom(spellings).Draw(t, "spelling")(secret)
		odd := strings.Join(noise.Draw(t, "another secret"), "")
		log := fmt.Sprint(
			strings.Join(noise.Draw(t, "before"), ""), " ", spelled, " ", strings.Join(noise.Draw(t, "after"), ""),
		)
		d, err := doc.Parse(`{"me":[` + quoted(secret) + `,` + quoted(odd) + `],"log":` + quoted(log) + `}`)
		if err != nil {
			t.Fatal(err)
		}
		m := New(context.Background(), []doc.Path{doc.MustPath("me")}, Options{Stem: "redacted-", Personal: true})
		masked, err := m.Mask(d)
		if err != nil || strings.Contains(masked.Root.Member("log").Text(), spelled) {
			t.Fatalf("got %s, %v", masked.Text(), err)
		}
		if err := m.Search(t.Context()).InDocument(d, nil); err == nil || strings.Contains(err.Error(), secret) {
			t.Fatalf("the search of the unmasked save gives %v", err)
		}
	})
}

func TestTheSearchReadsBinarySpellings(t *testing.T) {
	d, err := doc.Parse(`["Margarethe", 76561198012345678, 482913]`)
	if err != nil {
		t.Fatal(err)
	}
	m := New(t.Context(), []doc.Path{doc.MustPath("#")}, Options{Stem: "redacted-"})
	m.Learn(d)
	for data, leaks := range map[string]bool{
		"\xffxMARGARETHEx": true,
		"M\x00a\x00r\x00g\x00a\x00r\x00e\x00t\x00h\x00e\x00": true,
		"\x00\x01\x10\x00\x01\x03\x1a\xad\x4e":               true,
		"id=482913;":                                         true,
		"14829130 0.482913 482913.5 Margaret":                false,
	} {
		if err := m.Search(t.Context()).InBytes([]byte(data), "it"); (err != nil) != leaks {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

// narrowTypes has a byte, and a text of one letter.
type narrowTypes struct{}

func (narrowTypes) FitType(v doc.Value) (doc.Value, error) {
	n, _ := v.Float()
	if v.Type() == "byte" && n > 127 || v.Type() == "letter" && len(v.Text()) != 1 {
		return v, doc.ErrUnfit
	}
	return v, nil
}

func TestAStandInFitsItsType(t *testing.T) {
	root, err := doc.ParseTyped(`{"me":[1<byte>,90<byte>,1<byte>,500,"Q"<letter>,{"#text":"Ida","xsi:type":"Elf"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	m := New(t.Context(), []doc.Path{doc.MustPath("me")}, Options{Stem: "redacted-"})
	masked, err := m.Mask(doc.Typed(root, narrowTypes{}))
	const want = `{"me":[2<byte>,3<byte>,2<byte>,7340003,"4"<letter>,{"#text":"redacted-2","xsi:type":"redacted-3"}]}`
	if got := masked.Root.TypedText(); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAMaskedKeyIsNoNewSecret(t *testing.T) {
	d, err := doc.Parse(`{"me":{"pet":"Margarethe","margarethe_age":3}}`)
	if err != nil {
		t.Fatal(err)
	}
	m := New(t.Context(), []doc.Path{doc.MustPath("me")}, Options{Stem: "redacted-"})
	masked, err := m.Mask(d)
	m.Learn(masked)
	if err := errors.Join(err, m.Search(t.Context()).InDocument(masked, nil)); err != nil {
		t.Errorf("%s: %v", masked.Text(), err)
	}
}

func TestNamesAreToldFromFieldsAmongKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"me":"Thrall","Thrall-Draenor":1}`:            `{"me":"redacted-1","redacted-1-Draenor":1}`,
		`{"me":"gold","gold-spent":1}`:                  `{"me":"redacted-1","gold-spent":1}`,
		`{"me":{"Ida-Realm":null,"version":null}}`:      `{"me":{"redacted-1":null,"version":null}}`,
		`{"me":{"Ida":{"hp":null},"HP":null,"v":null}}`: `{"me":{"redacted-1":{"hp":null},"HP":null,"v":null}}`,
		`{"me":{"Item":[null<*>,null<*>]<*>}}`:          `{"me":{"Item":[null,null]}}`,
		`{"me":{"Item":null<*>}}`:                       `{"me":{"Item":null}}`,
		`{"me":{"Ida":null<*>,"Tom":null<*>}}`:          `{"me":{"redacted-1":null,"redacted-2":null}}`,
	} {
		root, err := doc.ParseTyped(text)
		if err != nil {
			t.Fatal(err)
		}
		m := New(t.Context(), []doc.Path{doc.MustPath("me")}, Options{Stem: "redacted-"})
		masked, err := m.Mask(doc.Typed(root, narrowTypes{}))
		if got := masked.Root.Compact(); err != nil || got != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestAListOfBytesThatSpellsASecretBecomesZeros(t *testing.T) {
	for list, want := range map[string]string{
		`[90,111,195,171]`:         `[0,0,0,0]`,
		`[90,111,-61,-85]`:         `[0,0,0,0]`,
		`[4,0,0,0,90,111,195,171]`: `[0,0,0,0,0,0,0,0]`,
		`[90,111,111]`:             `[90,111,111]`,
		`[90,111,195,171,300]`:     `[90,111,195,171,300]`,
		`[90,111,195,"171"]`:       `[90,111,195,"171"]`,
		`[]`:                       `[]`,
	} {
		d, err := doc.Parse(`{"me":"Zoë","raw":` + list + `}`)
		if err != nil {
			t.Fatal(err)
		}
		m := New(t.Context(), []doc.Path{doc.MustPath("me")}, Options{Stem: "redacted-"})
		masked, err := m.Mask(d)
		if got := masked.Root.Member("raw").Compact(); err != nil || got != want {
			t.Errorf("%s: got %s, %v", list, got, err)
		}
		unmasked, err := doc.Parse(list)
		if err != nil {
			t.Fatal(err)
		}
		if err := m.Search(t.Context()).InDocument(unmasked, nil); (err != nil) != (want != list) {
			t.Errorf("%s: the search gives %v", list, err)
		}
	}
}
