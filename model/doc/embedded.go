package doc

import (
	"strings"
	"sync"
	"weak"
)

// Embedded parses the object or array that a string holds as JSON.
func (v Value) Embedded() (Document, bool) {
	if v.Kind() != String {
		return Document{}, false
	}
	first := strings.TrimLeft(v.text[1:], " \t\r\n")[0] // at worst the closing quote
	if first != '{' && first != '[' && first != '\\' && !v.mayBeWrapped() {
		return Document{}, false
	}
	if v.Size() < runSize {
		return v.parseText()
	}
	parsed := recentlyParsed.find(v)
	if parsed == nil {
		parsed = &parsedString{source: v}
		parsed.document, parsed.ok = v.parseText()
		recentlyParsed.add(parsed)
	}
	return parsed.document, parsed.ok
}

func (v Value) parseText() (Document, bool) {
	d, err := Parse(v.content())
	return d, err == nil && d.Root.IsContainer()
}

// Opened returns the container that a string holds as JSON, and any other value as it is.
func (v Value) Opened() Value {
	if inner, ok := v.Embedded(); ok {
		return inner.Root
	}
	return v
}

type parsedString struct {
	source   Value
	document Document
	ok       bool
}

// parsedStrings caches the last few large strings that were parsed, so that many reads into one parse it once.
// Its pointers are weak, so it keeps no save alive. See BenchmarkEmbedded/get.
type parsedStrings struct {
	mu     sync.Mutex
	recent [4]weak.Pointer[parsedString]
	next   int
}

var recentlyParsed parsedStrings

func (p *parsedStrings) find(source Value) *parsedString {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, recent := range p.recent {
		if parsed := recent.Value(); parsed != nil && parsed.source == source {
			return parsed
		}
	}
	return nil
}

func (p *parsedStrings) add(parsed *parsedString) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recent[p.next] = weak.Make(parsed)
	p.next = (p.next + 1) % len(p.recent)
}
