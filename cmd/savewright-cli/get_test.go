package main

import "testing"

func TestGetSpellsOutControlCharactersOnATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"{\"k\":\"A\rforged\"}":                  `{"k":"A\u000dforged"}`,
		"{\"k\nx\":\"A\r\n\tB\x1b[2J\u202e\"}":   `{"k\u000ax":"A\u000d\u000a\u0009B\u001b[2J\u202e"}`,
		"{\r\n\t\"a\": 1,\r\"b\": \"\\\"\n\"}":   "{\n\t\"a\": 1,\\u000d\"b\": \"\\\"\\u000a\"}",
		"[ /* \" \x1b\r */ 1,\n\"\n\", // \"\n]": "[ /* \" \\u001b\\u000d */ 1,\n\"\\u000a\", // \"\n]",
	} {
		if got := forTerminal(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
