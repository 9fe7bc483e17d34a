package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// jsonRemarks are the keys that a frame has only where they apply.
type jsonRemarks struct {
	Period   int64    `json:"period,omitempty"`
	RNG      *uint64  `json:"rng,omitempty"`
	Revision int64    `json:"rev,omitempty"`
	Name     string   `json:"name,omitempty"`
	Author   string   `json:"author,omitempty"`
	Comments []string `json:"comments,omitempty"`
}

func writeJSON(w *Writer, f engine.Frame) error {
	remarks := jsonRemarks{f.Period, f.RNG, f.Revision, Plain(f.Name), Plain(f.Author), nil}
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
	if members := object[1 : len(object)-1]; len(members) > 0 {
		w.printf("%s,", members)
	}
	w.printf(`"cells":[`)
	opening := "["
	for p, state := range f.Cells.All() {
		w.pair(opening, p.X, ",", p.Y, "")
		if state > cells.Alive {
			w.printf(",%d", state)
		}
		w.out, opening = append(w.out, ']'), ",["
		if !w.more() {
			break
		}
	}
	w.printf("]}\n")
	return nil
}

// A jsonReader decodes one object, which may span lines as jq prints it.
type jsonReader struct {
	*reader
	text   []byte
	line   int // where text starts
	indent int
	states int64 // a count of the cells read, to notice one given two states
}

func readJSON(r *reader) error {
	j := jsonReader{reader: r}
	if err := j.collect(); err != nil {
		return err
	}
	if err := json.Unmarshal(j.text, &struct{}{}); err != nil {
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		} else {
			err = errors.New("a frame must be an object")
		}
		return j.faultAt(offset, "malformed JSON: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(j.text))
	_, _ = decoder.Token() // the opening brace of valid JSON
	hasCells := false
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var value json.RawMessage
		_ = decoder.Decode(&value)
		hasCells = hasCells || strings.EqualFold(key, "cells")
		if err := j.readMember(strings.ToLower(key), value, int(decoder.InputOffset())-len(value)); err != nil {
			return err
		}
	}
	if !hasCells {
		return j.faultAt(0, `the object has no "cells"`).hint(`a frame looks like {"rule":"B3/S23","cells":[[0,0],[1,0]]}`)
	}
	r.Cells = r.builder.Set()
	if r.Cells.Planes() > 1 && r.Cells.Population().Int64() != j.states {
		return j.faultAt(0, "a cell is listed twice, so its state is unclear")
	}
	return nil
}

// collect reads up to the brace that closes the object.
func (j *jsonReader) collect() error {
	depth, quoted, escaped := 0, false, false
	for piece, ok := j.piece(); ok; piece, ok = j.piece() {
		if text := trimStart(piece); j.text == nil && (len(text) == 0 || text[0] == '#') {
			if isHeader(text) {
				j.warn(j.errorAt(0, "skipping this header, since JSON has its keys in the object"))
			}
			j.next()
			continue
		} else if j.text == nil {
			j.line, j.indent = j.number, j.column
		}
		if int64(len(j.text))+int64(len(piece)) > maxJSON {
			return j.errorAt(0, "the object is past the limit of %d bytes", int64(maxJSON))
		}
		for i, c := range piece {
			switch {
			case escaped:
				escaped = false
			case c == '"' || quoted:
				quoted, escaped = quoted != (c == '"'), c == '\\'
			case c == '{':
				depth++
			case c == '}':
				depth--
				if depth <= 0 {
					j.text = append(j.text, piece[:i+1]...)
					j.skip(i + 1)
					if len(trimEnd(piece[i+1:])) == 0 {
						j.next()
					}
					return nil
				}
			}
		}
		j.text = append(j.text, piece...)
		if !j.partial {
			j.text = append(j.text, '\n')
		}
		j.next()
	}
	return nil
}

