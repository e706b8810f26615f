// Package glance says what a value is at a glance: what a serialiser's wrapper holds, and what tells an item from its
// siblings. Each answer costs about the same whatever the value's size.
package glance

import "github.com/savewright/savewright/model/doc"

// maxSize is the longest text that is looked into for JSON.
const maxSize = 64 << 10

// IsTag reports whether a key is a serialiser's own record of an object's class or identity.
func IsTag(key string) bool {
	switch key {
	case "ctor", "__type", "$type", "$id", "@", "@c":
		return true
	}
	return false
}

// IsContent reports whether a key is one under which wrappers hold their value.
func IsContent(key string) bool {
	switch key {
	case "data", "value", "$value", "$values", "@a":
		return true
	}
	return false
}

// Unwrap returns what wrappers such as {ctor, data} and {__type, value} hold, and the path from v to that.
// Any other value is returned as it is.
func Unwrap(v doc.Value) (doc.Value, doc.Path) {
	var path doc.Path
	for {
		content, isWrapper := contentOf(v)
		if !isWrapper {
			return v, path
		}
		v = content.Value
		path = append(path, content.Segment())
	}
}

// contentOf returns the one member of an object whose other members are all tags.
func contentOf(v doc.Value) (content doc.Entry, isWrapper bool) {
	const mostTags = 3
	if v.Kind() != doc.Object {
		return doc.Entry{}, false
	}
	tags := 0
	for e := range v.Entries {
		key := e.Key()
		switch {
		case IsTag(key) && tags < mostTags:
			tags++
		case IsContent(key) && !content.Value.Exists():
			content = e
		default:
			return doc.Entry{}, false
		}
	}
	return content, tags > 0 && content.Value.Exists()
}

// Body returns a value without its wrappers, also where it is JSON in a short text.
func Body(v doc.Value) doc.Value {
	if v.Size() <= maxSize {
		v = v.Opened()
	}
	body, _ := Unwrap(v)
	return body
}

// Sample returns up to limit entries from all along a container, without its tags and empty slots.
func Sample(container doc.Value, limit int) []doc.Value {
	count := container.Len()
	taken := min(count, limit)
	var sample []doc.Value
	for i := range taken {
		// The added i keeps the steps from falling in with a period of the list, such as the width of a map.
		step := count / taken
		e := container.At(i*count/taken + i%step)
		if e.Value.IsData() && !IsTag(e.Key()) {
			sample = append(sample, e.Value)
		}
	}
	return sample
}
