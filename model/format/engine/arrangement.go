package engine

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap/blob"
)

// The document shows neither how repeated keys interleave nor comments. A container that has either gets a
// doc.Value.Arrangement, with a line for each row of one key, as in "2 Item", and then a sum of its comments.
// It does not depend on the values, so an edit of one leaves it as it is.

// endOfRow is in no key of a text format.
const endOfRow = "\x00"

func orderOf(members []member) string {
	var order []byte
	for _, m := range members {
		order = strconv.AppendInt(order, int64(m.count), 10)
		order = append(order, ' ')
		order = append(order, m.key...)
		order = append(order, endOfRow...)
	}
	return string(order)
}

// commentMark returns what starts a comment, or "" if a text has none.
func commentMark(c Codec, src string) string {
	if mark := c.Describe().Comment; strings.Contains(src, mark) {
		return mark
	}
	return ""
}

// appendSuffix gives a container that ends at an offset its type and its arrangement.
func (b *Builder) appendSuffix(f *frame, end int, order, typeName string) {
	arrangement := order + b.sumOfComments(f, end)
	// Without any suffix, it would be taken for a new value and arranged like the one that it replaces.
	looksNew := typeName == "" && f.shape == repeatsShape
	isRoot := f.span == 0
	if !isRoot && (arrangement != "" || looksNew) {
		b.text = doc.AppendArranged(b.text, arrangement, typeName)
	} else {
		b.text = doc.AppendType(b.text, typeName)
	}
}

// sumOfComments returns "" if there is none among a container's entries.
func (b *Builder) sumOfComments(f *frame, end int) string {
	if b.comment == "" || len(b.spans) == f.span+1 {
		return ""
	}
	var sum uint32
	add := func(gap string) {
		if strings.Contains(gap, b.comment) {
			sum = crc32.Update(sum, crc32.IEEETable, blob.Bytes(strings.TrimSpace(gap)))
		}
	}
	for i := f.span + 1; i < len(b.spans); i += int(b.spans[i].size) {
		add(b.src[b.spans[i].gap:b.spans[i].start])
	}
	add(b.src[f.nextGap:end])
	if sum == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sum)
}

// followArrangement orders the steps of a container that has no old entry to go by, such as one from another file.
// Each key's entries fill its places. Any more go beside the last, and a new key goes last.
func (p *plan) followArrangement(container doc.Value) {
	arrangement, _ := container.Arrangement()
	rows := strings.Split(arrangement, endOfRow)
	rows = rows[:len(rows)-1]
	if len(rows) == 0 {
		return
	}
	places := map[string][]int32{}
	for slot, row := range rows {
		digits, key, _ := strings.Cut(row, " ")
		count, _ := strconv.Atoi(digits) // orderOf wrote it
		places[key] = append(places[key], slices.Repeat([]int32{int32(slot)}, count)...)
	}
	for i, s := range p.steps {
		p.steps[i].slot = math.MaxInt32
		if slots := places[p.groups[s.group].key]; len(slots) > 0 {
			p.steps[i].slot = slots[min(int(s.item), len(slots)-1)]
		}
	}
	p.sortBySlot()
}

func (p *plan) sortBySlot() {
	slices.SortStableFunc(p.steps, func(a, b step) int { return cmp.Compare(a.slot, b.slot) })
}