func (j *jsonReader) faultAt(offset int, format string, args ...any) *Error {
	offset = max(min(offset, len(trimEnd(bytes.TrimSuffix(j.text, []byte("\n"))))), 0)
	start := bytes.LastIndexByte(j.text[:offset], '\n') + 1
	line, _, _ := bytes.Cut(j.text[start:], []byte("\n"))
	e := &Error{File: j.file, Line: j.line + bytes.Count(j.text[:start], []byte("\n")), Problem: fmt.Sprintf(format, args...)}
	e = e.Quote(line, offset-start)
	if start == 0 {
		e.Column += j.indent
	}
	return e
}

func (j *jsonReader) readMember(key string, value []byte, at int) error {
	var (
		text   string
		texts  []string
		number int64
	)
	decode := func(into any, what string) error {
		if json.Unmarshal([]byte(Plain(string(value))), into) != nil || number < 0 {
			return j.faultAt(at, "%q must be %s", key, what)
		}
		return nil
	}
	const whole = "a whole number that is not negative"
	if digits, fraction, ok := bytes.Cut(value, []byte(".")); ok && scan.IsDigit(value[0]) && consistsOf(fraction, "0") {
		value = digits // as programs that compute in floats write whole numbers
	}
	var err error
	switch key {
	case "cells":
		return j.readCells(value, at)
	case "rule":
		err = decode(&text, "a string")
		if err == nil {
			if fault := j.setRule(cmp.Or(text, "B3/S23")); fault != nil {
				return j.faultAt(at+1+fault.Offset, "%s", fault.Problem).hint(fault.Hint)
			} else if j.marked {
				return j.faultAt(at, "rules with marks are not supported in JSON")
			}
		}
	case "generation":
		err = decode(&number, whole)
		j.Generation = number
	case "period":
		err = decode(&number, whole)
		j.Period = number
	case "rev":
		err = decode(&number, whole)
		j.Revision = number
	case "rng":
		err = decode(&j.RNG, whole)
	case "name":
		err = decode(&text, "a string")
		j.Name = label([]byte(text))
	case "author":
		err = decode(&text, "a string")
		j.Author = label([]byte(text))
	case "comments":
		err = decode(&texts, "a list of strings")
		for _, comment := range texts {
			err = cmp.Or(err, j.addComment([]byte(comment)))
		}
	case "population", "x", "y", "cols", "rows": // these follow from the cells
	default:
		if j.mentionsKey() {
			j.warn(j.faultAt(at, "unknown key %.40q", key))
		}
	}
	return err
}

// readCells reads valid JSON. A decoder would make a slice for every cell.
func (j *jsonReader) readCells(value []byte, base int) error {
	at := 0
	take := func(c byte) bool {
		for at < len(value) && value[at] <= ' ' {
			at++
		}
		if at == len(value) || value[at] != c {
			return false
		}
		at++
		return true
	}
	number := func(n *int64) bool {
		negative := take('-')
		start := at
		for *n = 0; at < len(value) && scan.IsDigit(value[at]); at++ {
			*n = min(*n, math.MaxInt64/16)*10 + int64(value[at]-'0')
		}
		if at > start && at < len(value) && value[at] == '.' {
			at = len(value) - len(bytes.TrimLeft(value[at+1:], "0"))
		}
		if negative {
			*n = -*n
		}
		return at > start && -cells.MaxCoordinate <= *n && *n < cells.MaxCoordinate
	}
	ok := take('[')
	for ok && !take(']') {
		var p cells.Point
		state := int64(cells.Alive)
		take(',')
		ok = take('[') && number(&p.X) && take(',') && number(&p.Y) && (!take(',') || number(&state)) && 0 <= state && state <= 255 && take(']')
		if ok && state > 0 {
			j.builder.Add(p, cells.State(state))
			j.states++
		}
	}
	if !ok {
		return j.faultAt(base+at, `"cells" must be a list of [x, y] or [x, y, state], in whole numbers within 2^60`)
	}
	return nil
}
