package xml_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/savewright/savewright/model/doc"
)

// world is a save of about a size, in the manner of .NET's serializer.
func world(size int) string {
	var b strings.Builder
	b.WriteString(`<?xml version="1.0"?><Save xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">`)
	b.WriteString(`<player><money>500</money></player><objects>`)
	for i := 0; b.Len() < size; i++ {
		fmt.Fprintf(&b, `<Object xsi:type="Chest"><isLostItem>false</isLostItem><category>-16</category>`+
			`<name>Stone %d</name><parentSheetIndex>%d</parentSheetIndex><specialItem>false</specialItem>`+
			`<tileLocation><X>%d</X><Y>%d.5</Y></tileLocation><owner xsi:nil="true" /><modData />`+
			`<minutesUntilReady>0</minutesUntilReady><stack>1</stack></Object>`, i%7, i%800, i%120, i%90)
	}
	return b.String() + `</objects></Save>`
}

func BenchmarkOpen(b *testing.B) {
	text := world(50 << 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		open(b, text)
	}
}

// BenchmarkSet edits and writes a save that is open: one value, and one in every item at two sizes.
func BenchmarkSet(b *testing.B) {
	for _, c := range []struct {
		name, path string
		size       int
	}{
		{"one/50MB", "Save.player.money", 50 << 20},
		{"every/5MB", "Save.objects.Object.#.stack", 5 << 20},
		{"every/50MB", "Save.objects.Object.#.stack", 50 << 20},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := open(b, world(c.size))
			b.SetBytes(int64(c.size))
			for n := int64(2); b.Loop(); n++ {
				d, err := f.Doc.Set(doc.MustPath(c.path), doc.Int(n))
				if err == nil {
					err = f.Encode(b.Context(), io.Discard, d)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
