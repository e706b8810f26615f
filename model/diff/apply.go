package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/savewright/savewright/model/doc"
)

// ErrTestFailed is the cause when a patch's test operation finds another value.
var ErrTestFailed = errors.New("the save holds another value than the patch expects")

// A value that is copied into itself doubles, so a short patch could otherwise fill the memory.
const (
	growthFactor = 16
	mostGrowth   = 32 << 20
)

// ErrGrowth is the cause when a patch's copies make the save too large.
var ErrGrowth = errors.New("a patch may make a save 16 times as large and 32 MiB more, and this one goes past that")

// PatchError is the operation that stopped a patch.
type PatchError struct {
	Number   int // from 1
	Op, Path string
	Err      error
}

func (e *PatchError) Error() string {
	return fmt.Sprintf(
		"the patch was not applied and nothing changed: operation %d (%q at %q): %v", e.Number, e.Op, e.Path, e.Err,
	)
}

func (e *PatchError) Unwrap() error { return e.Err }

// ApplyPatch applies an RFC 6902 JSON Patch: all of it, or on an error none. Every byte that it does not change is
// kept. Pointers also go through JSON held in strings. A failed operation is a *PatchError.
func ApplyPatch(ctx context.Context, d doc.Document, patch doc.Value) (doc.Document, error) {
	if patch.Kind() != doc.Array {
		return d, fmt.Errorf(
			"this is not a JSON Patch, so nothing changed: it is %s, and a patch is a list of operations", patch.Kind(),
		)
	}
	patched := d
	largest := mostGrowth + growthFactor*(d.Size()+patch.Size())
	for e := range patch.Entries {
		err := ctx.Err()
		if err != nil {
			return d, err
		}
		patched, err = applyOperation(patched, e.Value)
		if err == nil && patched.Size() > largest {
			err = ErrGrowth
		}
		if err != nil {
			return d, &PatchError{
				Number: e.Position + 1,
				Op:     e.Value.Member("op").Text(),
				Path:   e.Value.Member("path").Text(),
				Err:    err,
			}
		}
	}
	return patched, nil
}

func applyOperation(d doc.Document, operation doc.Value) (doc.Document, error) {
	if operation.Kind() != doc.Object || operation.DuplicateKeys() != nil {
		return d, errors.New("an operation must be an object that has each key once")
	}
	op := operation.Member("op").Text()
	value := operation.Member("value")
	if !slices.Contains([]string{"add", "remove", "replace", "move", "copy", "test"}, op) {
		return d, errors.New(`"op" must be add, remove, replace, move, copy or test`)
	}
	path, err := pointerOf(operation, "path")
	switch {
	case err != nil:
		return d, err
	case op == "move" || op == "copy":
		return transfer(d, operation, path)
	case op != "remove" && !value.Exists():
		return d, errors.New(`it has no "value"`)
	case op == "add" || op == "replace":
		return put(d, operation, path)
	}
	old := d.Get(path)
	switch {
	case !old.Exists():
		return d, doc.ErrNoValue
	case op == "remove":
		return d.Delete(path)
	case !doc.Equal(old, value):
		return d, ErrTestFailed
	}
	return d, nil
}

// exactMember is our own member of an operation, which other tools ignore. It keeps the kind of each number.
const exactMember = "exact"

// put adds or replaces with the operation's value, fitted to its place.
func put(d doc.Document, operation doc.Value, path doc.Path) (doc.Document, error) {
	replacing := operation.Member("op").Text() == "replace"
	if replacing && !d.Get(path).Exists() {
		return d, doc.ErrNoValue
	}
	inserting := !replacing && len(path) > 0 && containerOf(d, path).Kind() == doc.Array
	rule := doc.KeepKinds
	if inserting || operation.Member(exactMember).IsTrue() {
		rule = doc.ExactKinds
	}
	value, err := d.Fit(path, operation.Member("value"), rule)
	if err != nil {
		return d, err
	}
	if replacing {
		return d.Set(path, value)
	}
	return add(d, path, value)
}

var pointerDecoder = strings.NewReplacer("~1", "/", "~0", "~")

func pointerOf(operation doc.Value, field string) (path doc.Path, err error) {
	v := operation.Member(field)
	if v.Kind() != doc.String {
		return nil, fmt.Errorf("it has no %q text", field)
	}
	tokens := strings.Split(v.Text(), "/")
	if tokens[0] != "" {
		return nil, fmt.Errorf("%q must start with a slash", field)
	}
	for _, token := range tokens[1:] {
		if strings.Count(token, "~") != strings.Count(token, "~0")+strings.Count(token, "~1") {
			return nil, fmt.Errorf("%q has a ~ that is not ~0 or ~1", field)
		}
		path = append(path, doc.Key(pointerDecoder.Replace(token)))
	}
	return path, nil
}

func add(d doc.Document, path doc.Path, v doc.Value) (doc.Document, error) {
	if len(path) == 0 {
		return d.Set(path, v)
	}
	parent := path[:len(path)-1]
	name := path[len(path)-1]
	container := containerOf(d, path)
	switch {
	case container.Kind() == doc.Object || container.IsBlank():
		return d.Set(path, v)
	case !container.Exists() && isFirstOfRepeats(d, path):
		return d.Set(parent, doc.List(v))
	case container.Kind() == doc.Array:
		position, err := positionIn(name, container.Len())
		if err != nil {
			return d, err
		}
		return d.Insert(parent, position, "", v)
	default:
		return d, fmt.Errorf("there is %s where its container should be", container.Kind())
	}
}

// containerOf returns what holds the value at a path that is not empty. A lone item is a list, if the path says so.
func containerOf(d doc.Document, path doc.Path) doc.Value {
	container := d.Get(path[:len(path)-1])
	name := path[len(path)-1]
	if name.Key == "-" {
		name = doc.Index(0)
	}
	return container.ListFor(name).Opened()
}

// isFirstOfRepeats reports whether a path adds an item under a key that its file leaves out while it has none.
func isFirstOfRepeats(d doc.Document, path doc.Path) bool {
	last := len(path) - 1
	return last > 0 && (path[last].Key == "-" || path[last].Index == 0) && d.Get(path[:last-1]).IsLoneItem()
}

func positionIn(name doc.Segment, count int) (int, error) {
	switch {
	case name.Key == "-":
		return count, nil
	case name.Index < 0 || name.Index > count:
		return 0, fmt.Errorf("%q is no position in a list of %d", name.Key, count)
	}
	return name.Index, nil
}

// transfer moves or copies. A move inside one container keeps the entry's text, and a member its place.
func transfer(d doc.Document, operation doc.Value, to doc.Path) (doc.Document, error) {
	from, err := pointerOf(operation, "from")
	if err != nil {
		return d, err
	}
	v := d.Get(from)
	switch {
	case !v.Exists():
		return d, fmt.Errorf("%w at %q", doc.ErrNoValue, operation.Member("from").Text())
	case operation.Member("op").Text() == "copy":
		return add(d, to, v)
	case from.Matches(to):
		return d, nil
	case from.Contains(to):
		return d, errors.New("a value cannot move into itself")
	}
	if last := len(from) - 1; len(to) == len(from) && from[:last].Contains(to) {
		container := containerOf(d, from)
		if container.Kind() == doc.Array {
			position, err := positionIn(to[last], container.Len()-1)
			if err != nil {
				return d, err
			}
			return d.Reorder(from[:last], from[last].Index, position)
		}
		if !container.Member(to[last].Key).Exists() {
			return d.Rename(from, to[last].Key)
		}
	}
	d, err = d.Delete(from)
	if err != nil {
		return d, err
	}
	return add(d, to, v)
}
