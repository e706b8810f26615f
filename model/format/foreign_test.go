package format_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

// refusedAs returns the name that the refusal of a file gives its format, if any.
func refusedAs(t *testing.T, data string) string {
	_, err := format.Open(t.Context(), []byte(data), format.Options{})
	if unknown, ok := errors.AsType[*wrap.UnknownFormatError](err); ok {
		return unknown.Name
	}
	return ""
}

func TestKnownFormatsAreNamedInTheirRefusal(t *testing.T) {
	for data, want := range map[string]string{
		"hero:\n  name: Ida\n  bag: []\n":                     "YAML",
		"\ufeff# mine\r\nbag:\r\n- axe\r\n":                   "YAML",
		"---\ngold: 5\n":                                      "YAML",
		"%YAML 1.1\n--- !u!114 &1\n":                          "YAML",
		"bag:\n  [1, 2]\npos:\n  x: 1\n":                      "YAML",
		"- id: [1, 2]\n  name: axe\n":                         "YAML",
		"- id: axe\n- id: hoe\n":                              "YAML",
		"name: Ida\ntown: Ash\n":                              "YAML",
		"Name: Ida\nGold: 5\n":                                "YAML",
		"Hero: !!Knight\n  Name: Ida\n":                       "YAML",
		"[hero]\nname = \"Ida\"\nbag = [\n  [1, 2],\n]\n":     "TOML",
		"[[item]]\nid = 1\n":                                  "TOML",
		"version=\"1\"\n[side]\n\tgold=1\n[/side]\n":          "WML",
		"\"save\"\n{\n\t\"gold\"\t\t\"1\"\n}\n":               "VDF",
		"SiiNunit\n{\neconomy : a.1 {\n}\n}\n":                "SII",
		"\x04\x08o:\x0bPlayer\x06:\x0a@goldi\x0a":             "Ruby Marshal",
		"\x80\x02}q\x00X\x04\x00\x00\x00goldq\x01K\x05s.":     "pickle",
		"(dp0\nVgold\np1\nI5\ns.":                             "pickle",
		"\x82\xa4gold\xcd\x01\x00\xa3bag\x92\xc0\xd9\x03axe":  "MessagePack",
		"EU4binM(\x01\x00\x0c\x00\x10w]\x03":                  "binary Paradox",
		"SAV0103abcdef1200000010\nU1\x01\x00\x03\x00":         "binary Paradox",
		"SAV0102abcdef1200000006\na={\n}\nPK\x03\x04\x14\x00": "zip after its header",
		"\xac\xed\x00\x05sr\x00\x04Hero":                      "Java",
	} {
		if got := refusedAs(t, data); !strings.Contains(got, want) {
			t.Errorf("%q is named %q, want %s", data, got, want)
		}
	}
}

func TestNothingIsNamedOnWeakEvidence(t *testing.T) {
	for _, data := range []string{
		"Ida: my save is broken\nSam: send it\nIda: soon\n",
		"To do:\n- rest\nThen we sail.\n",
		"---\ntitle: Notes\n---\nSome words.\n",
		"version:3465\nlang:en_us\n",
		"gold = 5\nname = \"Ida\"\n",
		"[General]\nname = Ida\nskipIntro\n",
		"Steps:\n- load it\n{\"gold\": 5, \"bag\": [1,",
		"\x82\xa4gold\x05\xa4name\xa3Ida and more",
		"\x04\x08\x00\x00\x01\x00\x00\x00",
		"\x80\x02\x00\x00\x01\x00\x00\x00",
	} {
		if got := refusedAs(t, data); got != "" {
			t.Errorf("%q is named %s", data, got)
		}
	}
}
