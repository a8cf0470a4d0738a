package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

func asNumber(value any) (json.Number, bool) {
	switch v := value.(type) {
	case json.Number:
		return v, true
	case int, int32, int64, uint64, float64:
		return json.Number(fmt.Sprint(v)), true
	}
	return "", false
}

func isNumber(text string) bool {
	return text != "" && (text[0] == '-' || text[0] >= '0' && text[0] <= '9') && json.Valid([]byte(text))
}

func integer(n int64) json.Number { return json.Number(strconv.FormatInt(n, 10)) }

// longestExact is the longest number that is worked with exactly.
const longestExact = 400

// rational returns the exact value of n. Past the range of a float64 it is
// rounded, so that "1e999999999" costs nothing.
func rational(n json.Number) *big.Rat {
	rounded, _ := n.Float64()
	switch {
	case math.IsInf(rounded, 0):
		huge := new(big.Rat).SetFloat64(math.Copysign(math.MaxFloat64, rounded))
		return huge.Add(huge, huge)
	case math.IsNaN(rounded) || rounded == 0:
		return new(big.Rat)
	case len(n) <= longestExact:
		if exact, ok := new(big.Rat).SetString(string(n)); ok {
			return exact
		}
	}
	return new(big.Rat).SetFloat64(rounded)
}

// decimal writes a number that has a finite decimal form.
func decimal(r *big.Rat) json.Number {
	digits, _ := r.FloatPrec()
	return json.Number(r.FloatString(digits))
}

func compareNumbers(a, b json.Number) int {
	x, _ := a.Float64()
	y, _ := b.Float64()
	if x != y || a == b {
		return cmp.Compare(x, y)
	}
	return rational(a).Cmp(rational(b))
}

func isMultiple(n, of json.Number) bool {
	step := rational(of)
	return step.Sign() == 0 || step.Quo(rational(n), step).IsInt()
}

// formatRange returns the bounds of a sized integer format, such as "int32".
func formatRange(format string) (low, high json.Number) {
	if !strings.Contains(format, "int") {
		return "", ""
	}
	switch format {
	case "int8":
		return "-128", "127"
	case "int16":
		return "-32768", "32767"
	case "int32":
		return "-2147483648", "2147483647"
	case "int64":
		return "-9223372036854775808", "9223372036854775807"
	case "uint8":
		return "0", "255"
	case "uint16":
		return "0", "65535"
	case "uint32":
		return "0", "4294967295"
	case "uint64":
		return "0", "18446744073709551615"
	}
	return "", ""
}
