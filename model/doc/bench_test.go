package doc

import "testing"

func BenchmarkParse(b *testing.B) {
	for name, text := range largeShapes(16 << 20) {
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
