package doc

import (
	"strconv"
	"testing"
)

func BenchmarkParse(b *testing.B) {
	shapes := largeShapes(16 << 20)
	shapes["flags"] = "[" + repeated(`{"awake":true,"tamed":false,"owner":null}`, 16<<20) + "]"
	for name, text := range shapes {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustParse(b, text)
			}
		})
	}
}

func BenchmarkUpdate(b *testing.B) {
	d := mustParse(b, "["+numbered(`{"id":%d,"name":"Settler","hp":12.5,"tags":["a","b"]}`, 300_000)+"]")
	for name, c := range map[string]Change{
		"read all":   {MustPath("#.hp"), Action{}},
		"write all":  {MustPath("#.hp"), Write(Int(1))},
		"add to all": {MustPath("#.mood"), Write(Int(1))},
		"rename all": {MustPath("#.hp"), Rename("health")},
		"remove all": {MustPath("#.id"), Remove()},
		"write one":  {MustPath("150000.hp"), Write(Int(1))},
	} {
		b.Run(name, func(b *testing.B) {
			u := Update{Path: c.Path, Parallel: true, Visit: func(*Match) (Action, error) { return c.Action, nil }}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := u.Apply(d.Root); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSmallUpdate(b *testing.B) {
	item := mustParse(b, `{"id":1,"name":"Settler","hp":12.5}`).Root
	u := Update{Path: MustPath("hp"), Visit: func(*Match) (Action, error) { return Write(Int(1)), nil }}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := u.Apply(item); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkValidate(b *testing.B) {
	d := mustParse(b, "["+numbered(`{"id":%d,"tags":["a","b"]}`, 300_000)+"]")
	for b.Loop() {
		if err := d.Root.Validate(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLargeObject(b *testing.B) {
	const count = 300_000
	text := "{" + numbered(`"k%d":1`, count) + "}"
	scattered := func(i int) Path { return Path{Key("k" + strconv.Itoa(1+i*7919%(count-1)))} }
	b.Run("duplicates", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			mustParse(b, text).Root.DuplicateKeys()
		}
	})
	b.Run("lookup", func(b *testing.B) {
		d := mustParse(b, text)
		for i := 0; b.Loop(); i++ {
			d.Get(scattered(i))
		}
	})
	b.Run("edit", func(b *testing.B) {
		d := mustParse(b, text)
		for i := 0; b.Loop(); i++ {
			d = benchSet(b, d, scattered(i))
		}
	})
}

func BenchmarkEmbedded(b *testing.B) {
	inner := "[" + numbered(`{"id":%d,"name":"Settler"}`, 30_000) + "]"
	d := mustParse(b, new(Style).String(inner).Raw())
	path := MustPath("15000.id")
	b.Run("get", func(b *testing.B) {
		for b.Loop() {
			d.Get(path)
		}
	})
	b.Run("edit", func(b *testing.B) {
		for b.Loop() {
			benchSet(b, d, path)
		}
	})
}

func benchSet(b *testing.B, d Document, path Path) Document {
	edited, err := d.Set(path, Int(2))
	if err != nil {
		b.Fatal(err)
	}
	return edited
}

func BenchmarkQuirks(b *testing.B) {
	d := mustParse(b, "["+numbered(`{"id":%d,"name":"Zoë","tags":["a","b"]}`, 300_000)+"]")
	for b.Loop() {
		if _, err := d.Root.Quirks(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
