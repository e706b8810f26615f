package xml

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/wrap/blob"
)

const declaration = "xmlns:"

func needsDeclaration(prefix string) error {
	return fmt.Errorf("the prefix %.60s: needs an attribute xmlns:%.60[1]s", prefix)
}

// checkPrefixes refuses a file that has come to use a prefix without its declaration.
func (w *writer) checkPrefixes(out []byte) error {
	prefixes := []string{"xsi"}
	for name := range w.names {
		if prefix, _, ok := strings.Cut(name, ":"); ok && !isReserved(prefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	slices.Sort(prefixes)
	for _, prefix := range slices.Compact(prefixes) {
		if isUndeclared(out, prefix) && !isUndeclared(blob.Bytes(w.src), prefix) {
			return needsDeclaration(prefix)
		}
	}
	return nil
}

func isUndeclared(text []byte, prefix string) bool {
	has := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	return !has(declaration+prefix) && (has("<"+prefix+":") || has(" "+prefix+":"))
}

// checkScopes is for a file that declares a prefix on an inner element, outside which it means nothing.
func checkScopes(file *engine.Entry, out []byte) error {
	root := file.Value.At(0).Value
	if bytes.Count(out, []byte(declaration)) <= len(declaredBy(root)) {
		return nil
	}
	strays := map[string]doc.Path{}
	findStrays(file.Value, nil, nil, strays)
	if len(strays) == 0 {
		return nil
	}
	hadStrays := map[string]doc.Path{}
	findStrays(file.Old.Value, nil, nil, hadStrays)
	for _, prefix := range slices.Sorted(maps.Keys(strays)) {
		if hadStrays[prefix] == nil {
			return &doc.PathError{Path: strays[prefix], Err: needsDeclaration(prefix)}
		}
	}
	return nil
}

func declaredBy(element doc.Value) (prefixes []string) {
	for e := range element.Entries {
		if prefix, ok := strings.CutPrefix(strings.TrimPrefix(e.Key(), attributeType), declaration); ok {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

// findStrays notes, for each prefix, a place below an object where it is used but is not in scope.
func findStrays(object doc.Value, path doc.Path, inScope []string, strays map[string]doc.Path) {
	for e := range object.Entries {
		prefix, _, hasPrefix := strings.Cut(strings.TrimPrefix(e.Key(), attributeType), ":")
		items := []doc.Value{e.Value}
		if e.Value.Kind() == doc.Array {
			items = e.Value.Values()
		}
		for _, item := range items {
			scope := append(inScope, declaredBy(item)...)
			if hasPrefix && !isReserved(prefix) && !slices.Contains(scope, prefix) && strays[prefix] == nil {
				strays[prefix] = path.Join(e.Segment())
			}
			findStrays(item, append(path, e.Segment()), scope, strays)
		}
	}
}

func isReserved(prefix string) bool { return prefix == "xml" || prefix == "xmlns" }
