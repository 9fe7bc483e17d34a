package check

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"life/engine"
	"life/engine/rule"
	"life/format"
)

// Symbols are the characters of a drawing. The zero value leaves them to its format.
type Symbols struct{ Dead, Alive rune }

func (s Symbols) given() bool { return s != Symbols{} }

// A Dialect is how a program reads a case and prints its answer.
type Dialect struct {
	To      format.Format // the format that the program reads
	From    format.Format // that of its answer, or "" to tell it from the text
	Symbols Symbols
}

// inName and outName name the files of a run. They end in the extension of their
// format, since some programs refuse any other.
func (d Dialect) inName() string  { return "case" + d.To.Extension() }
func (d Dialect) outName() string { return "answer" + cmp.Or(d.From, d.To).Extension() }

// write returns a case as the program reads it.
func (d Dialect) write(ctx context.Context, c testCase) ([]byte, error) {
	if !d.Symbols.given() || !isTextDrawing(d.To) {
		return writeCase(ctx, c, d.To)
	}
	matrix, err := writeCase(ctx, c, format.Matrix)
	separator := ""
	if d.To == format.Matrix {
		separator = " "
	}
	symbols := strings.NewReplacer("0", string(d.Symbols.Dead), "1", string(d.Symbols.Alive), " ", separator)
	return []byte(symbols.Replace(string(matrix))), err
}

// isTextDrawing reports whether a format is rows of symbols and nothing else.
func isTextDrawing(f format.Format) bool {
	return f.IsBareDrawing() && !f.Traits().Binary
}

func writeCase(ctx context.Context, c testCase, to format.Format) ([]byte, error) {
	frame := engine.Frame{Cells: c.start, Rule: c.rule}
	if c.onPlane() && to.IsBareDrawing() {
		// With a grid the margins are drawn too, so the drawing has the size of {rows} and {cols}.
		frame.Rule = c.rule.WithGrid(rule.Grid{Rows: c.rows, Cols: c.cols})
	}
	var text bytes.Buffer
	err := format.NewWriter(&text).Write(ctx, frame, to)
	return text.Bytes(), err
}
