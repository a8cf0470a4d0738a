package load

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Round keeps the three digits of a figure that a histogram vouches for.
func Round[T ~float64 | ~int64](n T) T {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(n), 'g', 3, 64), 64) // it reads what it wrote
	return T(rounded)
}

// number writes a figure with no exponent, and with no more of a fraction than matters.
func number(n float64) string {
	if n >= 100 {
		return strconv.FormatFloat(math.Round(n), 'f', -1, 64)
	}
	return strconv.FormatFloat(Round(n), 'f', -1, 64)
}

// span writes a duration with no zero units at its end.
func span(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
