package format_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/format"
	"github.com/savewright/savewright/model/wrap"
)

func TestTextFormatsThatLookAlikeAreToldApart(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  name = \"Ada\",\n  pet = nil\n}\n":       "Lua",
		`{gold = 12}`:                                  "Lua",
		`{["gold"]=12,["bag"]={"a","b"}}`:              "Lua",
		"save =\n{\n  gold = 1,\n}\n":                  "Lua",
		"save={\n\tgold=1\n}\n":                        "Paradox text",
		"save = { gold = 1 day = 2 }\n":                "Paradox text",
		"SAVE\n{\n\tgold = 1\n}\n":                     "KSP ConfigNode",
		"{\n\"pos\": Vector2( 10, 20 )\n}\n":           "Godot var_to_str",
		`{"gold": 12, "seen": Array[int]([1, 2])}`:     "Godot var_to_str",
		"{\n\"pos\": \"Vector2(10, 20)\"\n}\n":         "JSON",
		"[player]\n\nname=\"Ida\"\n":                   "Godot ConfigFile",
		"[player]\n\nname=Ida\n":                       "INI",
		"[player]\nname=\"Ida\"\nhp=\"1.000000\"\n":    "INI",
		"[player]\nbag=\n[1,2]\nx=1":                   "INI",
		"[save]\nversion=1\n{\"code\":\"AA==\"}\n":     "JSON",
		"[save]\n\nversion=1\n{\"code\":\"AA==\"}\n":   "JSON",
		"version=1\nSAVE\n{\"a\": {\"b\": \"c={\"}}\n": "JSON",
	} {
		f, err := format.Open(t.Context(), []byte(text), format.Options{})
		if err != nil || f.Format() != want {
			t.Errorf("%q: want %s, got %v", text, want, err)
		}
	}
}

func TestOtherLanguagesAreNotClaimed(t *testing.T) {
	for name, text := range map[string]string{
		"TOML":       "[player]\nname = \"Ida\"\nbag = [1, 2]\n",
		"JavaScript": "save = {gold: 1, bag: [2]};\n",
		"Python":     "save = {'gold': 1}\n",
		"C":          "SAVE\n{\n  gold = 1;\n}\n",
		"properties": "gold=1\nname=Ida\n",
		"Valve":      "\"save\"\n{\n\t\"gold\"\t\"1\"\n}\n",
		"Mongo":      `{"id": ObjectId("1"), "at": Date(2), "n": Long(3)}`,
		"Markdown":   "[home](a.md)\nx=1\n",
	} {
		_, err := format.Open(t.Context(), []byte(text), format.Options{})
		if damage, ok := errors.AsType[*wrap.DamagedError](err); err == nil || ok && damage.Layer != "JSON" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDamagedJSONIsNotClaimed(t *testing.T) {
	const save = "{\n\"pos\": \"Vector2(1, 2)\",\n\"ini\": \"[a]\\nb=c\",\n\"lua\": [{\"x\": \"return {a=1}\"}],\n" +
		"\"n\": 1\n}"
	for at := range len(save) {
		for _, text := range []string{save[:at], save[:at] + save[at+1:], save[:at] + "=" + save[at+1:]} {
			f, err := format.Open(t.Context(), []byte(text), format.Options{})
			damage, isDamaged := errors.AsType[*wrap.DamagedError](err)
			if err == nil && !strings.HasPrefix(f.Format(), "JSON") ||
				isDamaged && damage.Layer != "JSON" && !damage.NoFormat {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}
