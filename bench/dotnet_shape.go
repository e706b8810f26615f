package bench

import (
	"encoding/binary"
	"fmt"
	"math"
)

// dotNetUnits spells a BinaryFormatter stream by hand, since its codec cannot add entries. The records are those of
// Microsoft's specification MS-NRBF.
func dotNetUnits(size int) string {
	const (
		header    = "\x00\x01\x00\x00\x00\xff\xff\xff\xff\x01\x00\x00\x00\x00\x00\x00\x00"
		libraryID = "\x02\x00\x00\x00"
		library   = "\x0c" + libraryID + "\x05Bench"
		// A class is its name, the names of its members, their types and its library.
		saveClass = "\x04Save\x02\x00\x00\x00\x01g\x05units" + "\x00\x05\x08" + libraryID
		unitClass = "\x04Unit\x04\x00\x00\x00\x02id\x04name\x02hp\x01x" + "\x00\x01\x00\x00\x08\x0b\x08" + libraryID

		newClass, knownClass, text, reference, array, end = "\x05", "\x01", "\x06", "\x09", "\x10", "\x0b"

		saveID, arrayID, firstUnitID = 1, 3, 4
		unitSize                     = 42
	)
	count := size / unitSize
	out := []byte(header + library)
	add := func(mark string, numbers ...int) {
		out = append(out, mark...)
		for _, n := range numbers {
			out = binary.LittleEndian.AppendUint32(out, uint32(n))
		}
	}
	add(newClass, saveID)
	add(saveClass, 1)
	add(reference, arrayID)
	add(array, arrayID, count)
	for i := range count {
		add(reference, firstUnitID+i)
	}
	for i := range count {
		if i == 0 {
			add(newClass, firstUnitID)
			add(unitClass, i)
		} else {
			add(knownClass, firstUnitID+i, firstUnitID, i)
		}
		number, hp, x := unitNumbers(i)
		name := fmt.Sprint("unit ", number)
		add(text, firstUnitID+count+i)
		out = append(out, byte(len(name)))
		add(name, int(math.Float32bits(float32(hp)+0.5)), x)
	}
	return string(out) + end
}
