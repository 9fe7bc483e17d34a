package rle

import (
	"slices"
	"strconv"

	"life/engine/cells"
	"life/internal/scan"
)

const lineLength = 70

// An Encoder writes bodies, and keeps its buffer from one to the next. The zero
// value is ready to use.
type Encoder struct {
	text []byte // items that are not yet in lines
	used bool   // it has written a body before

	left int64       // the column at which rows start
	at   cells.Point // the first cell that no item covers yet

	// These serve appendWords, which leaves a run open at the end of each word.
	alive     uint64      // the state of that run, 0 or 1
	afterWord cells.Point // the cell after the last word
}

// Encode calls emit with each line of the body for set, until that returns false.
// A line has no line end, and is valid only during the call.
func (e *Encoder) Encode(set cells.Set, manyStates bool, emit func(line []byte) bool) {
	// Encoding by words first makes its tables, which takes longer than a small pattern.
	const small = 256
	byRuns := manyStates || !e.used && set.Count() < small

	corner := set.Bounds().Min
	*e = Encoder{text: e.text[:0], used: true, left: corner.X, at: corner, afterWord: corner}
	var finished bool
	if byRuns {
		finished = e.encodeRuns(set, manyStates, emit)
	} else {
		finished = e.encodeWords(set, emit)
	}
	e.text = append(e.text, '!')
	if finished && e.emitFullLines(emit) {
		emit(e.text)
	}
}

// encodeRuns is the plain way, which suits any number of states.
func (e *Encoder) encodeRuns(set cells.Set, manyStates bool, emit func([]byte) bool) bool {
	for run := range set.Runs(set.Bounds()) {
		dead, tag := "b", "o"
		if manyStates {
			dead, tag = ".", stateTag(run.State)
		}
		if run.Start.Y > e.at.Y {
			e.text = appendItem(e.text, run.Start.Y-e.at.Y, "$")
			e.at = cells.Point{X: e.left, Y: run.Start.Y}
		}
		e.text = appendItem(e.text, run.Start.X-e.at.X, dead)
		e.text = appendItem(e.text, run.Len, tag)
		e.at.X = run.Start.X + run.Len
		if !e.emitFullLines(emit) {
			return false
		}
	}
	return true
}

// encodeWords is the quick way, for two states.
func (e *Encoder) encodeWords(set cells.Set, emit func([]byte) bool) bool {
	for batch := range set.Words() {
		for words := range slices.Chunk(batch, wordsAtOnce) {
			e.appendWords(words)
		}
		if !e.emitFullLines(emit) {
			return false
		}
	}
	if e.alive == 1 {
		e.text = appendItem(e.text, e.afterWord.X-e.at.X, "o")
	}
	return true
}

// emitFullLines breaks lines between items, and reports whether to go on.
func (e *Encoder) emitFullLines(emit func([]byte) bool) bool {
	rest := e.text
	for len(rest) > lineLength {
		end := lineLength
		for !endsItem(rest[end-1]) {
			end--
		}
		if !emit(rest[:end]) {
			return false
		}
		rest = rest[end:]
	}
	if len(rest) < len(e.text) {
		e.text = append(e.text[:0], rest...)
	}
	return true
}

// endsItem reports whether c is a tag, rather than a digit or a prefix.
func endsItem(c byte) bool { return !scan.IsDigit(c) && c < 'p' }

func stateTag(state cells.State) string {
	const (
		letters  = "ABCDEFGHIJKLMNOPQRSTUVWX"
		prefixes = "pqrstuvwxy"
	)
	prefix := (state - 1) / statesPerPrefix
	letter := (state - 1) % statesPerPrefix
	if prefix == 0 {
		return letters[letter : letter+1]
	}
	return prefixes[prefix-1:prefix] + letters[letter:letter+1]
}

// appendItem appends a tag with its count, or nothing if the count is 0.
func appendItem(text []byte, count int64, tag string) []byte {
	if count > 1 {
		text = strconv.AppendInt(text, count, 10)
	}
	if count > 0 {
		text = append(text, tag...)
	}
	return text
}
