package doc

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestEqualAndSame(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		equal, same bool
	}{
		{"1", "1.0", true, false},
		{"1.50", "15e-1", true, true},
		{"0", "-0", true, true},
		{"0.1", "0.10000000000000001", true, true},
		{"9007199254740993", "9007199254740992", false, false},
		{"9007199254740993", "9007199254740992.0", false, false},
		{"1e400", "2e400", false, false},
		{"1e-400", "0.0", false, false},
		{"NaN", "-nan", true, true},
		{"inf", "Infinity", true, true},
		{`"é"`, `"\u00e9"`, true, true},
		{`"\ud800"`, `"\ud801"`, false, false},
		{`"1"`, "1", false, false},
		{"true", "false", false, false},
		{`{"a":0,"b":[2],"a":1}`, `{ b: [2,], "a": 1 }`, true, true},
		{`{"a":null}`, `{"b":null}`, false, false},
		{"[1,2]", "[2,1]", false, false},
	} {
		a, b := typed(c.a), typed(c.b)
		if Equal(a, b) != c.equal || Equal(b, a) != c.equal || EqualStrict(a, b) != c.same {
			t.Errorf("%s and %s: equal %v, same %v", c.a, c.b, Equal(a, b), EqualStrict(a, b))
		}
	}
}

func TestNewValuesAreSpelledInTheStyle(t *testing.T) {
	ascii, slashes := DetectStyle(`["\u00E9"]`), DetectStyle(`["\/é"]`)
	for want, got := range map[string]Value{
		"2.0":                  new(Style).Float(2),
		"2":                    (&Style{BareWholeFloats: true}).Float(2),
		"1E-05":                (&Style{UpperExponent: true}).Float(0.00001),
		"-Infinity":            new(Style).Float(math.Inf(-1)),
		"nan":                  (&Style{ShortNonFinite: true}).Float(math.NaN()),
		`"é\u0001\n"`:          new(Style).String("é\x01\n"),
		"\"é\x01\"":            (&Style{NoUnicodeEscapes: true}).String("é\x01"),
		`"\u00FC\uD83D\uDE00"`: ascii.String("ü😀"),
		`"ü\/"`:                slashes.String("ü/"),
		`{"a":[1,true]}`:       new(Style).Object(Member{"a", List(Int(1), Boolean(true))}),
		`{"k":"NaN","1":"'"}`:  typed(typed(`{k:NaN, /**/ 1:"\'",}`).Strict()),
	} {
		if got.Raw() != want {
			t.Errorf("got %s, want %s", got.Raw(), want)
		}
	}
}

func TestSelect(t *testing.T) {
	root := mustParse(t, `{"l":[{"a":1},null,5,{"a":2,"a":3}],"s":"{\"x.y\":[4]}","0":6}`).Root
	for pattern, want := range map[string]string{
		"l.#.a": "l.0.a=1 l.3.a=3", "s.*.#": `s.x\.y.0=4`, "0": "0=6", "l.2": "l.2=5", "l.02": "", "#": "", "l.9": "",
	} {
		var got []string
		for path, v := range root.Select(MustPath(pattern)) {
			got = append(got, fmt.Sprintf("%s=%s", path, v.Raw()))
			if root.Get(path) != v {
				t.Errorf("%s leads elsewhere", path)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", pattern, got, want)
		}
	}
}

func TestPaths(t *testing.T) {
	for _, text := range []string{"a..b", ".a", "a.", `a\`} {
		if _, err := ParsePath(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	pattern, match := MustPath("a.#.*"), Path{Key("a"), Index(2), Key("k")}
	if !pattern.Matches(match) || !pattern[:2].Contains(match) || pattern.Contains(match[:2]) ||
		MustPath("a.*").Contains(match) {
		t.Errorf("%s and %s do not match as they should", pattern, match)
	}
	got := fmt.Sprint(MustPath("b.#.c.*").FillWildcards(pattern, match), match.WithWildcards())
	if got != "b.2.c.k a.#.k" {
		t.Errorf("got %s", got)
	}
}

func TestDuplicatesInALargeObject(t *testing.T) {
	members := numbered(`"k%d":0`, 50_000)
	if got := mustParse(t, "{"+members+"}").Root.DuplicateKeys(); got != nil {
		t.Errorf("none repeats, but got %v", got)
	}
	v := mustParse(t, "{"+members+`,"k7":1,"\u006b49999":1,"k7":2}`).Root
	if got := v.DuplicateKeys(); !maps.Equal(got, map[string]int{"k7": 50_002, "k49999": 50_001}) {
		t.Errorf("got %v", got)
	}
	if got := len(slices.Collect(v.Effective)); got != 50_000 {
		t.Errorf("%d members count", got)
	}
}
