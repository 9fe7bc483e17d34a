package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"

	"life/engine/cells"
	"life/engine/scan"
)

// A runReader decodes the body of RLE.
//
// In a soup, what comes next is as random as the cells, so a branch on it would
// be mispredicted half the time. [runReader.short] therefore takes runs of up to
// nine cells by arithmetic on eight bytes at once, and leaves the rest to
// [runReader.other].
type runReader struct {
	*reader
	manyStates  bool
	dead, alive uint64      // the usual tags, in every byte
	start       cells.Point // of words
	words       []uint64    // the row's finished words since start
	word        uint64      // the next one
	filled      uint64      // and how many of its cells are known
	count       uint64      // the digits since the last tag
	prefix      int         // 24 states for each letter from "p" before the tag
	live        int64       // cells in long runs so far
}

// continuesRuns reports whether a line that starts with c cannot be a header.
func continuesRuns(c byte) bool {
	return strings.IndexByte("bo.A0123456789!", c) >= 0
}

func (r *reader) readRuns(headed bool) error {
	d := runReader{reader: r, dead: 'b' * eachByte, alive: 'o' * eachByte}
	d.manyStates = r.marked || r.Rule.States() > 2
	if d.manyStates {
		d.dead, d.alive = '.'*eachByte, 'A'*eachByte
	}
	first := r.number // with no header, this line is the frame's whatever it looks like
	for line, ok := r.piece(); ok; line, ok = r.piece() {
		if text := trimStart(line); (r.column == 0 || r.isFence(text)) && len(text) > 0 && !continuesRuns(text[0]) {
			if (headed || r.number > first) && r.atNewFrame() {
				break
			}
			line, _ = r.piece()
			if text := trimStart(line); text[0] == '#' || isViewerScript(text) {
				line = nil
			}
		}
		for at := 0; at < len(line); at++ {
			if d.prefix == 0 && d.count <= 9 {
				n := d.short(line[at:])
				r.unpacker.allowance = min(r.unpacker.allowance+int64(n), freeUnpackingOfRuns)
				at += n
				if at == len(line) {
					break
				}
			}
			if line[at] == '!' && d.prefix == 0 {
				d.moveTo(cells.Point{})
				r.skip(at + 1)
				r.afterRLE, r.oneLine = true, !headed && r.number == first
				return nil
			}
			if err := d.other(line, at); err != nil {
				return err
			}
		}
		r.next()
	}
	d.moveTo(cells.Point{})
	return r.missingEnd(r.writtenAs == RLE, "pattern", `: no "!" ends it`)
}

// Factors that repeat a value in each byte of a word, and select the top bits.
const eachByte, topBits = 0x0101010101010101, 0x8080808080808080

// pairs holds the cells of two runs in succession. Its index has the length of
// each in four bits, under a bit that is set if the run is alive.
var pairs = func() (pairs [1 << 10]uint16) {
	run := func(code int) uint16 { return uint16(code >> 4 & 1 * (1<<(code&15) - 1)) }
	for i := range pairs {
		pairs[i] = run(i) | run(i>>5)<<(i&15)
	}
	return pairs
}()

// short decodes the usual tags with counts of one digit, and returns how
// many bytes that took.
func (d *runReader) short(text []byte) int {
	at, word, filled, count := 0, d.word, d.filled, d.count
	for {
		var eight uint64
		if at+8 <= len(text) {
			eight = binary.LittleEndian.Uint64(text[at:])
		} else if len(text) >= 8 {
			eight = binary.LittleEndian.Uint64(text[len(text)-8:]) >> (8 * (at + 8 - len(text)))
		}
		// Each mask has the top bit of the bytes of one kind.
		alive := ^(eight ^ d.alive + 0x7f*eachByte) & topBits
		tags := ^(eight^d.dead+0x7f*eachByte)&topBits | alive
		digits := (eight + (0x80-'1')*eachByte) &^ (eight + (0x7f-'9')*eachByte) & topBits
		counts := eight&(digits>>7*15)<<8 | count
		counted := (counts + 0x7f*eachByte) & topBits
		n := bits.TrailingZeros64((^(tags|digits)|eight)&topBits|digits&counted) / 8
		if n < 8 {
			tags &= 1<<(8*n&63) - 1
			alive &= tags
		}

		// A tag's byte gets its run's length, and then every byte their running total.
		lengths := counts&(tags>>7*15) | tags&^counted>>7
		ends, codes := lengths*eachByte, lengths|alive>>3
		codes = codes&0x001f001f001f001f | codes>>3&0x03e003e003e003e0
		run := uint64(pairs[codes&1023]) | uint64(pairs[codes>>16&1023])<<(ends>>8&63) |
			uint64(pairs[codes>>32&1023])<<(ends>>24&63) | uint64(pairs[codes>>48&1023])<<(ends>>40&63)
		word |= run << (filled & 63)
		if end := filled + ends>>56; end >= 64 {
			d.words = append(d.words, word)
			word = run >> 1 >> (^filled & 63)
		}
		filled = (filled + ends>>56) & 63

		at += n
		if n < 8 {
			d.word, d.filled, d.count = word, filled, counts>>(8*n&63)&15
			return at
		}
		count = eight & (digits >> 7 * 15) >> 56
	}
}

