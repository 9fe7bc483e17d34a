package format

import (
	"cmp"
	"strconv"
	"strings"

	"life/format/internal/fault"
	"life/format/internal/syntax"
)

// A jsonReader reads the keys of one frame.
type jsonReader struct {
	*draft
	tokens jsonTokens
	bare   bool // it is an array with no object around it

	// If "cells" is a matrix:
	rows       drawingReader
	hasSymbols bool // some value is not a number

	// If "cells" is a list:
	listed    int64 // how many cells that are not dead it has, repeats included
	hasStates bool  // some cell has a third number
	notBinary bool  // some number is other than 0 and 1
}

func readJSON(d *draft) error {
	r := jsonReader{draft: d, rows: newDrawingReader(d)}
	r.tokens = jsonTokens{frame: d, text: skipToJSON(d)}
	r.bare = r.tokens.peek() == '['
	r.tokens.looseCommas = r.bare
	if r.bare {
		d.Format = Matrix
		r.readCells()
	} else {
		d.Format = JSON
		r.readObject()
	}
	if err := r.tokens.finish(); err != nil {
		return err
	}

	if d.drawing.Len() > 0 {
		return r.finishMatrix()
	}
	d.Format = JSON
	return r.finishList()
}

// skipToJSON passes any comments, and returns the first line of the value.
func skipToJSON(d *draft) []byte {
	for line, ok := d.in.Piece(); ok; line, ok = d.in.Piece() {
		text := syntax.TrimStart(line)
		if len(text) > 0 && text[0] != '#' {
			return line
		}
		if syntax.IsHeader(text) {
			d.warn(d.in.ErrorAt(0, "skipping this header, since JSON has its keys in the object"))
		}
		d.in.Next()
	}
	return nil
}

func (r *jsonReader) readObject() {
	hasCells := false
	r.tokens.eachMember(func(key string) {
		key = strings.ToLower(key)
		hasCells = hasCells || key == "cells"
		r.readMember(key)
	})
	if !hasCells {
		r.tokens.fail(r.frameError(`the object has no "cells"`).WithHint(`a frame looks like {"rule":"B3/S23","cells":[[0,0],[1,0]]}`))
	}
}

func (r *jsonReader) readMember(key string) {
	t := &r.tokens
	if isNull := t.peek() == 'n'; isNull && key != "cells" {
		t.skipValue(0) // It is as good as absent.
		return
	}
	switch key {
	case "cells":
		r.readCells()
	case "rule":
		pointAt := func(offset int) *fault.Error { return t.errorInToken(len(`"`)+offset, "") }
		t.fail(r.setRule(cmp.Or(r.readString(key), "B3/S23"), pointAt))
	case "table":
		if text := r.readString(key); text != "" {
			r.stated.carried = tableText{text: []byte(text)}
			t.fail(r.rereadRule())
		}
	case "generation":
		r.Generation = int64(r.readCount(key, 63))
	case "period":
		r.Period = int64(r.readCount(key, 63))
	case "rev":
		r.Revision = int64(r.readCount(key, 63))
	case "rng":
		r.RNG = new(r.readCount(key, 64))
	case "name":
		r.Name = label([]byte(r.readString(key)))
	case "author":
		r.Author = label([]byte(r.readString(key)))
	case "comments":
		t.eachItem('[', ']', func() { t.fail(r.addComment([]byte(r.readString(key)))) })
	case "population", "x", "y", "cols", "rows": // These follow from the cells.
		t.skipValue(0)
	default:
		if t.err == nil && r.stillWarns() {
			r.warn(t.errorHere("unknown key %.40q", key))
		}
		t.skipValue(0)
	}
}

// readString reads the value of a key that takes a string.
func (r *jsonReader) readString(key string) string {
	if r.tokens.peek() != '"' {
		r.tokens.fail(r.tokens.errorHere("%q must be a string", key))
	}
	return r.tokens.quoted()
}

// readCount reads the value of a key that takes a number of so many bits.
func (r *jsonReader) readCount(key string, bits int) uint64 {
	r.tokens.word()
	n, err := strconv.ParseUint(string(r.tokens.integer()), 10, bits)
	if err != nil {
		r.tokens.failToken("%q must be a whole number that is not negative", key)
	}
	return n
}
