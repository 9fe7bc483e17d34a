package format

import (
	"cmp"
	"strconv"
	"strings"
)

// A jsonReader decodes one value as its text arrives, which may span lines as jq
// prints it. Package json would hold all the text, and make a slice for every cell.
//
// Like a [scan.Scanner] it keeps the first fault, after which the text seems to end.
type jsonReader struct {
	*reader
	text      []byte // the current piece of a line
	at        int
	size      int64 // of the pieces before it
	fault     error
	token     []byte // the last string, number or word
	bare      bool   // it is a matrix with no object, as Python and NumPy print one too
	notBinary bool   // a cell has a number other than 0 and 1
	triples   int64
	listed    int64 // a count of the cells read, to notice one given two states
}

func readJSON(r *reader) error {
	j := jsonReader{reader: r}
	for line, ok := r.piece(); ok; line, ok = r.piece() {
		if text := trimStart(line); len(text) > 0 && text[0] != '#' {
			j.text = line
			break
		} else if isHeader(text) {
			r.warn(r.errorAt(0, "skipping this header, since JSON has its keys in the object"))
		}
		r.next()
	}
	r.drawing.reset()
	j.bare = j.peek() == '['
	if j.bare {
		r.Format = Matrix
		j.readCells()
	} else {
		r.Format = JSON
		j.readObject()
	}
	if j.fault != nil {
		return j.fault
	}
	r.skip(j.at)
	if len(trimEnd(j.text[j.at:])) == 0 {
		r.next()
	}
	if len(r.drawing.rows) > 0 {
		return j.finishMatrix()
	}
	r.Cells = r.builder.Set()
	j.warnOfPicture()
	if r.Cells.Planes() > 1 && r.Cells.Population().Int64() != j.listed {
		return r.frameError("a cell is listed twice, so its state is unclear")
	}
	return nil
}

func (j *jsonReader) readObject() {
	hasCells := false
	j.members(func(key string) {
		key = strings.ToLower(key)
		hasCells = hasCells || key == "cells"
		j.readMember(key)
	})
	if !hasCells {
		j.fail(j.frameError(`the object has no "cells"`).hint(`a frame looks like {"rule":"B3/S23","cells":[[0,0],[1,0]]}`))
	}
}

func (j *jsonReader) readMember(key string) {
	if j.peek() == 'n' && key != "cells" {
		j.skipValue(0) // null, which is as good as absent
		return
	}
	switch key {
	case "cells":
		j.readCells()
	case "rule":
		text := j.textOf(key)
		j.fail(j.setRule(cmp.Or(text, "B3/S23"), func(offset int) *Error { return j.errorInToken(1+offset, "") }))
	case "table":
		if text := j.textOf(key); text != "" {
			j.carried = tableText{text: []byte(text)}
			j.fail(j.awaitCarried())
		}
	case "generation":
		j.Generation = int64(j.countOf(key, 63))
	case "period":
		j.Period = int64(j.countOf(key, 63))
	case "rev":
		j.Revision = int64(j.countOf(key, 63))
	case "rng":
		j.RNG = new(j.countOf(key, 64))
	case "name":
		j.Name = label([]byte(j.textOf(key)))
	case "author":
		j.Author = label([]byte(j.textOf(key)))
	case "comments":
		j.list('[', ']', func() { j.fail(j.addComment([]byte(j.textOf(key)))) })
	case "population", "x", "y", "cols", "rows": // these follow from the cells
		j.skipValue(0)
	default:
		if j.fault == nil && j.stillWarns() {
			j.warn(j.errorAt(j.at, "unknown key %.40q", key))
		}
		j.skipValue(0)
	}
}

// textOf reads the value of a key that takes a string.
func (j *jsonReader) textOf(key string) string {
	if j.peek() != '"' {
		j.fail(j.errorAt(j.at, "%q must be a string", key))
	}
	return j.quoted()
}

// countOf reads the value of a key that takes a number of so many bits.
func (j *jsonReader) countOf(key string, bits int) uint64 {
	j.word()
	n, err := strconv.ParseUint(string(j.integer()), 10, bits)
	if err != nil {
		j.failToken("%q must be a whole number that is not negative", key)
	}
	return n
}
