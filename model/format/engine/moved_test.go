package engine_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/format/confignode"
	"github.com/savewright/savewright/model/format/engine"
	"github.com/savewright/savewright/model/format/engine/enginetest"
	"github.com/savewright/savewright/model/format/paradox"
	"github.com/savewright/savewright/model/format/xml"
)

// spelling is how a format with repeated keys writes a block, a value and a comment.
type spelling struct {
	codec                 engine.Codec
	block, value, comment string
}

var spellings = []spelling{
	{xml.Codec{}, "<%[1]s>%[2]s</%[1]s>", "<%[1]s>%[2]s</%[1]s>", "<!-- %s -->"},
	{paradox.Codec, "%s={\n%s}\n", "%s=%s\n", "# %s\n"},
	{confignode.Codec, "%s\n{\n%s}\n", "%s = %s\n", "// %s\n"},
}

// node is a block of a generated save. Its name is unique, and is the value of its member n.
type node struct {
	key, name string
	comment   string
	children  []*node
	wasMoved  bool
}

func drawNode(t *rapid.T, key, name string, depth int) *node {
	n := &node{key: key, name: name}
	n.comment = rapid.SampledFrom([]string{"", "", "same", "on" + name}).Draw(t, "comment")
	for i := range rapid.IntRange(0, min(2*depth, 5)).Draw(t, "children") {
		key := rapid.SampledFrom([]string{"a", "b"}).Draw(t, "key")
		n.children = append(n.children, drawNode(t, key, fmt.Sprint(name, i), depth-1))
	}
	return n
}

func (s spelling) spell(n *node) string {
	inside := fmt.Sprintf(s.value, "n", n.name)
	if n.comment != "" {
		inside += fmt.Sprintf(s.comment, n.comment)
	}
	inside += fmt.Sprintf(s.value, "v", "0")
	for _, child := range n.children {
		inside += s.spell(child)
	}
	return fmt.Sprintf(s.block, n.key, inside)
}

func (n *node) all() []*node {
	nodes := []*node{n}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

// pathTo finds the block of a name.
func pathTo(v doc.Value, name string) (doc.Path, bool) {
	if v.Kind() == doc.Object && v.Member("n").Text() == name {
		return nil, true
	}
	for e := range v.Entries {
		if path, found := pathTo(e.Value, name); found {
			return doc.Path{e.Segment()}.Join(path...), true
		}
	}
	return nil, false
}

// edit changes, removes or moves one block, in both the tree and its document.
func edit(t *rapid.T, root *node, d doc.Document, serial int) doc.Document {
	nodes := root.all()
	n := rapid.SampledFrom(nodes).Draw(t, "node")
	path, _ := pathTo(d.Root, n.name)
	action := rapid.SampledFrom([]string{"change", "remove", "move"}).Draw(t, "action")
	if action == "change" || n == root {
		d, _ = d.Set(path.Join(doc.Key("v")), doc.Int(int64(serial+1)))
		return d
	}
	for _, parent := range nodes {
		parent.children = slices.DeleteFunc(parent.children, func(child *node) bool { return child == n })
	}
	value := d.Get(path)
	d, _ = d.Delete(path)
	if action == "move" {
		parent := rapid.SampledFrom(root.all()).Draw(t, "to")
		parent.children = append(parent.children, n)
		n.wasMoved = true
		path, _ = pathTo(d.Root, parent.name)
		d, _ = d.Set(path.Join(doc.Key(fmt.Sprint("moved", serial))), value)
	}
	return d
}

var nodeName = regexp.MustCompile(`\bx\d*`)

func TestEditsInOneWriteKeepTheOrderAndCommentsOfEveryBlock(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := rapid.SampledFrom(spellings).Draw(r, "format")
		root := drawNode(r, "save", "x", 3)
		src := s.spell(root)
		f := enginetest.Open(t, s.codec, src)
		d := f.Doc
		for serial := range rapid.IntRange(1, 6).Draw(r, "edits") {
			d = edit(r, root, d, serial)
		}
		text, err := f.Encode(d.Root)
		if err != nil {
			r.Fatal(err)
		}
		written := nodeName.FindAllString(text, -1)
		for _, n := range root.all() {
			var places []int
			for _, child := range n.children {
				if !child.wasMoved {
					places = append(places, slices.Index(written, child.name))
				}
			}
			if !slices.IsSorted(places) || !strings.Contains(text, n.comment) {
				r.Fatalf("%s has lost its order or its comment:\n%s\n%s", n.name, src, text)
			}
		}
		if len(written) != len(root.all()) {
			r.Fatalf("a block is lost or doubled:\n%s\n%s", src, text)
		}
	})
}

func TestABlockFromAnotherFileKeepsItsOrder(t *testing.T) {
	const bag = `<bag><a>1</a><b>2</b><a>3</a><a>4</a><b>5</b></bag>`
	from := enginetest.Open(t, xml.Codec{}, `<s>`+bag+`</s>`)
	path := doc.MustPath("s.bag")
	for _, had := range []string{``, `<bag><b>2</b><a>1</a><b>5</b></bag>`} {
		f := enginetest.Open(t, xml.Codec{}, `<s><k>1</k>`+had+`</s>`)
		d, _ := f.Doc.Set(path, from.Doc.Get(path))
		if text, err := f.Encode(d.Root); text != `<s><k>1</k>`+bag+`</s>` {
			t.Errorf("over %q: %s, %v", had, text, err)
		}
	}
}

func TestANewItemDoesNotTakeItsNeighboursComments(t *testing.T) {
	const item = `<i><id>74</id><!-- shard --><n>1</n></i>`
	f := enginetest.Open(t, xml.Codec{}, `<s>`+item+item+`</s>`)
	path := doc.MustPath("s.i")
	added, _ := doc.ParseJSON(`{"id":5,"n":1}`)
	inserted, _ := f.Doc.Insert(path, 2, "", added)
	longer, _ := doc.ParseJSON(inserted.Get(path).Raw())
	longer, _ = f.Doc.Fit(path, longer, doc.KeepKinds)
	replaced, _ := f.Doc.Set(path, longer)
	for _, d := range []doc.Document{inserted, replaced} {
		if text, err := f.Encode(d.Root); text != `<s>`+item+item+`<i><id>5</id><n>1</n></i></s>` {
			t.Errorf("got %s, %v", text, err)
		}
	}
}
