package typed

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/syntax"
	"life/internal/plural"
)

// This file turns the lines into rows of cells, once it is known how to split them.

// liveSymbols are the symbols of live cells.
type liveSymbols struct {
	all   string
	ascii [utf8.RuneSelf]bool // for speed
}

func newLiveSymbols(symbols string) *liveSymbols {
	live := &liveSymbols{all: symbols}
	for _, c := range symbols {
		if c < utf8.RuneSelf {
			live.ascii[c] = true
		}
	}
	return live
}

func (live *liveSymbols) has(c rune) bool {
	if c < utf8.RuneSelf {
		return c >= 0 && live.ascii[c]
	}
	return strings.ContainsRune(live.all, c)
}

// readCells finds which symbols are alive, and adds the rows by that.
func (g *guesser) readCells() error {
	used, err := g.symbolsUsed()
	if err != nil {
		return err
	}
	alive, err := g.chooseAlive(used)
	if err != nil {
		return err
	}
	// Where every cell has a symbol, a line with none is not a row.
	explicit := g.everyCellHasSymbol(used, alive)
	if explicit {
		g.dropBlankLines()
	} else {
		g.warnOfDoubleSpacing()
	}

	live := newLiveSymbols(alive)
	narrowest := math.MaxInt
	var narrowestLine line
	for y, l := range g.lines {
		fields := g.split(g.textOf(l))
		if len(fields) > 0 && len(fields) < narrowest {
			narrowest = len(fields)
			narrowestLine = l
		}
		for explicit && len(fields) > 0 && fields[len(fields)-1].symbol == EmptyField {
			fields = fields[:len(fields)-1]
		}
		g.addRow(fields, int64(y), live)
	}

	widest := g.result.Size.X
	ragged := int64(narrowest) < widest
	if ragged && alive == "1" && slices.Contains(used, '0') {
		g.warn(g.errorIn(narrowestLine, 0, "this row has %s but another has %d, so its missing cells on the right are read as dead",
			plural.Count(narrowest, "cell"), widest))
	}
	g.result.Matrix = g.separator != noSeparator || g.spaced || alive == "1"
	if g.result.Matrix && !ragged && g.mayBeCoordinates() {
		g.warnOfPairs()
	}
	return g.checkSize(ragged || !g.drawsDeadCells())
}

// everyCellHasSymbol reports whether no dead cell is left blank.
func (g *guesser) everyCellHasSymbol(used []rune, alive string) bool {
	switch {
	case g.separator == blanks || g.spaced:
		return true
	case g.AsMatrix && g.drawsDeadCells():
		return true
	case alive == "1" && g.Alive == "" && g.separator == noSeparator:
		return true
	}
	isDead := func(c rune) bool { return !strings.ContainsRune(alive+" ", c) }
	return g.Unusual && slices.ContainsFunc(used, isDead)
}

func (g *guesser) addRow(fields []field, y int64, live *liveSymbols) {
	g.words = append(g.words[:0], make([]uint64, (len(fields)+63)/64)...)
	for x, f := range fields {
		if live.has(f.symbol) {
			g.words[x/64] |= 1 << (x % 64)
		}
	}
	g.builder.AddWords(cells.Point{Y: y}, g.words)

	if g.Rule.States() > 2 && g.Alive == "" {
		for x, f := range fields {
			if state := syntax.DecayState(f.symbol); state != cells.Dead {
				g.builder.Add(cells.Point{X: int64(x), Y: y}, state)
			}
		}
	}
	g.result.Size.X = max(g.result.Size.X, int64(len(fields)))
	g.result.Size.Y = y + 1
}

// dropBlankLines warns of a gap between rows, unless there is one after each.
func (g *guesser) dropBlankLines() {
	for len(g.lines) > 0 && g.hasNoSymbols(g.lines[0]) {
		g.lines = g.lines[1:]
	}
	for len(g.lines) > 0 && g.hasNoSymbols(g.lines[len(g.lines)-1]) {
		g.lines = g.lines[:len(g.lines)-1]
	}
	i := slices.IndexFunc(g.lines, g.hasNoSymbols)
	if i < 0 {
		return
	}
	if gap := g.lines[i]; !gap.blank() {
		g.warn(g.errorIn(gap, 0, "reading this line of empty fields as a row of dead cells"))
	} else if !g.isDoubleSpaced() {
		g.result.GapWarning = g.errorIn(gap, 0, "skipping this blank line, and reading the rows above and below it as one pattern").
			WithHint(`if they are two patterns, put a line "--" between them`)
	}
	g.lines = slices.DeleteFunc(g.lines, line.blank)
}

func (g *guesser) warnOfDoubleSpacing() {
	if len(g.lines) >= fewestDoubleSpaced && g.Detected && g.isDoubleSpaced() && g.drawsDeadCells() {
		g.result.GapWarning = g.errorIn(g.lines[1], 0, "reading the blank line after each row as a row of dead cells").
			WithKind(fault.ErrMaybeMatrix)
	}
}

func (g *guesser) warnOfPairs() {
	warning := g.frameError("reading these pairs as rows of two cells, not as coordinates")
	if g.parsed {
		g.warn(warning.WithHint(PairsInJSONHint))
	} else {
		g.warn(warning.WithKind(fault.ErrMaybeCoordinates))
	}
}

// PairsInJSONHint is for a bare array of JSON that may be a list of coordinates.
const PairsInJSONHint = `if each pair is x and y, put the array in an object: {"cells": [[0,0], [1,0]]}`

// mayBeCoordinates reports whether a matrix is also a list of different cells, as
// "0,1" above "1,1" is. There are only four such pairs.
func (g *guesser) mayBeCoordinates() bool {
	arePairs := g.result.Size.X == 2 && (g.separator != noSeparator || g.parsed)
	if !arePairs || len(g.lines) < 2 || len(g.lines) > 4 {
		return false
	}
	if !g.Detected || g.sizes != nil || !g.Has("01") {
		return false
	}
	different := map[string]bool{}
	for _, l := range g.lines {
		different[string(g.textOf(l))] = true
	}
	return len(different) == len(g.lines)
}
