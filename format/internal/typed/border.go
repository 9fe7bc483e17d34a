package typed

import (
	"bytes"
	"iter"
	"strings"

	"life/format/internal/syntax"
)

// This file recognizes a drawing in a border of "#". Every line of one starts as
// a comment does:
//
//	#####
//	# * #
//	#***#
//	#####

// A Border follows the lines of a drawing, and knows whether they are inside a border.
// The zero value is outside.
type Border struct {
	top []byte // the line that opened it, or nil
}

// isEdge accepts the top or the bottom of a border: "#####" or "# # # # #".
func isEdge(line []byte) bool {
	return syntax.ConsistsOf(line, "# ") && bytes.Count(line, []byte("#")) >= 3
}

// TakeEdge reports whether a line opens or closes the border, and notes it.
func (b *Border) TakeEdge(line []byte) bool {
	switch {
	case b.top == nil && isEdge(line):
		b.top = bytes.Clone(line)
	case b.top != nil && bytes.Equal(line, b.top):
		b.top = nil
	default:
		return false
	}
	return true
}

// Inside returns what lies between the two sides, if a line is a row within the border.
func (b *Border) Inside(line []byte) (row []byte, ok bool) {
	if b.top == nil {
		return nil, false
	}
	edge := syntax.TrimStart(b.top)
	left, right := "#", "#"
	if edge[1] == ' ' {
		left, right = "# ", " #"
	}
	row, hasLeft := bytes.CutPrefix(syntax.TrimStart(line), []byte(left))
	row, hasRight := bytes.CutSuffix(row, []byte(right))
	isAsWide := len(bytes.Runes(line)) == len(b.top)
	return row, hasLeft && hasRight && isAsWide && !bytes.ContainsRune(row, '#')
}

// AreInBorder reports whether some lines are rows in a border, with nothing around it
// but comments and more such borders. It looks no further than the line end.
func (j Judge) AreInBorder(lines iter.Seq[[]byte], end string) bool {
	if j.Written || strings.Contains(j.Alive, "#") {
		return false
	}
	var (
		border  Border
		symbols []rune // those of the rows, once each
		rows    int
	)
	for line := range lines {
		if border.TakeEdge(line) {
			continue
		}
		if row, ok := border.Inside(line); ok {
			symbols = distinct(append(symbols, symbolsOf(row)...))
			rows++
			continue
		}
		text := syntax.TrimStart(line)
		if border.top == nil && string(text) == end {
			break
		}
		isRemark := len(text) == 0 || syntax.IsComment(text) && j.HasWords(text)
		if border.top != nil || !isRemark {
			return false
		}
	}
	if border.top != nil || rows == 0 || len(symbols) > 2 {
		return false
	}
	if j.Alive != "" {
		return true
	}
	// Around nothing but dead cells, the "#" are a hollow shape of live ones. Around
	// a single line, such as "# hi #", they are a comment in a box.
	return !allIn(symbols, ".-_") && rows > 1
}
