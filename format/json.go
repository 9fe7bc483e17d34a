package format

import (
	"bytes"
	"encoding/json"
	"strconv"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// A frame in JSON is an object with a list of "cells". A bare array of rows is read
// too, as a matrix. The reader is long enough to have the files json_*.go to itself.

// startsJSON accepts the start of an object, or of an array of rows or cells.
func startsJSON(line []byte) bool {
	if line[0] != '[' {
		return line[0] == '{'
	}
	s := scan.Scanner{Text: line}
	s.Need("[")
	// A string of one character, as in ["x","o"], is a cell in a row of a drawing.
	startsRows := s.Done() || s.Take("[") || s.Take("{") || s.Take(`"`) && bytes.IndexByte(line[s.At:], '"') > 1
	return startsRows && !syntax.IsViewerScript(line)
}

// isBracketedText takes any line for text but the start of an object, such as `{"cells":`.
func isBracketedText(line []byte) bool {
	s := scan.Scanner{Text: line}
	startsObject := s.Take("{") && (s.Done() || s.Take(`"`))
	return !startsObject
}

// jsonRemarks are the keys that a frame has only where they apply.
type jsonRemarks struct {
	Period   int64    `json:"period,omitempty"`
	RNG      *uint64  `json:"rng,omitempty"`
	Revision int64    `json:"rev,omitempty"`
	Name     string   `json:"name,omitempty"`
	Author   string   `json:"author,omitempty"`
	Comments []string `json:"comments,omitempty"`
	Table    string   `json:"table,omitempty"`
}

func writeJSON(w *Writer, f engine.Frame) error {
	remarks := jsonRemarks{
		Period:   f.Period,
		RNG:      f.RNG,
		Revision: f.Revision,
		Name:     Plain(f.Name),
		Author:   Plain(f.Author),
		Table:    w.tableToCarry(f),
	}
	for _, comment := range f.Comments {
		remarks.Comments = append(remarks.Comments, Plain(comment))
	}
	object, err := json.Marshal(remarks)
	if err != nil {
		return err
	}
	box := f.Cells.Bounds()
	w.printf(`{"generation":%d,"population":%s,"x":%d,"y":%d,"cols":%d,"rows":%d,"rule":%q,`,
		f.Generation, f.Cells.Population(), box.Min.X, box.Min.Y, box.Cols(), box.Rows(), f.Rule)
	if members := object[len("{") : len(object)-len("}")]; len(members) > 0 {
		w.printf("%s,", members)
	}
	w.print(`"cells":[`)
	writeJSONCells(w, f.Cells)
	w.print("]}\n")
	return nil
}

// writeJSONCells writes [x,y] for each live cell, and [x,y,state] for each other.
func writeJSONCells(w *Writer, set cells.Set) {
	var (
		previous cells.Run
		tail     []byte // what follows x, which the cells of one row and state share
	)
	opening := "["
	for run := range set.Runs(set.Bounds()) {
		if run.Start.Y != previous.Start.Y || run.State != previous.State {
			tail = strconv.AppendInt(append(tail[:0], ','), run.Start.Y, 10)
			if run.State > cells.Alive {
				tail = strconv.AppendInt(append(tail, ','), int64(run.State), 10)
			}
			tail = append(tail, ']')
		}
		for x := run.Start.X; x < run.Start.X+run.Len; x++ {
			w.printNumber(opening, x)
			w.out = append(w.out, tail...)
			opening = ",["
			if !w.more() {
				return
			}
		}
		previous = run
	}
}
