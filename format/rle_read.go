package format

import (
	"bytes"
	"strings"

	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// A runReader decodes the body of RLE. [runReader.short] takes the usual items,
// and leaves the rest to [runReader.other].
type runReader struct {
	*reader
	manyStates  bool
	kinds       *byteKinds
	dead, alive uint64      // the usual tags, in every byte
	at          cells.Point // the next cell
	count       uint64      // the digits since the last tag
	prefix      int         // 24 states for each letter from "p" before the tag
	live        int64       // cells in long runs so far
}

// continuesRuns reports whether a line that starts with c cannot be a header.
func continuesRuns(c byte) bool {
	return strings.IndexByte("bo.A0123456789!", c) >= 0
}

func (r *reader) readRuns(headed bool) error {
	d := runReader{reader: r, manyStates: r.Rule.States() > 2, kinds: twoStateKinds(), dead: 'b' * eachByte, alive: 'o' * eachByte}
	if d.manyStates {
		d.kinds, d.dead, d.alive = manyStateKinds(), '.'*eachByte, 'A'*eachByte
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
			if n := d.short(line[at:]); n > 0 {
				r.unpacker.allowance = min(r.unpacker.allowance+int64(n), freeUnpackingOfRuns)
				at += n - 1
				r.pending.spillTo(&r.builder)
				if !r.hasRoom(0) {
					return r.tooLarge(at)
				}
				continue
			}
			if line[at] == '!' && d.prefix == 0 {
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
	return r.missingEnd(r.writtenAs == RLE, "pattern", `: no "!" ends it`)
}

// other decodes one byte of any kind.
func (d *runReader) other(line []byte, at int) error {
	const statesPerPrefix = 24
	c, n, p := line[at], int64(max(d.count, 1)), d.at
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
	end := p.Add(cells.Point{X: n})
	if max(end.X, end.Y) > 2*cells.MaxCoordinate {
		return d.errorAt(at, "%v", cells.ErrTooFar)
	}
	d.at = end
	cell, err := d.stateOf(state, at)
	var bytes int64
	if cell != cells.Dead {
		d.pending.storeIn(&d.builder)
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
	case r.marked && state == wall && r.wall == nil:
		r.wall = r.errorAt(at, "state 6 is a wall that kills its neighbours, so the rule needs its table")
	case r.awaitsTable != nil && state >= rule.MaxStates:
		return cells.Dead, r.errorAt(at, "no rule has a state %d", state)
	case state >= r.Rule.States() && r.Rule.States() == 2:
		return cells.Dead, r.errorAt(at, "rule %s has no state %d", r.Rule, state).
			hint(`capital letters are the states of other rules; cells are "b" and "o"`)
	case state >= r.Rule.States():
		return cells.Dead, r.errorAt(at, "rule %s has no state %d", r.Rule, state)
	}
	return cells.State(state), nil
}