// add appends a run that is shorter than a word.
func (d *runReader) add(n uint64, state cells.State) {
	run := uint64(state) * (1<<n - 1)
	d.word |= run << d.filled
	d.filled += n
	if d.filled >= 64 {
		d.filled -= 64
		d.words, d.word = append(d.words, d.word), run>>(n-d.filled)
	}
}

func (d *runReader) position() cells.Point {
	return cells.Point{X: d.start.X + int64(len(d.words))*64 + int64(d.filled), Y: d.start.Y}
}

// moveTo stores the cells decoded so far, and goes on from p.
func (d *runReader) moveTo(p cells.Point) {
	d.words = append(d.words, d.word)
	d.builder.AddWords(d.start, d.words)
	d.start, d.words, d.word, d.filled = cells.Point{X: p.X &^ 63, Y: p.Y}, d.words[:0], 0, uint64(p.X&63)
}

// other decodes one byte of any kind.
func (d *runReader) other(line []byte, at int) error {
	const statesPerPrefix = 24
	c, n, p := line[at], int64(max(d.count, 1)), d.position()
	var state int
	switch {
	case scan.IsBlank(c):
		return nil
	case 'A' <= c && c <= 'X':
		state, d.prefix = d.prefix+int(c-'A')+1, 0
	case d.prefix != 0:
		return d.errorAt(at, `expected a letter from "A" to "X" to complete a state, not %s`, scan.Describe(line[at:]))
	case scan.IsDigit(c):
		d.count = min(d.count, cells.MaxCoordinate)*10 + uint64(c-'0')
		if d.count == 0 || d.count > 2*cells.MaxCoordinate {
			return d.errorAt(at, "a count must be from 1 to 2^61, with no leading zero")
		}
		return nil
	case c == 'b' || c == '.':
	case c == 'o' || 'x' <= c && c <= 'z' && !d.manyStates: // people tell objects apart as x, y and z
		state = 1
	case c == '$':
		p, n = cells.Point{Y: p.Y + n}, 0
	case 'p' <= c && c <= 'y' && d.manyStates:
		d.prefix = int(c-'p'+1) * statesPerPrefix
		return nil
	case bytes.HasPrefix(line[at:], []byte(noBreakSpace)), bytes.HasSuffix(line[:at+1], []byte(noBreakSpace)):
		return nil
	default:
		return d.errorAt(at, "%s does not belong in RLE", scan.Describe(line[at:])).hint(`cells are "b" and "o", "$" ends a row and "!" the pattern`)
	}
	d.count = 0
	if state <= 1 && 0 < n && n < 64 {
		d.add(uint64(n), cells.State(state))
		return nil
	}
	end := p.Add(cells.Point{X: n})
	if max(end.X, end.Y) > 2*cells.MaxCoordinate {
		return d.errorAt(at, "%v", cells.ErrTooFar)
	}
	d.moveTo(end)
	cell, err := d.stateOf(state, at)
	var bytes int64
	if cell != cells.Dead {
		d.live, bytes = d.live+n, min(n, maxCells)/8*int64(cells.PlanesFor(d.Rule.States()))
	}
	if d.live > maxCells || !d.hasRoom(bytes) {
		return d.tooLarge(at)
	}
	if cell != cells.Dead {
		d.builder.AddRun(cells.Run{Start: p, Len: n, State: cell})
	}
	return err
}

// stateOf checks a state that was read at the given offset of the line.
func (r *reader) stateOf(state, at int) (cells.State, error) {
	const wall = 6
	switch {
	case r.marked && state == wall:
		return cells.Dead, r.errorAt(at, "state 6 is a wall that kills its neighbours, which is not supported")
	case r.marked:
		return cells.State(state & 1), nil
	case state >= r.Rule.States() && r.Rule.States() == 2:
		return cells.Dead, r.errorAt(at, "rule %s has no state %d", r.Rule, state).
			hint(`capital letters are the states of other rules; cells are "b" and "o"`)
	case state >= r.Rule.States():
		return cells.Dead, r.errorAt(at, "rule %s has no state %d", r.Rule, state)
	}
	return cells.State(state), nil
}
