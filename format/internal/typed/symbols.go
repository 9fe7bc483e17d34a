package typed

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// This file tells which symbols of a drawing are alive.

// An alphabet is a set of characters that are drawn together.
type alphabet struct{ alive, dead string }

// alphabets are tried in order: the first that has every symbol of a frame applies.
var alphabets = [...]alphabet{
	{"xX", "oO "}, {"O", ". "}, {"*", ". "}, {"x", ". "}, {"X", ". "}, {"o", ". "}, {"#", ". "},
	{"1", "0"}, {"1", "."}, {"0", "."},
	{"xX", "- "}, {"O", "- "}, {"o", "- "}, {"*", "- "}, {"#", "- "},
	{"xX", "_ "}, {"O", "_ "}, {"o", "_ "}, {"*", "_ "}, {"#", "_ "},
}

func alphabetWith(symbols []rune) (alphabet, bool) {
	for _, a := range alphabets {
		if allIn(symbols, a.alive+a.dead) {
			return a, true
		}
	}
	return alphabet{}, false
}

// DrawingHint goes with an error for a character that is not a cell.
const DrawingHint = `draw live cells as "x" and dead ones as "o", and start comments with "#"`

// AllDeadWarning is for a drawing of only "o", which its author may have meant as alive.
func AllDeadWarning(file string, line int) *fault.Error {
	return fault.AtLine(file, line, `the pattern is empty, because "o" is dead in an x/o grid`).WithHint(`draw live cells as "x"`)
}

// symbolsUsed returns the first few symbols of the drawing, other than those of
// decaying states, in the order that they appear.
func (g *guesser) symbolsUsed() (used []rune, err error) {
	const enough = 32 // more than any alphabet has
	var seen [utf8.RuneSelf]bool
	states := g.Rule.States()
	for _, l := range g.lines {
		for _, f := range g.split(g.textOf(l)) {
			c := f.symbol
			isASCII := 0 <= c && c < utf8.RuneSelf
			if isASCII && seen[c] || c == EmptyField || c == ' ' && g.spaced {
				continue
			}
			if c == BadField {
				return nil, g.errorIn(l, int(f.offset), "this field is not one cell").
					WithHint("give one symbol a cell, with the same separator between all of them")
			}
			if len(used) < enough && !syntax.IsDecay(c, states) && !slices.Contains(used, c) {
				used = append(used, c)
				if isASCII {
					seen[c] = true
				}
			}
		}
	}
	return used, nil
}

// chooseAlive returns the symbols of live cells.
func (g *guesser) chooseAlive(used []rune) (string, error) {
	drawn := strings.ReplaceAll(string(used), " ", "")
	if g.Alive != "" {
		if g.First && drawn != "" && !strings.ContainsAny(string(used), g.Alive) {
			g.warn(g.frameError("the pattern is empty, because it has none of %q", g.Alive))
		}
		return g.Alive, nil
	}
	// Marks among a spreadsheet's empty cells are alive, whatever they mean in a drawing.
	isSpreadsheet := g.separator != noSeparator && g.separator != blanks
	if isSpreadsheet && (drawn == "o" || drawn == "O") {
		return drawn, nil
	}

	// Taking the symbols one by one finds the first that does not fit with the others.
	chosen := alphabets[0]
	for i, c := range used {
		var ok bool
		chosen, ok = alphabetWith(used[:i+1])
		if !ok {
			return "", g.unclearSymbol(c, used[:i], drawn)
		}
	}

	switch {
	case (drawn == "-" || drawn == "_") && !g.AfterMark:
		return "", g.unclearSymbol(rune(drawn[0]), nil, drawn)
	case drawn == "O":
		if !g.AsCells {
			g.warn(g.frameError(`reading "O" as alive, as in a .cells file`).WithKind(fault.ErrMaybeCells))
		}
		return drawn, nil
	case drawn != "" && syntax.ConsistsOf([]byte(drawn), "oO") && !g.Headed && !g.AfterXO:
		g.warn(AllDeadWarning(g.File, g.FirstLine))
	}
	g.result.Dotted = strings.Contains(drawn, ".")
	return chosen.alive, nil
}

// unclearSymbol returns the error for a symbol that fits no alphabet with those before it.
func (g *guesser) unclearSymbol(c rune, before []rune, drawn string) error {
	l, at, found := g.find(c)
	switch {
	case !found:
		return g.frameError("%q is not a cell", c)
	case g.Headed && syntax.DecayState(c) != cells.Dead:
		return g.errorIn(l, at, "%q is state %d, which rule %s does not have", c, syntax.DecayState(c), g.Rule)
	case c == '\t':
		return g.errorIn(l, at, "a tab is not a cell").WithHint("put a tab between all cells, or between none")
	case c == utf8.RuneError:
		return g.errorIn(l, at, "unknown format: %s is not a cell", scan.Describe(g.textOf(l)[at:])).WithHint(DrawingHint)
	case g.isStray(c, drawn):
		return g.errorIn(l, at, "%q is not a cell", c).WithHint(DrawingHint)
	case utf8.RuneCountInString(drawn) <= 2 && !syntax.ConsistsOf([]byte(drawn), Alphabet):
		return g.errorIn(l, at, "it is unclear which cells are alive in a drawing made of %q", drawn).WithKind(fault.ErrUnknownSymbols)
	case g.isCellSymbol(c) || c == ' ':
		return g.errorIn(l, at, "%q does not belong in a drawing made of %q, so it is unclear which cells are alive", c, string(before)).
			WithHint(DrawingHint).WithKind(fault.ErrUnknownSymbols)
	}
	return g.errorIn(l, at, "%q is not a cell", c).WithHint(DrawingHint).WithKind(fault.ErrUnknownSymbols)
}

// find returns the line and offset of the first cell that has a symbol.
func (g *guesser) find(symbol rune) (l line, offset int, found bool) {
	for _, l := range g.lines {
		for _, f := range g.split(g.textOf(l)) {
			if f.symbol == symbol {
				return l, int(f.offset), true
			}
		}
	}
	return line{}, 0, false
}

// isStray reports whether c appears only once, among cells that we know.
func (g *guesser) isStray(c rune, drawn string) bool {
	return !g.isCellSymbol(c) && strings.ContainsAny(drawn, CellSymbols) && bytes.Count(g.text, []byte(string(c))) == 1
}
