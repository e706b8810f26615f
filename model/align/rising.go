package align

import "slices"

// LongestRising returns the positions of a longest rising sequence among values. Negative values take no part.
func LongestRising(values []int32) []int32 {
	// ends[n] is the last position of the rising sequence of n+1 values that ends lowest, and lows[n] its value.
	var ends, lows []int32
	previous := make([]int32, len(values))
	for at, value := range values {
		if value < 0 {
			continue
		}
		length := len(lows)
		if length == 0 || lows[length-1] < value {
			ends = append(ends, 0)
			lows = append(lows, 0)
		} else {
			length, _ = slices.BinarySearch(lows, value)
		}
		ends[length] = int32(at)
		lows[length] = value
		if length > 0 {
			previous[at] = ends[length-1]
		}
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = previous[ends[n]]
	}
	return ends
}
