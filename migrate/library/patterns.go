package library

import (
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
)

var patternFunctions = map[string]Function{"search": search, "findall": findAll, "sub": substitute, "split": split}

const lastPatternKey = "last pattern"

// compile keeps the last pattern of each thread, since a loop uses the same one for every item.
func (c Call) compile(pattern string) (*regexp.Regexp, error) {
	if last, ok := c.Thread.Local(lastPatternKey).(*regexp.Regexp); ok && last.String() == pattern {
		return last, nil
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	c.Thread.SetLocal(lastPatternKey, compiled)
	return compiled, nil
}

func (c Call) patternAndText() (*regexp.Regexp, string, error) {
	var pattern, text string
	if err := c.Unpack("pattern", &pattern, "text", &text); err != nil {
		return nil, "", err
	}
	compiled, err := c.compile(pattern)
	return compiled, text, err
}

// search gives the first match and then its groups, or None.
func search(c Call) (starlark.Value, error) {
	pattern, text, err := c.patternAndText()
	if err != nil {
		return nil, err
	}
	if match := pattern.FindStringSubmatch(text); match != nil {
		return stringList(match), nil
	}
	return starlark.None, nil
}

func findAll(c Call) (starlark.Value, error) {
	pattern, text, err := c.patternAndText()
	if err != nil {
		return nil, err
	}
	return stringList(pattern.FindAllString(text, -1)), nil
}

func split(c Call) (starlark.Value, error) {
	pattern, text, err := c.patternAndText()
	if err != nil {
		return nil, err
	}
	return stringList(pattern.Split(text, -1)), nil
}

func substitute(c Call) (starlark.Value, error) {
	var source, replacement, text string
	if err := c.Unpack("pattern", &source, "replacement", &replacement, "text", &text); err != nil {
		return nil, err
	}
	pattern, err := c.compile(source)
	if err != nil {
		return nil, err
	}
	const bytesPerItem = 16
	matches := len(pattern.FindAllStringIndex(text, -1))
	growth := float64(matches)*float64(len(replacement)) + float64(strings.Count(replacement, "$"))*float64(len(text))
	if err := c.allow(growth / bytesPerItem); err != nil {
		return nil, err
	}
	return starlark.String(pattern.ReplaceAllString(text, replacement)), nil
}
