package textual

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/savewright/savewright/model/doc"
	"github.com/savewright/savewright/model/wrap/blob"
)

// WithoutExponent spells a number for a reader that knows only digits and a point.
func WithoutExponent(v doc.Value) (string, error) {
	f, _ := v.Float()
	switch {
	case math.IsInf(f, 0) || math.IsNaN(f):
		return "", fmt.Errorf("this format has no number such as %.40s", v.Raw())
	case strings.ContainsAny(v.Raw(), "eE"):
		return strconv.FormatFloat(f, 'f', -1, 64), nil
	}
	return v.Raw(), nil
}

// CloseBraces is Grammar.Closing for a format whose every container but the root ends in a brace.
func CloseBraces(kept string, open []int) string {
	lineEnd := blob.LineEnd(Head(kept))
	return strings.Repeat(lineEnd+"}", len(open)-1) + lineEnd
}
