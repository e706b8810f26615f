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

func orderOf(members []member) string {
	var order []byte
	for _, m := range members {
		order = appendRow(order, m.key, int(m.count))
	}
	return string(order)
}

func appendRow(order []byte, key string, count int) []byte {
	order = strconv.AppendInt(order, int64(count), 10)
	order = append(order, ' ')
	order = append(order, key...)
	return append(order, doc.EndOfRow...)
}

// keysInOrder returns the key of each of an object's entries as its file had them, or nil if they do not interleave.
func keysInOrder(object doc.Value) (keys []string) {
	arrangement, _ := object.Arrangement()
	rows := strings.Split(arrangement, doc.EndOfRow)
	for _, row := range rows[:len(rows)-1] {
		digits, key, _ := strings.Cut(row, " ")
		count, _ := strconv.Atoi(digits) // appendRow wrote it
		keys = append(keys, slices.Repeat([]string{key}, count)...)
	}
	return keys
}

// Continued arranges an object that was cut and then filled from another. What was kept of it stays in its order,
// and the rest follows in the donor's.
func Continued(filled, kept, donor doc.Value) doc.Value {
	theirs := keysInOrder(donor)
	own := keysInOrder(kept)
	if own == nil && theirs == nil {
		return filled
	}
	var order []byte
	had := map[string]int{}
	for _, key := range orGrouped(own, kept) {
		order = appendRow(order, key, 1)
		had[key]++
	}
	for _, key := range orGrouped(theirs, donor) {
		had[key]--
		if had[key] < 0 {
			order = appendRow(order, key, 1)
		}
	}
	// The last line makes it unlike any that was read, so that no old order is taken for it.
	return filled.WithArrangement(string(order) + "continued")
}

// orGrouped returns the result of keysInOrder, or in place of nil the keys as the document has them.
func orGrouped(keys []string, object doc.Value) []string {
	if keys != nil {
		return keys
	}
	for _, g := range groupsOf(object, false) {
		keys = append(keys, slices.Repeat([]string{g.key}, g.count())...)
	}
	return keys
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
	places := map[string][]int32{}
	for slot, key := range keysInOrder(container) {
		places[key] = append(places[key], int32(slot))
	}
	if len(places) == 0 {
		return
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
