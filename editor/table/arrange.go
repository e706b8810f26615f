package table

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"

	"github.com/savewright/savewright/editor/display"
	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/parallel"
)

// Order says what the rows are sorted by. The zero Order is that of the file.
type Order struct {
	Sorted     bool
	Column     int
	Descending bool
}

// Next returns the order after a click on a column's title: rising, falling, and then that of the file again.
func (o Order) Next(column int) Order {
	switch {
	case !o.Sorted || o.Column != column:
		return Order{Sorted: true, Column: column}
	case !o.Descending:
		return Order{Sorted: true, Column: column, Descending: true}
	}
	return Order{}
}

// Arrange returns the numbers of the rows that pass a filter, in an order. Equal rows stay as the file has them, and
// empty cells come last either way.
func (t *Table) Arrange(ctx context.Context, filter string, order Order) ([]int, error) {
	tests, err := t.parseFilter(filter)
	if err != nil {
		return nil, err
	}
	passes := make([]bool, t.Len())
	inParallel(ctx, t.Len(), func(row int) {
		passes[row] = !slices.ContainsFunc(tests, func(test rowTest) bool { return !test(row) })
	})
	rows := make([]int, 0, t.Len())
	for row, passed := range passes {
		if passed {
			rows = append(rows, row)
		}
	}
	if order.Sorted {
		t.sort(ctx, rows, order)
	}
	return rows, ctx.Err()
}

func inParallel(ctx context.Context, count int, work func(i int)) {
	const batch = 4096
	parallel.Each(runtime.GOMAXPROCS(0), (count+batch-1)/batch, func(_, n int) bool {
		for i := n * batch; i < min((n+1)*batch, count); i++ {
			work(i)
		}
		return ctx.Err() == nil
	})
}

func (t *Table) sort(ctx context.Context, rows []int, order Order) {
	type keyedRow struct {
		key sortKey
		row int
	}
	keyed := make([]keyedRow, len(rows))
	inParallel(ctx, len(rows), func(i int) {
		key := keyOf(t.value(rows[i], order.Column))
		if name := t.Name(rows[i], order.Column); name != "" {
			key = textKey(name)
		}
		keyed[i] = keyedRow{key: key, row: rows[i]}
	})
	if ctx.Err() != nil {
		return
	}
	slices.SortFunc(keyed, func(a, b keyedRow) int {
		result := a.key.compare(&b.key)
		if order.Descending && a.key.class != empty && b.key.class != empty {
			result = -result
		}
		return cmp.Or(result, a.row-b.row)
	})
	for i := range keyed {
		rows[i] = keyed[i].row
	}
}

// class is a kind of value, in the order that they are sorted in.
type class uint8

const (
	number class = iota
	text
	container // by how many entries it has
	empty
)

// sortKey is a value as it is compared.
type sortKey struct {
	class  class
	number float64
	text   string // see textKey; of a number, its digits
}

// textKey spells text so that comparing bytes puts orc 9 before orc 10: each run of digits follows its length.
// Done once for each row, that is far quicker than reading the digits at every comparison.
func textKey(s string) sortKey {
	const digits = "0123456789"
	s = strings.ToLower(s)
	var key []byte
	rest := s
	for start := strings.IndexAny(rest, digits); start >= 0; start = strings.IndexAny(rest, digits) {
		key = append(key, rest[:start]...)
		significant := strings.TrimLeft(rest[start:], "0")
		rest = strings.TrimLeft(significant, digits)
		length := len(significant) - len(rest)
		key = append(key, '0', byte(min(length, math.MaxUint8)))
		key = append(key, significant[:length]...)
	}
	if key == nil {
		return sortKey{class: text, text: s}
	}
	return sortKey{class: text, text: string(key) + rest + "\x00" + s} // so that 07 is still not 7
}

// keyOf takes text that spells a number as that number, since games keep huge ones so.
func keyOf(v doc.Value) sortKey {
	switch {
	case !v.IsData():
		return sortKey{class: empty}
	case v.IsContainer():
		return sortKey{class: container, number: float64(v.Len())}
	case v.Kind() == doc.Number:
		f, _ := v.Float()
		return sortKey{class: number, number: f, text: v.Raw()}
	}
	return keyOfText(v.Text())
}

func keyOfText(s string) sortKey {
	if s != "" && strings.Trim(s, "0123456789+-.eE") == "" {
		if v, err := doc.ParseJSON(s); err == nil {
			return keyOf(v)
		}
	}
	return textKey(s)
}

func (k *sortKey) compare(other *sortKey) int {
	switch {
	case k.class != other.class:
		return cmp.Compare(k.class, other.class)
	case k.number != other.number:
		return cmp.Compare(k.number, other.number)
	case k.text == other.text:
		return 0
	case k.class == number && !math.IsNaN(k.number):
		return compareDigits(k.text, other.text)
	}
	return strings.Compare(k.text, other.text)
}

// compareDigits orders numbers that a float64 cannot tell apart, such as long ids.
func compareDigits(a, b string) int {
	const bits = 256
	x, _, errA := big.ParseFloat(a, 10, bits, big.ToNearestEven)
	y, _, errB := big.ParseFloat(b, 10, bits, big.ToNearestEven)
	if errA != nil || errB != nil {
		return display.NaturalOrder(a, b)
	}
	return x.Cmp(y)
}
