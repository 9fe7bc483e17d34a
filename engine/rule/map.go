package rule

import (
	"encoding/base64"
	"errors"
	"math/bits"
	"strconv"
	"strings"
)

// MAP notation spells out a table in base64, with one bit for each arrangement of a cell
// and its neighbours. The first arrangement is the top bit of the first byte.

// mapRule reads what follows "MAP". The length of the text says which neighbourhood it is for.
func (p *parser) mapRule() Rule {
	const longestEnding = len("==/256") // padding, and then the number of states
	rest := strings.TrimSpace(string(p.Text[p.At:]))
	for _, shape := range []Shape{Square, Hexagon, Diamond} {
		cells := Neighbourhood{Shape: shape, Range: 1}.arrangement() | middleBit
		tableBytes := 1 << bits.OnesCount(cells) / 8
		length := base64.RawStdEncoding.EncodedLen(tableBytes)
		if len(rest) < length || len(rest) > length+longestEnding {
			continue
		}
		packed, err := base64.RawStdEncoding.DecodeString(rest[:length])
		if err != nil || len(packed) != tableBytes {
			offset, _ := errors.AsType[base64.CorruptInputError](err)
			p.At += int(offset)
			p.Expected("a base64 character")
			return Rule{}
		}
		p.At += length
		p.Take("==")
		var r Rule
		if p.Take("/") {
			r.decay = p.decay()
		}
		return r.withTable(unpackTable(packed, cells))
	}
	p.Fail(p.At, "MAP takes 86 base64 characters (22 for H, 6 for V), not %d", len(rest))
	return Rule{}
}

// unpackTable reads a bit for each arrangement of the given cells of the 3×3 square.
func unpackTable(packed []byte, cells uint) Table {
	return TableOf(func(arrangement uint) bool {
		i := extractBits(arrangement, cells)
		return packed[i/8]&(0x80>>(i%8)) != 0
	})
}

// extractBits returns the bits of n that mask selects, moved together at the low end.
func extractBits(n, mask uint) (extracted uint) {
	for i := 0; mask != 0; i++ {
		bit := n >> bits.TrailingZeros(mask) & 1
		extracted |= bit << i
		mask &= mask - 1
	}
	return extracted
}

func (r Rule) mapNotation() string {
	var packed [arrangements / 8]byte
	table := r.Table()
	for i := range uint(arrangements) {
		if table.Next(i) {
			packed[i/8] |= 0x80 >> (i % 8)
		}
	}
	text := "MAP" + base64.RawStdEncoding.EncodeToString(packed[:])
	if r.decay > 0 {
		text += "/" + strconv.Itoa(r.States())
	}
	return text
}
