package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/engine/scan"
)

// This file tells which symbols of a table are alive.

// An alphabet is a set of characters that are drawn together.
type alphabet struct{ alive, dead string }

// alphabets are tried in order: the first that has every symbol of a frame applies.
var alphabets = [...]alphabet{
	{"xX", "oO "}, {"O", ". "}, {"*", ". "}, {"x", ". "}, {"X", ". "}, {"o", ". "}, {"#", ". "},
	{"1", "0"}, {"1", "."}, {"0", "."},
	{"xX", "- "}, {"O", "- "}, {"o", "- "}, {"*", "- "}, {"#", "- "},
	{"xX", "_ "}, {"O", "_ "}, {"o", "_ "}, {"*", "_ "}, {"#", "_ "},
}

const drawingHint = `draw live cells as "x" and dead ones as "o", and start comments with "#"`

// symbolsUsed returns the first few symbols of the table, other than those of
// decaying states, in the order that they appear.
func (t *table) symbolsUsed() (used []rune, err error) {
	const enough = 32 // more than any alphabet has
	var seen [utf8.RuneSelf]bool
	for y, row := range t.drawing.rows {
		for _, f := range t.split(t.drawing.row(y)) {
			switch c := f.symbol; {
			case uint32(c) < utf8.RuneSelf && seen[c], c == emptyField, c == ' ' && t.spaced:
			case c == badField:
				return nil, t.rowError(row, int(f.at), "this field is not one cell").hint("give one symbol a cell, with the same separator between all of them")
			case len(used) < enough && !t.isDecay(c) && !slices.Contains(used, c):
				used = append(used, c)
				if c < utf8.RuneSelf {
					seen[c] = true
				}
			}
		}
	}
	return used, nil
}

func (r *reader) isDecay(c rune) bool {
	return decayState(c) != cells.Dead && int(decayState(c)) < r.Rule.States()
}

// chooseAlive returns the symbols of live cells.
func (t *table) chooseAlive(used []rune) (string, error) {
	drawn := strings.ReplaceAll(string(used), " ", "")
	if t.alive != "" {
		if drawn != "" && !strings.ContainsAny(string(used), t.alive) && t.frames == 0 {
			t.warn(t.frameError("the pattern is empty, because it has none of %q", t.alive))
		}
		return t.alive, nil
	}
	// Marks in a spreadsheet's empty cells are alive, whatever they mean in a drawing.
	if t.separator > ' ' || t.separator == '\t' {
		if drawn == "o" || drawn == "O" {
			return drawn, nil
		}
	}
	var chosen alphabet
	for n := range len(used) + 1 {
		i := slices.IndexFunc(alphabets[:], func(a alphabet) bool { return consistsOf([]byte(string(used[:n])), a.alive+a.dead) })
		if i < 0 {
			return "", t.unclearSymbol(used[n-1], used[:n-1], drawn)
		}
		chosen = alphabets[i]
	}
	switch {
	case (drawn == "-" || drawn == "_") && !t.afterEndMark:
		return "", t.unclearSymbol(rune(drawn[0]), nil, drawn)
	case drawn == "O":
		if t.Format != Cells {
			t.warn(t.frameError(`reading "O" as alive, as in a .cells file`).of(ErrMaybeCells))
		}
		return drawn, nil
	case drawn != "" && consistsOf([]byte(drawn), "oO") && t.keysSeen == 0:
		t.warnAllDead()
	case t.Format == XO && strings.Contains(drawn, "."):
		t.Format = Cells
	}
	return chosen.alive, nil
}

func (r *reader) warnAllDead() {
	r.warn(r.frameError(`the pattern is empty, because "o" is dead in an x/o grid`).hint(`draw live cells as "x"`))
}

// unclearSymbol returns the error for the first symbol that fits no alphabet with those before it.
func (t *table) unclearSymbol(c rune, before []rune, drawn string) error {
	for y, row := range t.drawing.rows {
		text := t.drawing.row(y)
		fields := t.split(text)
		i := slices.IndexFunc(fields, func(f field) bool { return f.symbol == c })
		if i < 0 {
			continue
		}
		at := int(fields[i].at)
		switch {
		case t.keysSeen != 0 && decayState(c) != cells.Dead:
			return t.rowError(row, at, "%q is state %d, which rule %s does not have", c, decayState(c), t.Rule)
		case c == '\t':
			return t.rowError(row, at, "a tab is not a cell").hint("put a tab between all cells, or between none")
		case c == utf8.RuneError:
			return t.rowError(row, at, "unknown format: %s is not a cell", scan.Describe(text[at:])).hint(drawingHint)
		case t.isStray(c, drawn):
			return t.rowError(row, at, "%q is not a cell", c).hint(drawingHint)
		case utf8.RuneCountInString(drawn) <= 2 && !consistsOf([]byte(drawn), drawingAlphabet):
			return t.rowError(row, at, "it is unclear which cells are alive in a drawing made of %q", drawn).of(ErrUnknownSymbols)
		case t.isCellSymbol(c) || c == ' ':
			return t.rowError(row, at, "%q does not belong in a drawing made of %q, so it is unclear which cells are alive", c, string(before)).
				hint(drawingHint).of(ErrUnknownSymbols)
		}
		return t.rowError(row, at, "%q is not a cell", c).hint(drawingHint).of(ErrUnknownSymbols)
	}
	return t.frameError("%q is not a cell", c)
}

// isStray reports whether c appears only once, among cells that we know.
func (t *table) isStray(c rune, drawn string) bool {
	return !t.isCellSymbol(c) && strings.ContainsAny(drawn, cellSymbols) && bytes.Count(t.drawing.text, []byte(string(c))) == 1
}
