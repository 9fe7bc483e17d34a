package typed

import (
	"bytes"
	"fmt"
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

// AllDeadWarning is for a drawing of only "o", which its author may have meant as alive.
func AllDeadWarning(file string, line int) *fault.Error {
	return fault.AtLine(file, line, `the pattern is empty, because "o" stands for a dead cell`).WithHint(`draw live cells as "x"`)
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
			isRepeat := isASCII && seen[c]
			isGap := c == EmptyField || c == ' ' && g.spaced
			if isRepeat || isGap {
				continue
			}
			if c == BadField {
				return nil, g.errorIn(l, int(f.offset), "this field is not one cell").
					WithHint("write each cell as one symbol, and put the same separator between all cells")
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
	drawn := withoutBlank(used)
	if g.Alive != "" {
		hasNoRowsOrHeader := len(g.lines) == 0 && !g.Headed
		mayBeEmptyByMistake := g.First && (drawn != "" || hasNoRowsOrHeader)
		if mayBeEmptyByMistake && !strings.ContainsAny(string(used), g.Alive) {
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
			return "", g.unclearSymbol(c, used[:i], used)
		}
	}

	switch {
	case (drawn == "-" || drawn == "_") && !g.AfterMark:
		return "", g.unclearSymbol(rune(drawn[0]), nil, used)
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
func (g *guesser) unclearSymbol(c rune, before, used []rune) error {
	drawn := withoutBlank(used)
	l, at, found := g.find(c)
	var problem *fault.Error
	switch {
	case !found:
		return g.frameError("%q is not a cell", c)
	case g.Headed && syntax.DecayState(c) != cells.Dead:
		return g.errorIn(l, at, "%q is state %d, which rule %s does not have", c, syntax.DecayState(c), g.Rule)
	case c == '\t':
		return g.errorIn(l, at, "a tab is not a cell").WithHint("put a tab between all cells, or between none")
	case c == utf8.RuneError:
		return g.errorIn(l, at, "unknown format: %s is not a cell", scan.Describe(g.textOf(l)[at:]))
	case g.isStray(c, drawn):
		return g.errorIn(l, at, "%q is not a cell", c).WithHint(alphabetHint(used, c))
	case utf8.RuneCountInString(drawn) <= 2 && !syntax.ConsistsOf([]byte(drawn), Alphabet):
		problem = g.errorIn(l, at, "it is unclear which cells are alive in a drawing made of %q", drawn)
	case g.isCellSymbol(c) || c == ' ':
		problem = g.errorIn(l, at, "%q does not belong in a drawing made of %q, so it is unclear which cells are alive", c, string(before))
	default:
		problem = g.errorIn(l, at, "%q is not a cell", c)
	}
	if namingAliveWouldDo(used) {
		return problem.WithKind(fault.ErrUnknownSymbols)
	}
	return problem
}

func withoutBlank(symbols []rune) string { return strings.ReplaceAll(string(symbols), " ", "") }

// namingAliveWouldDo reports whether lines with these symbols are rows of cells, so that
// all they lack is to know which are alive. A list of commands such as "a 0 1" is not.
func namingAliveWouldDo(used []rune) bool {
	// A row that starts with one of these would be taken for a comment or a quotation.
	if strings.ContainsAny(string(used), "!>") {
		return false
	}
	return len(used) <= 2 || allIn(used, strings.ReplaceAll(CellSymbols, "#", ""))
}

// alphabetHint says what should stand in place of an odd symbol. It returns "" if the
// other symbols are not a pair that we know.
func alphabetHint(used []rune, odd rune) string {
	others := slices.DeleteFunc(slices.Clone(used), func(c rune) bool { return c == odd })
	known, ok := alphabetWith(others)
	// One symbol alone settles nothing, unless it is of the x/o grid.
	isSettled := len(withoutBlank(others)) >= 2 || strings.ContainsAny(string(others), "xo")
	if !ok || !isSettled {
		return ""
	}
	// An alphabet may have several symbols for a state, and the drawing shows which it uses.
	inUse := func(symbols string) string {
		i := max(strings.IndexAny(symbols, withoutBlank(others)), 0)
		return symbols[i : i+1]
	}
	return fmt.Sprintf("in this drawing, %q is a live cell and %q is a dead one", inUse(known.alive), inUse(known.dead))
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
