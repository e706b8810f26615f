package display

import "strings"

// Grouped puts commas between the thousands of a number's text: 2440.5 gives 2,440.5. It is for reading only.
func Grouped(number string) string {
	unsigned := strings.TrimPrefix(number, "-")
	digits := leadingDigits(unsigned)
	var b strings.Builder
	b.WriteString(number[:len(number)-len(unsigned)])
	for i := range digits {
		if i > 0 && (digits-i)%3 == 0 {
			b.WriteByte(',')
		}
		b.WriteByte(unsigned[i])
	}
	return b.String() + unsigned[digits:]
}
