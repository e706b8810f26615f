package format_test

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/format/formattest"
	"github.com/savewright/savewright/model/wrap"
)

const pastedSave = `{"name":"Żółć ??>>~~ 予定表","gold":120,"rows":["a?b>c~","a?b>c~d","a?b>c~de"],"log":"woke, ate ` +
	`and walked"}`

func inLayers(t *testing.T, text string, stack ...wrap.Spec) string {
	t.Helper()
	data := []byte(text)
	for _, spec := range slices.Backward(stack) {
		var err error
		data, err = wrap.Apply(spec, data)
		if err != nil {
			t.Fatal(err)
		}
	}
	return string(data)
}

func every(width int, gap string) func(string) string {
	return func(code string) string {
		return string(bytes.Join(slices.Collect(slices.Chunk([]byte(code), width)), []byte(gap)))
	}
}

func between(before, after string) func(string) string {
	return func(code string) string { return before + code + after }
}

var pastedForms = map[string]func(string) string{
	"spaces at line ends": every(40, " \n"),
	"CRLF lines":          every(33, "\r\n"),
	"spaces":              every(50, " "),
	"groups":              every(8, " "),
	"indented":            every(60, "\n    "),
	"blank lines":         every(60, "\n\n"),
	"zero-width spaces":   every(20, "\u200b"),
	"soft hyphens":        every(30, "\u00ad"),
	"no-break spaces":     every(45, "\u00a0"),
	"escaped line ends":   every(45, `\n`),
	"quoted lines":        func(code string) string { return "> " + every(50, "\n> ")(code) },
	"quoted twice":        func(code string) string { return "On Monday you wrote:\n> > " + every(50, "\n> > ")(code) },
	"quotes":              between(`"`, "\"\n"),
	"BOM and quotes":      between("\ufeff\"", `"`),
	"single quotes":       between("'", "'"),
	"curly quotes":        between("“", "”"),
	"backticks":           between("`", "`"),
	"fence":               between("```\n", "\n```\n"),
	"fence with a name":   between("```text\n", "\n```"),
	"spoiler":             between("[spoiler]", "[/spoiler]"),
	"bold":                between("**", "**"),
	"sentence above":      between("Hi, here is my save\n", ""),
	"sentence below":      between("", "\nThanks for any help"),
	"one word below":      between("", "\nThanks"),
	"on one line":         between("My save is ", " and it will not load."),
	"full stop":           between("Here it is: ", "."),
	"label":               between("My save:", ""),
	"German":              between("Hallo, der Spielstand zu Ticket 48213:\n\n", "\n\nViele Grüße"),
	"Chinese":             between("这是我的存档：", "谢谢"),
	"mail": func(code string) string {
		return "Hello,\r\n\r\nI play v1.2 on an iPhone12\r\n" + every(72, "\r\n")(code) +
			"\r\n\r\n-- \r\nIda McDonald\r\n"
	},
	"URL":              func(code string) string { return "https://example.com/load?save=" + url.QueryEscape(code) },
	"percent-encoded":  url.QueryEscape,
	"encoded twice":    func(code string) string { return url.QueryEscape(url.QueryEscape(code)) },
	"escaped slashes":  func(code string) string { return `"` + strings.ReplaceAll(code, "/", `\/`) + `"` },
	"entities":         strings.NewReplacer("+", "&#43;", "=", "&#x3D;").Replace,
	"pluses as spaces": strings.NewReplacer("+", " ").Replace,
}

func TestAPastedCodeGivesTheSameSaveAsACleanOne(t *testing.T) {
	base64 := wrap.Spec{Kind: "base64"}
	aes := wrap.Spec{Kind: "aes", Key: []byte("0123456789abcdef"), Mode: "ecb"}
	prefixed := []wrap.Spec{{Kind: "prefix", Text: "MoonRunSave|"}, {Kind: "suffix", Text: "!End"}, base64}
	for length := range 6 { // so that the codes end in every way
		save := strings.Replace(pastedSave, "woke", "woke"+"123456"[:length], 1)
		for name, c := range map[string]struct {
			code  string
			stack []wrap.Spec
		}{
			"base64":    {code: inLayers(t, save, base64)},
			"URL-safe":  {code: inLayers(t, save, wrap.Spec{Kind: "base64", URLSafe: true, NoPadding: true})},
			"gzip":      {code: inLayers(t, save, base64, wrap.Spec{Kind: "gzip"})},
			"LZ-String": {code: inLayers(t, save, wrap.Spec{Kind: "lz-string"})},
			"AES":       {code: inLayers(t, save, base64, aes), stack: []wrap.Spec{base64, aes}},
			"prefix":    {code: "MoonRunSave|" + inLayers(t, save, base64) + "!End", stack: prefixed},
		} {
			for form, paste := range pastedForms {
				text := paste(c.code)
				f, err := format.Open(t.Context(), []byte(text), format.Options{Stack: c.stack})
				if err != nil || f.Doc.Text() != save {
					t.Errorf("%s %d, %s: %v", name, length, form, err)
					continue
				}
				edited := formattest.Set(t, f.Doc, "gold", "7")
				formattest.Encode(t, f, edited)
				code, err := f.Code(t.Context(), edited)
				if err != nil || strings.ContainsAny(code, " \"'`>%&\\") {
					t.Errorf("%s, %s: the code is %q, %v", name, form, code, err)
				}
			}
		}
	}
}

