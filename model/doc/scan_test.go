package doc

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
)

var almostJSON = []string{
	`{"a":1.0,"a":1.50,"id":18446744073709551615,"e":1E+05,"z":-0}`,
	"{\r\n\t\"a\" : [ ],\r\n\t\"b\" : { }\r\n}\r\n",
	`[NaN,Infinity,-Infinity,inf,-inf,nan,-nan]`,
	`{bare:1,2:3,-1.5:4,{"x":1}:5,[1]:6}`,
	"[\"raw\ttab\nline\", \"\\'\\x\\u12\", \"\\ud800\", \"\xff\", \"one\x00zero\"]",
	"// head\n[1, /* ] */ 2, // \"\n] /* tail */ // end",
	`{"a":[1,2,],}`, `"text"`, ` 12 `, `null`,
	`{"s":"{\"t\":\"[1,2]\"}"}`,
}

func syntaxError(t interface{ Fatalf(string, ...any) }, text string) SyntaxError {
	var problem *SyntaxError
	if _, err := Parse(text); !errors.As(err, &problem) {
		t.Fatalf("%.80q: got %v, want a syntax error", text, err)
	}
	return *problem
}

func TestFaultsAreNamedAndPlaced(t *testing.T) {
	for text, want := range map[string]SyntaxError{
		"":                    {UnexpectedEnd, 0, 1, 1},
		"[1, /* open":         {UnexpectedEnd, 11, 1, 12},
		"{\r\n\"é\": oops}":   {ExpectedValue, 9, 2, 6},
		`[,]`:                 {ExpectedValue, 1, 1, 2},
		`[1,,2]`:              {ExpectedValue, 3, 1, 4},
		`[truest]`:            {ExpectedValue, 1, 1, 2},
		`{:1}`:                {ExpectedKey, 1, 1, 2},
		`{"a" 1}`:             {ExpectedColon, 5, 1, 6},
		`[1 2]`:               {ExpectedComma, 3, 1, 4},
		`[1}`:                 {ExpectedComma, 2, 1, 3},
		`[1 / 2]`:             {ExpectedComma, 3, 1, 4},
		`[01]`:                {BadNumber, 1, 1, 2},
		`[1.]`:                {BadNumber, 3, 1, 4},
		`[1e+]`:               {BadNumber, 4, 1, 5},
		"[\"ab\x00\x00\"]":    {ZeroBytes, 4, 1, 5},
		"[1,\x00\x00\x00\x00": {ZeroBytes, 3, 1, 4},
		"{}\n{}":              {TrailingText, 3, 2, 1},
		"{} /* open":          {TrailingText, 3, 1, 4},
	} {
		if got := syntaxError(t, text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestDepthLimit(t *testing.T) {
	mustParse(t, nested(MaxDepth))
	for _, text := range []string{nested(MaxDepth + 1), strings.Repeat("{", 1<<20), strings.Repeat("[", 1<<20)} {
		if got := syntaxError(t, text); got.Problem != TooDeep || got.Offset != MaxDepth {
			t.Errorf("%.5s: got %+v", text, got)
		}
	}
}

func TestAHeaderStaysInTheLead(t *testing.T) {
	d, err := ParseFrom("# v1\n {}\n", 5)
	if err != nil || d.Lead != "# v1\n " || d.Root.Raw() != "{}" || d.Tail != "\n" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func repeated(entry string, size int) string {
	return strings.Repeat(entry+",", size/(len(entry)+1)) + entry
}

// largeShapes are texts long enough for the lookahead, most of them made to mislead it.
func largeShapes(size int) map[string]string {
	filler := repeated("12345", lookaheadAfter+size/8)
	inString := func(unit string) string {
		return "[" + filler + `,"` + strings.Repeat(unit, size/len(unit)) + `",1]`
	}
	return map[string]string{
		"records":          "[" + repeated(`{"id":1,"tags":["a,b",{"c":[1,2]}],"s":"\",\"x\":"}`, size) + "]",
		"members":          "{" + repeated("\r\n  \"key\": [1, 2] ", size) + "}",
		"two lists":        `{"a":[` + repeated(`"x"`, size/2) + `],"b":{` + repeated(`k:1`, size/2) + "}}",
		"large entries":    "[" + repeated("["+repeated("1", 3*runSize)+"]", size) + "]",
		"quoted commas":    "[" + repeated(`","`, size) + "]",
		"commented":        "[" + repeated("1 /* ,2,3 */ // ,4\n", size) + "]",
		"deep entries":     "[" + repeated("[1,"+nested(MaxDepth-2)+"]", size) + "]",
		"list in a string": inString("1,"),
		"open comments":    inString(",/* "),
		"line comments":    inString(",//"),
		"open brackets":    inString(",["),
		"open keys":        inString(",{"),
	}
}

func withCores[T any](cores int, f func() T) T {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	return f()
}

func TestLookaheadAgreesWithAPlainScan(t *testing.T) {
	for name, text := range largeShapes(5 * lookaheadAfter) {
		t.Run(name, func(t *testing.T) {
			summary := func(text string) func() string {
				return func() string {
					d, err := Parse(text)
					return fmt.Sprint(err, d.Text() == text, d.Root.Len(), d.Root.At(d.Root.Len()*3/4).Value.Size())
				}
			}
			if d := withCores(4, func() Document { return mustParse(t, text) }); len(d.Root.Values()) != d.Root.Len() {
				t.Errorf("%d entries, counted as %d", len(d.Root.Values()), d.Root.Len())
			}
			late, later := len(text)*5/8, len(text)*7/8
			for i, variant := range []string{
				text, text[:later], "[[" + text + "]]",
				text[:late] + `"` + text[late:],
				text[:late] + "\x00\x00" + text[late:later] + "}" + text[later:],
				text[:later] + "," + nested(MaxDepth) + text[later:],
			} {
				plain, parallel := withCores(1, summary(variant)), withCores(4, summary(variant))
				if plain != parallel {
					t.Errorf("variant %d: alone %s, in parallel %s", i, plain, parallel)
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range almostJSON {
		if d := mustParse(f, text); d.Text() != text {
			f.Errorf("%q came back as %q", text, d.Text())
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Parse(text)
		if err != nil {
			problem := syntaxError(t, text)
			if problem.Offset > len(text) || problem.Problem != TooDeep && json.Valid([]byte(text)) {
				t.Fatalf("refused: %v", err)
			}
			return
		}
		if d.Text() != text || !json.Valid([]byte(d.Root.Strict())) ||
			!EqualStrict(mustParse(t, d.Root.Pretty()).Root, d.Root) {
			t.Fatalf("text %q, strict %q, pretty %q", d.Text(), d.Root.Strict(), d.Root.Pretty())
		}
	})
}
