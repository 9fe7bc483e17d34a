package format

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/typed"
)

// "cells" is a list of [x, y] or [x, y, state]. It may also be a list of objects such as
// {"x": 1, "y": 0}. If its first item is none of those, it is a matrix, whose rows are
// read as those of a drawing are.

// A jsonItem is one item of "cells". The first is read both as a cell and as a row.
type jsonItem struct {
	length  int      // how many values it has
	numbers [3]int64 // x, y and state
	symbols []byte   // a character for each value
}

// A cellsKind is what "cells" has turned out to be.
type cellsKind uint8

const (
	undecidedCells cellsKind = iota
	listOfCells
	matrixOfCells
)

func (r *jsonReader) readCells() {
	kind := undecidedCells
	if r.options.From == Matrix {
		kind = matrixOfCells
	}
	var item jsonItem
	isEmpty := true
	r.tokens.eachItem('[', ']', func() {
		// With no object around them, pairs of numbers could as well be rows.
		if isEmpty && r.bare && r.tokens.peek() != '{' {
			kind = matrixOfCells
		}
		isEmpty = false
		kind = r.readItem(&item, kind)
		if kind == matrixOfCells {
			r.addMatrixRow(&item)
		} else {
			r.addListedCell(&item)
		}
	})
	if r.bare && isEmpty {
		r.tokens.fail(r.frameError("the array has no rows"))
	}
}

// readItem reads the next item, and returns the kind of "cells", which that decides.
func (r *jsonReader) readItem(item *jsonItem, kind cellsKind) cellsKind {
	t := &r.tokens
	*item = jsonItem{numbers: [3]int64{0, 0, int64(cells.Alive)}, symbols: item.symbols[:0]}
	if t.peek() == '{' && kind != matrixOfCells {
		r.readCellObject(item)
		return listOfCells
	}
	if t.peek() == '"' && kind != listOfCells {
		item.symbols = append(item.symbols, t.quoted()...)
		r.hasSymbols = true
		return matrixOfCells
	}

	t.eachItem('[', ']', func() {
		if kind == listOfCells {
			t.word()
		} else {
			symbol, isNumber := r.readSymbol()
			item.symbols = utf8.AppendRune(item.symbols, symbol)
			r.hasSymbols = r.hasSymbols || !isNumber
			if !isNumber || item.length == len(item.numbers) {
				kind = matrixOfCells
			}
		}
		if kind != matrixOfCells {
			r.takeNumber(item)
		}
		item.length++
	})

	switch {
	case kind != undecidedCells:
		return kind
	case item.length == 1:
		return matrixOfCells
	}
	return listOfCells
}

// readCellObject reads a cell such as {"x": 1, "y": 0}. Any other key is refused, since
// one such as "alive" could say that the cell is dead.
func (r *jsonReader) readCellObject(item *jsonItem) {
	t := &r.tokens
	var (
		given   [2]int       // how often x and y were
		problem *fault.Error // the first, which a later key may explain better
	)
	const notACell = `an object in this array must be one cell, with only the keys "x" and "y"`
	t.eachMember(func(key string) {
		axis := slices.Index([]string{"x", "y"}, strings.ToLower(key))
		if axis < 0 {
			if problem == nil {
				problem = t.errorInToken(-len(":"), notACell)
			}
			if r.bare && strings.EqualFold(key, "cells") {
				problem.Problem = "this is an array of frames, and frames must follow one another with no array around them"
				problem.Hint = "jq -c '.[]' prints them that way"
			}
			t.skipValue(0)
			return
		}
		given[axis]++
		item.length = axis
		t.word()
		r.takeNumber(item)
	})
	if given != [2]int{1, 1} && problem == nil {
		problem = t.errorHere(notACell)
	}
	if problem != nil {
		t.fail(problem)
	}
	item.length = len(given)
	r.notBinary = true // Objects cannot be the rows of a matrix.
}

