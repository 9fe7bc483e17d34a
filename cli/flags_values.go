package cli

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine/cells"
	"life/format"
)

// This file has the types of flags that take one word. Each checks its own
// range, so that a bad value is refused with what would be allowed.

// word pops the next argument, even one that starts with a minus sign.
func word(ctx *kong.DecodeContext, what string) (string, error) {
	text := ctx.Scan.Peek().String()
	if ctx.Scan.Peek().IsEOL() || strings.HasPrefix(text, "--") {
		return "", fmt.Errorf("expected %s", what)
	}
	ctx.Scan.Pop()
	return text, nil
}

// parseWhole reads decimal digits, with underscores, a power of ten or a power.
func parseWhole(text string) (*big.Int, bool) {
	const highestPower = 64
	text = strings.ReplaceAll(strings.ToLower(text), "_", "")
	base, exponent, isPower := strings.Cut(text, "^")
	if !isPower {
		base, exponent, _ = strings.Cut(text, "e")
	}
	power, err := strconv.ParseUint(exponent, 10, 8)
	if base != text && (err != nil || power > highestPower) || strings.Trim(base, "-.0123456789") != "" || strings.Contains(base, "/") {
		return nil, false
	}
	if isPower {
		n, ok := new(big.Int).SetString(base, 10)
		if !ok {
			return nil, false
		}
		sign := big.NewInt(int64(cmp.Or(n.Sign(), 1))) // as in arithmetic, -2^40 is negative
		return n.Mul(sign, n.Exp(n.Abs(n), new(big.Int).SetUint64(power), nil)), true
	}
	if n, ok := new(big.Int).SetString(text, 10); ok || base == text {
		return n, ok
	}
	n, ok := new(big.Rat).SetString(text)
	if !ok || !n.IsInt() {
		return nil, false
	}
	return n.Num(), true
}

func parseBetween(text, what string, least, most int64) (int64, error) {
	n, ok := parseWhole(text)
	if !ok || !n.IsInt64() || n.Int64() < least || n.Int64() > most {
		return 0, fmt.Errorf("%s must be a whole number from %s to %s, not %q", what, spell(least), spell(most), text)
	}
	return n.Int64(), nil
}

// parseNumbers reads a value with commas, whose parts a shape such as "X,Y" names.
// Sizes and counts start at 1, and the rest span the coordinates.
func parseNumbers(text, shape string) ([]int64, error) {
	names, parts := strings.Split(shape, ","), strings.Split(text, ",")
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

func spell(n int64) string {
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

func popBetween(ctx *kong.DecodeContext, what string, least, most int64) (int64, error) {
	text, err := word(ctx, fmt.Sprintf("%s, from %d to %s", what, least, spell(most)))
	if err != nil {
		return 0, err
	}
	return parseBetween(text, what, least, most)
}

// A whole is a number within the bounds that its flag's min and max tags give.
type whole struct {
	value int64
	given bool
}

func (w *whole) Decode(ctx *kong.DecodeContext) (err error) {
	least, _ := ctx.Value.Tag.GetInt("min")
	most, err := ctx.Value.Tag.GetInt("max")
	if err != nil {
		most = maxGenerations
	}
	w.value, err = popBetween(ctx, "the value", least, most)
	w.given = true
	return err
}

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

func (r *decimal) Decode(ctx *kong.DecodeContext) error {
	most, _ := ctx.Value.Tag.GetFloat("max")
	what := "a number from 0 to " + ctx.Value.Tag.Get("max")
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	r.value, err = strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(r.value) || r.value < 0 || r.value > most {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	r.given = true
	return nil
}

func (r decimal) or(fallback float64) float64 {
	if r.given {
		return r.value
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
	n, ok := parseWhole(text)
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
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
	unit := 1.0
	if i := strings.IndexAny(number, "KMGT"); i >= 0 && i == len(number)-1 {
		unit, number = math.Pow(1024, float64(1+strings.IndexByte("KMGT", number[i]))), number[:i]
	}
	n, err := strconv.ParseFloat(number, 64)
	n *= unit
	if err != nil || math.IsNaN(n) || n < 1<<20 || n > 1<<50 {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	*b = byteSize(n)
	return nil
}

// A choice is one of the words that a list gives, or empty if none was given.
type choice[List interface{ words() []string }] string

func (choice[List]) choices() []string {
	var list List
	return list.words()
}

func (c *choice[List]) Decode(ctx *kong.DecodeContext) error {
	what := "one of " + strings.Join(c.choices(), ", ")
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	*c = choice[List](strings.ToLower(text))
	if !slices.Contains(c.choices(), string(*c)) {
		return &format.Error{Problem: fmt.Sprintf("expected %s, not %q", what, text), Hint: formatHint(ctx.Value.Name, string(*c), c.choices())}
	}
	return nil
}

type (
	inputFormats  struct{}
	outputFormats struct{}
	pictureKinds  struct{}
	watchOutputs  struct{}
	engines       struct{}
	styles        struct{}
	themes        struct{}
	colourModes   struct{}
	shells        struct{}
)

func formatNames(keep func(format.Format) bool) (names []string) {
	for _, f := range format.All() {
		if keep(f) {
			names = append(names, string(f))
		}
	}
	return names
}

func (inputFormats) words() []string {
	return append(formatNames(format.Format.Readable), string(format.PNG), string(format.MCell))
}
func (outputFormats) words() []string { return formatNames(func(format.Format) bool { return true }) }
func (pictureKinds) words() []string  { return []string{"text", "png", "gif", "svg", "ppm"} }
func (watchOutputs) words() []string {
	return append(outputFormats{}.words(), pictureKinds{}.words()[1:]...)
}
func (engines) words() []string     { return []string{"auto", "dense", "tiles", "hashlife"} }
func (styles) words() []string      { return []string{"auto", "blocks", "half", "braille"} }
func (themes) words() []string      { return []string{"light", "dark"} }
func (colourModes) words() []string { return []string{"auto", "always", "never"} }
func (shells) words() []string      { return []string{"bash", "zsh", "fish"} }

// explicit returns the choice, or "" for "auto".
func (c choice[List]) explicit() string {
	if c == "auto" {
		return ""
	}
	return string(c)
}
