package diff

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const many, numbers = 300_000, 10_000_000

func entities(order func(int) int) string {
	return list(many, func(i int) string {
		return fmt.Sprintf(
			`{"id":%d,"kind":"wolf","hp":%d.5,"pos":{"x":527.0217,"y":-489.3721,"z":-9.1207},"flags":{"awake":true,`+
				`"tamed":false},`+
				`"inventory":[{"item":"gear","qty":63},{"item":"rope","qty":14},{"item":"herb","qty":7}]}`,
			order(i), order(i)%97,
		)
	})
}

func BenchmarkCounts(b *testing.B) {
	plain := func(i int) int { return i }
	shuffled := func(n int) func(int) int {
		order := rand.New(rand.NewPCG(1, 2)).Perm(n)
		return func(i int) int { return order[i] }
	}
	object := func(order func(int) int) string {
		return "{" +
			strings.Trim(list(1_000_000, func(i int) string { return fmt.Sprintf(`"k%d":1`, order(i)) }), "[]") + "}"
	}
	for _, c := range []struct {
		name, options string
		texts         func() (before, after string)
	}{
		{"entities/few", "", func() (string, string) {
			return entities(plain), strings.ReplaceAll(
				entities(func(i int) int { return i + min(i/100_000, 1) }), `0000,"kind":"wolf`, `0000,"kind":"fox`,
			)
		}},
		{"entities/renamed", "#.hp>#.health", func() (string, string) {
			return entities(plain), strings.ReplaceAll(entities(plain), `"hp"`, `"health"`)
		}},
		{"entities/shuffled", "", func() (string, string) { return entities(plain), entities(shuffled(many)) }},
		{"numbers/few", "", func() (string, string) {
			return list(numbers, number), strings.ReplaceAll(list(numbers, number), "000000,", "000000,1,")
		}},
		{"numbers/changed", "", func() (string, string) {
			return list(numbers, number), list(numbers, func(i int) string { return number(-i) })
		}},
		{"numbers/shuffled", "", func() (string, string) {
			order := shuffled(numbers)
			return list(numbers, number), list(numbers, func(i int) string { return number(order(i)) })
		}},
		{"keys/few", "", func() (string, string) {
			return object(plain), strings.Replace(object(plain), `"k5":1,`, "", 1)
		}},
		{"keys/shuffled", "", func() (string, string) { return object(plain), object(shuffled(1_000_000)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			x, y := c.texts()
			before, after := parse(b, x).Root, parse(b, y).Root
			b.ReportAllocs()
			for b.Loop() {
				must(Compare(before, after, options(c.options)).Counts(ctx))
			}
		})
	}
}