func TestOnlyWhatNoGameWritesIsDroppedAroundACode(t *testing.T) {
	base64 := wrap.Spec{Kind: "base64"}
	edited := inLayers(t, strings.Replace(pastedSave, "120", "7", 1), base64)
	for layout, want := range map[string]string{
		"Hi, my save\n```\nCODE\n```":            "CODE",
		"\"CODE\"\n":                             "\"CODE\"\n",
		"# version 25\nCODE\n":                   "# version 25\nCODE\n",
		"motd: thanks for playing\nslot: CODE\n": "motd: thanks for playing\nslot: CODE\n",
	} {
		data := strings.Replace(layout, "CODE", inLayers(t, pastedSave, base64), 1)
		f := formattest.MustOpen(t, []byte(data), format.Options{})
		if got := formattest.Encode(t, f, f.Doc); string(got) != data {
			t.Errorf("unedited, it became %q", got)
		}
		got := formattest.Encode(t, f, formattest.Set(t, f.Doc, "gold", "7"))
		if string(got) != strings.Replace(want, "CODE", edited, 1) {
			t.Errorf("%q: got %q", layout, got)
		}
	}
}

func TestADoubtfulPasteIsRefused(t *testing.T) {
	base64 := wrap.Spec{Kind: "base64"}
	code := inLayers(t, pastedSave, base64)
	other := inLayers(t, strings.Replace(pastedSave, "120", "7", 1), base64)
	for text, want := range map[string]string{
		"Old: " + code + "\nNew: " + other:               "another code",
		"My old one: " + code + "\nMy new one: " + other: "more than one code",
		"Here is my save: " + code[:100]:                 "not whole",
		code + "\n50f135f767eb4da51315abf4a8003e6f":      "may belong",
		"1843\n" + code:                 "may belong",
		`{"data":"` + code + `","day":`: "damaged",
	} {
		if _, err := format.Open(t.Context(), []byte(text), format.Options{}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestAPathGoesIntoAWrappedString(t *testing.T) {
	for _, stack := range [][]wrap.Spec{
		{{Kind: "base64"}},
		{{Kind: "base64"}, {Kind: "gzip"}},
		{{Kind: "base64"}, {Kind: "zlib"}},
		{{Kind: "lz-string"}},
		{{Kind: "percent"}},
	} {
		outer := func(inner string) string { return `{"slot":"` + inLayers(t, inner, stack...) + `","day":3}` }
		f := formattest.MustOpen(t, []byte(outer(pastedSave)), format.Options{})
		got := formattest.Encode(t, f, formattest.Set(t, f.Doc, "slot.gold", "7"))
		if string(got) != outer(strings.Replace(pastedSave, "120", "7", 1)) {
			t.Errorf("%v: got %s", stack, got)
		}
	}
}

// Taken for a chat, such a save would be written back as its code alone.
func TestYAMLThatHoldsACodeIsRefusedByName(t *testing.T) {
	plain := inLayers(t, pastedSave, wrap.Spec{Kind: "base64"})
	secret := inLayers(t, pastedSave, wrap.Spec{Kind: "base64"}, wrap.Spec{Kind: "openssl", Password: "sample"})
	for _, code := range []string{plain, secret, plain[:len(plain)-9]} {
		if got := refusedAs(t, "Hero:\n  Name: Ida\n  Bag: "+code+"\nGreeting: hello\n"); got != "YAML" {
			t.Errorf("with %s, it is named %q", code, got)
		}
	}
}
