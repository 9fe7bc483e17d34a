package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine/cells"
	"life/format"
	"life/internal/number"
)

// This file has the types of flags that take one word. Each checks its own
// range, so that a bad value is refused with what would be allowed.

// word pops the next argument, even one that starts with a minus sign. If there
// is none, the error says that what was expected.
func word(ctx *kong.DecodeContext, what string) (string, error) {
	text := ctx.Scan.Peek().String()
	if ctx.Scan.Peek().IsEOL() || strings.HasPrefix(text, "--") {
		return "", fmt.Errorf("expected %s", what)
	}
	ctx.Scan.Pop()
	return text, nil
}

// parseBetween reads a whole number from least to most. Its error calls the number what.
func parseBetween(text, what string, least, most int64) (int64, error) {
	n, ok := number.Parse(text)
	inRange := ok && n.IsInt64() && least <= n.Int64() && n.Int64() <= most
	if !inRange {
		return 0, fmt.Errorf("%s must be a whole number from %s to %s, not %q", what, spellLimit(least), spellLimit(most), text)
	}
	return n.Int64(), nil
}

// parseNumbers reads a value with commas, whose parts a shape such as "X,Y" names.
// Sizes and counts start at 1, and the rest span the coordinates.
func parseNumbers(text, shape string) ([]int64, error) {
	names := strings.Split(shape, ",")
	parts := strings.Split(text, ",")
	if len(parts) != len(names) {
		return nil, fmt.Errorf("expected %s, not %q", shape, text)
	}
	numbers := make([]int64, len(names))
	for i, name := range names {
		least := int64(-2 * cells.MaxCoordinate)
		if slices.Contains([]string{"COLS", "ROWS", "NX", "NY"}, name) {
			least = 1
		}
		var err error
		numbers[i], err = parseBetween(strings.TrimSpace(parts[i]), name, least, 2*cells.MaxCoordinate)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

const maxGenerations = 1e18

// spellLimit writes the large limits as powers, which are easier to read.
func spellLimit(n int64) string {
	switch n {
	case maxGenerations:
		return "10^18"
	case 2 * cells.MaxCoordinate:
		return "2^61"
	case -2 * cells.MaxCoordinate:
		return "-2^61"
	}
	return strconv.FormatInt(n, 10)
}

// popBetween pops the next argument, which must be a whole number from least to most.
func popBetween(ctx *kong.DecodeContext, what string, least, most int64) (int64, error) {
	text, err := word(ctx, fmt.Sprintf("%s, from %d to %s", what, least, spellLimit(most)))
	if err != nil {
		return 0, err
	}
	return parseBetween(text, what, least, most)
}

// A whole is a number within the bounds that its flag's min and max tags give.
// An ifNegative tag gives a hint for a number below 0.
type whole struct {
	value int64
	given bool
}

func (w *whole) Decode(ctx *kong.DecodeContext) (err error) {
	least, _ := ctx.Value.Tag.GetInt("min") // Without the tag this is 0, which is the default.
	most, err := ctx.Value.Tag.GetInt("max")
	if err != nil {
		most = maxGenerations
	}
	typed, isNumber := number.Parse(ctx.Scan.Peek().String())
	w.value, err = popBetween(ctx, "the value", least, most)
	w.given = true
	if err != nil && isNumber && typed.Sign() < 0 {
		return &format.Error{Problem: err.Error(), Hint: ctx.Value.Tag.Get("ifNegative")}
	}
	return err
}

// or returns the value, or fallback if the flag was not given.
func (w whole) or(fallback int64) int64 {
	if w.given {
		return w.value
	}
	return fallback
}

// A decimal is a number from 0 to what its flag's max tag gives.
type decimal struct {
	value float64
	given bool
}

func (d *decimal) Decode(ctx *kong.DecodeContext) error {
	most, _ := ctx.Value.Tag.GetFloat("max")
	what := "a number from 0 to " + ctx.Value.Tag.Get("max")
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	d.value, err = strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(d.value) || d.value < 0 || d.value > most {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	d.given = true
	return nil
}

// or returns the value, or fallback if the flag was not given.
func (d decimal) or(fallback float64) float64 {
	if d.given {
		return d.value
	}
	return fallback
}

// A rngSeed is any 64-bit number.
type rngSeed struct{ value *uint64 }

func (r *rngSeed) Decode(ctx *kong.DecodeContext) error {
	const what = "a whole number from 0 to 2^64-1"
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	n, ok := number.Parse(text)
	if !ok || !n.IsUint64() {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	r.value = new(n.Uint64())
	return nil
}

// A byteSize is a number with a unit, such as 512M or 2GiB.
type byteSize int64

func (b *byteSize) Decode(ctx *kong.DecodeContext) error {
	const what = "a size from 1M to 1024T, such as 512M or 2G"
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	amount, unit := cutUnit(text)
	n, err := strconv.ParseFloat(amount, 64)
	n *= unit
	if err != nil || math.IsNaN(n) || n < 1<<20 || n > 1<<50 {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	*b = byteSize(n)
	return nil
}

// cutUnit splits a size such as "2GiB" into its number and the bytes in its unit.
func cutUnit(size string) (amount string, unit float64) {
	size = strings.TrimSuffix(strings.ToUpper(size), "B")
	size = strings.TrimSuffix(size, "I")
	unit = 1
	for _, letter := range []string{"K", "M", "G", "T"} {
		unit *= 1024
		if amount, found := strings.CutSuffix(size, letter); found {
			return amount, unit
		}
	}
	return size, 1
}
