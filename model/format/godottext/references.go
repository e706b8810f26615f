package godottext

import (
	"errors"
	"fmt"

	"github.com/savewright/savewright/model/doc"
)

var referenceTo = map[string]string{"sub_resource": "SubResource", "ext_resource": "ExtResource"}

// checkReferences refuses an edit after which Godot could not load a resource that was sound.
func checkReferences(before, after doc.Value) error {
	if checkResource(before) != nil {
		return nil
	}
	return checkResource(after)
}

// checkResource wants the file's own heading first, the main resource last, and each other one before its first use.
func checkResource(root doc.Value) error {
	first := root.At(0).Key()
	if first != "gd_scene" && (first != "gd_resource" || root.At(root.Len()-1).Key() != "resource") {
		return errors.New("a resource must start with the section gd_resource and end with resource")
	}
	defined := map[string]bool{}
	for group := range root.Entries {
		for position, section := range group.Value.AsList().Values() {
			if path, err := undefinedIn(section, defined); err != nil {
				at := doc.Path{group.Segment()}
				if group.Value.Kind() == doc.Array {
					at = at.Join(doc.Index(position))
				}
				return &doc.PathError{Path: at.Join(path...), Err: err}
			}
			id, _ := section.Find(doc.Key(attributeMark + "id"))
			defined[referenceTo[group.Key()]+id.Value.Text()] = true
		}
	}
	return nil
}

func undefinedIn(v doc.Value, defined map[string]bool) (doc.Path, error) {
	isID := v.Kind() == doc.String || v.IsInteger()
	if isID && isReference(v.Type()) && !defined[v.Type()+v.Text()] {
		return nil, fmt.Errorf(
			"it refers to the %s %.60q, which no section above it has as its @id", v.Type(), v.Text(),
		)
	}
	for e := range v.Entries {
		if path, err := undefinedIn(e.Value, defined); err != nil {
			return doc.Path{e.Segment()}.Join(path...), err
		}
	}
	return nil, nil
}
