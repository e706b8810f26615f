package doc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ledger is a plain model of a large object. Its padding gives the rope three levels.
type ledger []Member

func (l ledger) text() string { return new(Style).Object(l...).Raw() }

func (l ledger) last(key string) (position, matches int) {
	for i, m := range l {
		if m.Key == key {
			position = i
			matches = matches + 1
		}
	}
	return position, matches
}

func padded(r *rand.Rand) Value {
	return Value{text: strconv.Quote(strings.Repeat("x", []int{0, 0, 30, 700, runSize}[r.IntN(5)]))}
}

// edit makes one random change to both.
func (l ledger) edit(t *testing.T, r *rand.Rand, v Value, newKey string) (ledger, Value) {
	t.Helper()
	i, value := r.IntN(len(l)), padded(r)
	key, action := l[i].Key, Verbatim(value)
	if _, matches := l.last(key); matches > 1 {
		return l, v
	}
	l = slices.Clone(l)
	switch r.IntN(4) {
	case 0:
		l[i].Value = value
	case 1:
		l = slices.Delete(l, i, i+1)
		action = Remove()
	case 2:
		l[i].Key = newKey
		action = Rename(newKey)
	default:
		l = append(l, Member{newKey, value})
		key = newKey
	}
	outcome, err := (&Update{Path: Path{Key(key)}, Visit: func(*Match) (Action, error) { return action, nil }}).Apply(v)
	if err != nil {
		t.Fatal(err)
	}
	return l, outcome.Value
}

// Versions share nodes and key filters, so the old ones are read as well as the newest.
func TestEveryVersionOfALargeObjectFindsItsOwnKeys(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	const keys = 3000
	anyKey := func() string { return fmt.Sprint("k", r.IntN(2*keys)) }
	var first ledger
	for i := range keys {
		first = append(first, Member{fmt.Sprint("k", i%(keys-9)), padded(r)})
	}
	models, versions := []ledger{first}, []Value{mustParse(t, first.text()).Root}
	if root := versions[0].rope; root.children == nil || root.children[0].children == nil {
		t.Fatal("the rope is too shallow to test")
	}
	for round := range 1500 {
		from := max(0, len(models)-1-r.IntN(40)/38*r.IntN(20)) // now and then, as after an undo
		model, v := models[from].edit(t, r, versions[from], fmt.Sprint("k", keys+round))
		models = append(models, model)
		versions = append(versions, v)
		for _, n := range []int{len(models) - 1, len(models) - 1, r.IntN(len(models))} {
			for _, key := range []string{anyKey(), anyKey(), fmt.Sprint("k", keys+round)} {
				position, want := models[n].last(key)
				e, matches := versions[n].Find(Key(key))
				if matches != want || want > 0 && (e.Position != position || e.Value != models[n][position].Value) {
					t.Fatalf(
						"version %d has %s %d times, last at %d; found %d at %d",
						n,
						key,
						want,
						position,
						matches,
						e.Position,
					)
				}
			}
		}
	}
	for n := 0; n < len(models); n += 300 {
		if v := versions[n]; v.Raw() != models[n].text() || v.Size() != len(v.Raw()) || v.Len() != len(models[n]) {
			t.Errorf("version %d differs from its model", n)
		}
	}
}

func TestAListGrownOneByOneIsEmptiedOneByOne(t *testing.T) {
	d, want := mustParse(t, "[]"), []string(nil)
	var err error
	for i := 0; i < 9000 && err == nil; i++ {
		want = append(want, strconv.Quote(fmt.Sprintf("%0100d", i)))
		d, err = d.Set(Path{Index(i)}, Value{text: want[i]})
	}
	for r := rand.New(rand.NewPCG(7, 7)); err == nil && len(want) > 0; {
		if len(want)%1000 == 0 && d.Text() != "["+strings.Join(want, ",")+"]" {
			t.Fatalf("differs at %d elements", len(want))
		}
		i := r.IntN(len(want))
		want = slices.Delete(want, i, i+1)
		d, err = d.Delete(Path{Index(i)})
	}
	if err != nil || d.Text() != "[]" {
		t.Errorf("%s: %v", brief(d.Text()), err)
	}
}

func TestAFarMoveKeepsEveryElementsTextAndTheLayout(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for _, gap := range []string{"", "\r\n\t"} {
		var want []string
		for i := range 900 {
			want = append(want, fmt.Sprintf(`{ "id":%d.0, "pad":%s }`, i, padded(r).text))
		}
		text := func() string { return "[" + gap + strings.Join(want, ","+gap) + "]" }
		d := mustParse(t, text())
		for range 60 {
			end := func() int { return []int{0, len(want) - 1, r.IntN(len(want))}[r.IntN(3)] }
			from, to := end(), end()
			moved := want[from]
			want = slices.Insert(slices.Delete(want, from, from+1), to, moved)
			var err error
			d, err = d.Reorder(nil, from, to)
			if err != nil || d.Text() != text() {
				t.Fatalf("moving %d to %d with gap %q: %v", from, to, gap, err)
			}
		}
	}
}
