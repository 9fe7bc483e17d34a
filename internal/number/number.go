// Package number reads whole numbers as people and programs type them.
package number

import (
	"math/big"
	"strconv"
	"strings"
)

// highestPower is the largest exponent that a number may be typed with.
const highestPower = 64

// Parse reads a whole number typed as 1000, 1_000, 1e3, 2.5e3 or 10^3, or as 1e+03,
// which is how seq and jq write large numbers.
func Parse(text string) (*big.Int, bool) {
	text = strings.ReplaceAll(strings.ToLower(text), "_", "")
	if base, exponent, isPower := strings.Cut(text, "^"); isPower {
		return parsePower(base, exponent)
	}
	if mantissa, exponent, isScientific := strings.Cut(text, "e"); isScientific {
		return parseScientific(mantissa, exponent)
	}
	if !isPlainDecimal(text) {
		return nil, false
	}
	return new(big.Int).SetString(text, 10)
}

// isPlainDecimal rules out the other notations that math/big accepts, such as 0x10 and 1/2.
func isPlainDecimal(text string) bool { return strings.Trim(text, "-.0123456789") == "" }

func parseExponent(text string) (*big.Int, bool) {
	power, err := strconv.ParseUint(text, 10, 8)
	if err != nil || power > highestPower {
		return nil, false
	}
	return new(big.Int).SetUint64(power), true
}

// parsePower reads the two halves of a number such as 2^40.
func parsePower(base, exponent string) (*big.Int, bool) {
	power, ok := parseExponent(exponent)
	if !ok || !isPlainDecimal(base) {
		return nil, false
	}
	n, ok := new(big.Int).SetString(base, 10)
	if !ok {
		return nil, false
	}
	result := new(big.Int).Exp(new(big.Int).Abs(n), power, nil)
	if n.Sign() < 0 {
		// As in arithmetic, -2^40 means -(2^40).
		result.Neg(result)
	}
	return result, true
}

// parseScientific reads the two halves of a number such as 2.5e3.
func parseScientific(mantissa, exponent string) (*big.Int, bool) {
	// The exponent's size is checked first, since math/big would work out any power.
	if _, ok := parseExponent(strings.TrimLeft(exponent, "+-")); !ok || !isPlainDecimal(mantissa) {
		return nil, false
	}
	n, ok := new(big.Rat).SetString(mantissa + "e" + exponent)
	if !ok || !n.IsInt() {
		return nil, false
	}
	return n.Num(), true
}
