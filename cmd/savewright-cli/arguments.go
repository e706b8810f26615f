package main

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/savewright/savewright/model/lazy"
)

// valueMark keeps an argument such as -5 from being read as a flag. No real argument can hold a zero byte.
const valueMark = "\x00"

var negativeNumber = lazy.Regexp(`^-(\d|inf$|Infinity$)`)

// markNegativeNumbers marks each value or path that starts like a negative number.
func markNegativeNumbers(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if negativeNumber().MatchString(arg) {
			args[i] = valueMark + arg
		}
	}
	return args
}

// verbatimStrings hands each argument on byte for byte. Kong's own reader would spoil a name that is not UTF-8.
//
// An empty argument is most often a shell variable that was never set, and `--out ""` must not mean "in place".
// So it is refused, unless its field is tagged mayBeEmpty.
var verbatimStrings = kong.KindMapper(reflect.String, kong.MapperFunc(func(
	ctx *kong.DecodeContext, target reflect.Value,
) error {
	token, err := ctx.Scan.PopValue("value")
	if err != nil {
		return err
	}
	text := strings.TrimPrefix(token.String(), valueMark)
	if text == "" && !ctx.Value.Tag.Has("mayBeEmpty") {
		return errors.New("it is empty; give a value, or leave it out")
	}
	target.SetString(text)
	return nil
}))

// expandGlobs does for a pattern such as *.json what the shells of Windows do not.
// A pattern that matches nothing is kept, so that it is reported as a missing file.
func expandGlobs(paths []string) (expanded []string) {
	for _, path := range paths {
		matches := []string{path}
		if _, err := os.Lstat(path); err != nil && strings.ContainsAny(path, "*?") {
			if found, _ := filepath.Glob(path); len(found) > 0 { // a bad pattern matches nothing
				matches = found
			}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
