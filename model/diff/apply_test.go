package diff

import (
	"strings"
	"testing"
)

func TestApplyPatch(t *testing.T) {
	const save = `{"a": 1.50, "l": [1, 2, 3], "o": {"x/~": 9007199254740993}, "s": "{\"k\":1}", "d": 1, "d": 2}`
	for operation, want := range map[string]string{ // the change to the text as "old|new", or part of the error
		`"add", "path": "/l/1", "value": 7`:         `1, 2,|1, 7, 2,`,
		`"add", "path": "/l/-", "value": 7`:         `3]|3, 7]`,
		`"add", "path": "/a", "value": null`:        `1.50|null`,
		`"remove", "path": "/o/x~1~0"`:              `"x/~": 9007199254740993|`,
		`"replace", "path": "/s/k", "value": 2`:     `\":1|\":2`,
		`"move", "from": "/a", "path": "/b"`:        `"a"|"b"`,
		`"move", "from": "/l/0", "path": "/l/-"`:    `1, 2, 3|2, 3, 1`,
		`"move", "from": "/l/2", "path": "/a"`:      `1.50, "l": [1, 2, 3]|3, "l": [1, 2]`,
		`"copy", "from": "/a", "path": "/l/0"`:      `[1,|[1.50, 1,`,
		`"test", "path": "/a", "value": 1.5`:        `|`,
		`"test", "path": "/a", "value": 2`:          "another value",
		`"add", "path": "/l/4", "value": 7`:         "no position in a list of 3",
		`"add", "path": "/l/01", "value": 7`:        "no position",
		`"add", "path": "/no/x", "value": 7`:        "nothing where its container",
		`"add", "path": "/b"`:                       `no "value"`,
		`"replace", "path": "/no", "value": 7`:      "no such value",
		`"replace", "path": "/d", "value": 7`:       "ambiguous",
		`"remove", "path": "a"`:                     "start with a slash",
		`"remove", "path": "/~2"`:                   "~0 or ~1",
		`"remove", "path": "/a", "op": "test"`:      "each key once",
		`"move", "from": "/o", "path": "/o/inside"`: "into itself",
		`"copy", "path": "/b"`:                      `no "from"`,
		`"merge", "path": "/a"`:                     `"op" must be`,
	} {
		patched, err := ApplyPatch(ctx, parse(t, save), parse(t, `[{"op": `+operation+`}]`).Root)
		if old, changed, succeeds := strings.Cut(want, "|"); succeeds {
			if err != nil || patched.Text() != strings.Replace(save, old, changed, 1) {
				t.Errorf("%s: %s, %v", operation, patched.Text(), err)
			}
		} else if err == nil || !strings.Contains(err.Error(), want) || patched.Text() != save {
			t.Errorf("%s: %v", operation, err)
		}
	}
}

func TestWritePatch(t *testing.T) {
	patch := patchOf(
		t, compare(t, `{"l":[1,2,3],"a/b":1,"t":1,"s":"[1]"}`, `{"l":[3,1,2],"n":{k:1.0},"t":2,"s":"[2]"}`, "t"),
	)
	want := `[{"op":"move","from":"/l/2","path":"/l/0"},{"op":"remove","path":"/a~1b"},` +
		`{"op":"add","path":"/n","value":{"k":1.0}},{"op":"replace","path":"/s","value":"[2]"}]`
	if patch.Compact() != want {
		t.Fatal(patch.Compact())
	}
}

func TestApplyPatchInsertsIntoLargeLists(t *testing.T) {
	large := list(3000, number)
	save := "[\n " + large + ",\n " + strings.ReplaceAll(large[1:len(large)-1], ",", ",\n ") + "\n]"
	patch := `[{"op":"add","path":"/2001","value":"c"},{"op":"add","path":"/0/0","value":"b"},{"op":"add",` +
		`"path":"/0","value":"a"}]`
	want := strings.NewReplacer("[0,", "\"a\",\n [\"b\",0,", " 2000,", " \"c\",\n 2000,").Replace(save)
	got := must(ApplyPatch(ctx, parse(t, save), parse(t, patch).Root))
	if got.Text() != want || got.Root.Len() != 3003 {
		t.Fatalf("%.100s", got.Text())
	}
}