// takeNumber takes the last token as the next number of a cell.
func (r *jsonReader) takeNumber(item *jsonItem) {
	least, most := int64(-cells.MaxCoordinate), int64(cells.MaxCoordinate-1)
	if isState := item.length == 2; isState {
		least, most = 0, 255
	}
	value, err := strconv.ParseInt(string(r.tokens.integer()), 10, 64)
	if err != nil || item.length >= len(item.numbers) || value < least || value > most {
		r.failCells()
		return
	}
	item.numbers[item.length] = value
}

func (r *jsonReader) addListedCell(item *jsonItem) {
	if item.length < 2 {
		r.failCells()
		return
	}
	x, y := item.numbers[0], item.numbers[1]
	state := item.numbers[2]
	r.notBinary = r.notBinary || uint64(x|y|state) > 1
	r.hasStates = r.hasStates || item.length > 2
	if state > 0 {
		r.collected.Add(cells.Point{X: x, Y: y}, cells.State(state))
		r.listed++
	}
}

func (r *jsonReader) failCells() {
	r.tokens.failToken(`"cells" must be a list of [x, y] or [x, y, state], in whole numbers within 2^60, or rows of 0 and 1`)
}

func (r *jsonReader) finishList() error {
	r.Cells = r.collected.Set()
	hasRepeats := r.listed > r.Cells.Count()
	// Nobody would list cells of only 0 and 1 with needless states, or one of them twice.
	if !r.notBinary && (r.hasStates || hasRepeats) {
		r.warn(r.frameError(`reading "cells" as a list of [x, y, state], though it looks like rows of 0 and 1`).WithKind(ErrMaybeMatrix))
	}
	if hasRepeats && r.Cells.Planes() > 1 {
		return r.frameError("a cell is listed twice, so its state is unclear")
	}
	return nil
}

// readSymbol reads one value of a row. One that is not a cell gives [utf8.RuneError].
func (r *jsonReader) readSymbol() (symbol rune, isNumber bool) {
	if r.tokens.peek() == '"' {
		symbol = typed.SymbolOfField([]byte(r.tokens.quoted()))
	} else {
		word := r.tokens.word()
		if len(word) == 0 {
			r.tokens.expected("a value")
		}
		symbol = typed.SymbolOfField(word)
		isNumber = len(word) > 0 && word[0] <= '9' // A sign and a point come before the digits in ASCII.
	}
	switch symbol {
	case typed.EmptyField:
		return ' ', false
	case typed.BadField:
		return utf8.RuneError, isNumber
	}
	return symbol, isNumber
}

func (r *jsonReader) addMatrixRow(item *jsonItem) {
	t := &r.tokens
	row := item.symbols
	switch {
	case t.err != nil:
	case r.bare && r.options.Alive == "" && looksLikeCoordinates(row):
		problem := t.errorInToken(0, "an array with no object around it must be rows of 0 and 1")
		if item.length == 2 && !r.hasSymbols {
			problem.Hint = typed.PairsInJSONHint
		}
		t.fail(problem)
	case bytes.ContainsRune(row, utf8.RuneError):
		r.failCells()
	default:
		t.fail(r.rows.keep(row, typed.Row))
	}
}

// looksLikeCoordinates reports whether a row is short, and has a number other than 0 and 1.
func looksLikeCoordinates(row []byte) bool {
	return len(row) <= 3*utf8.UTFMax && bytes.ContainsAny(row, "23456789"+string(utf8.RuneError))
}

func (r *jsonReader) finishMatrix() error {
	hints := r.rows.hints()
	// Only a bare array of numbers leaves any doubt that it is a matrix.
	hints.Detected = hints.Detected && r.bare && !r.hasSymbols
	result, err := typed.GuessSymbols(&r.drawing, hints, &r.collected.Builder)
	r.rows.accept(result)
	r.Cells = r.collected.Set()
	return err
}
