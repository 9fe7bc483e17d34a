package format

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"life/engine/cells"
)

// "cells" is a list of [x, y] or [x, y, state]. If its first row cannot be one of
// those, it is a matrix, whose rows go to the reader of tables.

func (j *jsonReader) readCells() {
	first, isMatrix := true, j.bare || j.options.From == Matrix
	var row []byte
	j.list('[', ']', func() {
		if c := j.peek(); c == '{' {
			j.fail(j.errorAt(j.at, "JSON arrays of objects are not supported as input").hint(arrayHint))
		}
		cell, n := [3]int64{2: int64(cells.Alive)}, 0
		row = row[:0]
		if j.peek() == '"' && (first || isMatrix) {
			row, isMatrix = append(row, j.quoted()...), true
		} else {
			j.list('[', ']', func() {
				if first || isMatrix {
					symbol, isNumber := j.matrixSymbol()
					row, isMatrix = utf8.AppendRune(row, symbol), isMatrix || !isNumber || n == len(cell)
				} else {
					j.word()
				}
				if !isMatrix {
					j.readCoordinate(&cell, n)
				}
				n++
			})
		}
		isMatrix = isMatrix || first && n == 1
		if isMatrix {
			j.addMatrixRow(row)
		} else {
			j.addListedCell(cell, n)
		}
		first = false
	})
	if j.bare && first {
		j.fail(j.frameError("the array has no rows"))
	}
}

// readCoordinate takes the last token as the nth number of a cell.
func (j *jsonReader) readCoordinate(cell *[3]int64, n int) {
	value, err := strconv.ParseInt(string(j.integer()), 10, 64)
	if err != nil || n == len(cell) || value < -cells.MaxCoordinate || value >= cells.MaxCoordinate || n == 2 && uint64(value) > 255 {
		j.failCells()
		return
	}
	cell[n] = value
}

func (j *jsonReader) addListedCell(cell [3]int64, n int) {
	j.notBinary = j.notBinary || uint64(cell[0]|cell[1]|cell[2]) > 1
	j.triples += int64(n / 3)
	if n < 2 {
		j.failCells()
	} else if cell[2] > 0 {
		j.builder.Add(cells.Point{X: cell[0], Y: cell[1]}, cells.State(cell[2]))
		j.listed++
	}
}

func (j *jsonReader) failCells() {
	j.failToken(`"cells" must be a list of [x, y] or [x, y, state], in whole numbers within 2^60, or rows of 0 and 1`)
}

// warnOfPicture is for cells of only 0 and 1 that are not as anyone would list
// them: with needless states, or with one cell twice.
func (j *jsonReader) warnOfPicture() {
	if !j.notBinary && (j.triples > 0 || j.listed > j.Cells.Population().Int64()) {
		j.warn(j.frameError(`reading "cells" as a list of [x, y, state], though it looks like rows of 0 and 1`).of(ErrMaybeMatrix))
	}
}

// matrixSymbol reads one value of a row.
func (j *jsonReader) matrixSymbol() (symbol rune, isNumber bool) {
	if j.peek() == '"' {
		symbol = symbolOfField([]byte(j.quoted()))
	} else {
		word := j.word()
		if len(word) == 0 {
			j.expected("a value")
		}
		symbol, isNumber = symbolOfField(word), len(word) > 0 && word[0] <= '9'
	}
	switch symbol {
	case emptyField:
		return ' ', false
	case badField:
		return utf8.RuneError, isNumber
	}
	return symbol, isNumber
}

func (j *jsonReader) addMatrixRow(row []byte) {
	switch {
	case j.fault != nil:
	case j.bare && len(row) <= 3*utf8.UTFMax && j.alive == "" && bytes.ContainsAny(row, "23456789\ufffd"):
		j.fail(j.errorInToken(0, "an array must be rows of 0 and 1").hint(`give coordinates in an object: {"cells":[[0,0],[1,0]]}`))
	case bytes.ContainsRune(row, utf8.RuneError):
		j.failCells()
	default:
		j.fail(j.keepRow(row, rowLine))
	}
}

func (j *jsonReader) finishMatrix() error {
	t, format := table{reader: j.reader}, j.Format
	j.drawing.typed = true
	err := t.readCells()
	j.Cells, j.Format = j.builder.Set(), format
	return err
}
