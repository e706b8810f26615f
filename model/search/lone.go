package search

import (
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// hasTypes reports whether a document is of a format in which a list of one may be a lone item.
func hasTypes(v doc.Value) bool {
	for ; v.Exists(); v = v.At(0).Value {
		if v.Type() != "" {
			return true
		}
	}
	return false
}

// listBefore returns what goes before a step that is meant for a list, so that it also works on a lone item.
func (r *run) listBefore(step string) string {
	segment := doc.Key(step)
	if step == "#" || strings.HasPrefix(step, "#(") || strings.HasPrefix(step, "#[") {
		segment = doc.EveryElement
	}
	if !r.typed || segment != doc.EveryElement && segment.Index != 0 {
		return ""
	}
	return r.step(func(json string) string {
		if v := r.view.result(json).value; v.IsLoneItem() && v.ListFor(segment) != v {
			return "[" + json + "]"
		}
		return json
	}) + "."
}
