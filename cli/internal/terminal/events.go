package terminal

import (
	"bytes"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A Key is a character that was typed, or one of the constants.
type Key rune

// The control characters that have a use.
const (
	CtrlC     Key = 0x03
	Tab       Key = '\t'
	Enter     Key = '\r' // or a line feed
	CtrlS     Key = 0x13
	CtrlU     Key = 0x15
	CtrlZ     Key = 0x1a
	Escape    Key = 0x1b
	Backspace Key = 0x7f // or Ctrl-H
)

// The keys that send an escape sequence, and what the mouse does.
const (
	Up Key = -1 - iota
	Down
	Right
	Left
	BackTab
	Other // such as Home or F1

	LeftPress
	LeftDrag
	RightPress // or a press of the middle button
	RightDrag
	Release
	Hover
	WheelUp
	WheelDown
)

// IsText reports whether the key is a character, and no control.
func (k Key) IsText() bool { return k > 0 && !unicode.IsControl(rune(k)) }

// IsMouse reports whether the key is something that the mouse did.
func (k Key) IsMouse() bool { return k <= LeftPress }

// An Event is a key, with what else the terminal said of it.
type Event struct {
	Key      Key
	Shifted  bool // for an arrow
	Col, Row int  // of the mouse, from 0
}

// decodeEvents turns what is read into events, until the reads end. A slow link
// may cut a sequence anywhere, so only a pause tells Escape from the start of one.
func decodeEvents(reads <-chan []byte, events chan<- Event) {
	const escapePause, longestGap = 50 * time.Millisecond, time.Second / 2
	defer close(events)
	var typed []byte
	for {
		var paused <-chan time.Time
		cutShort := Other // such as Alt-[
		if strings.Trim(string(typed), "\x1b") != "" {
			paused = time.After(longestGap)
		} else if len(typed) > 0 {
			paused, cutShort = time.After(escapePause), Escape
		}
		select {
		case more, open := <-reads:
			if !open {
				return
			}
			typed = append(typed, more...)
		case <-paused:
			typed = nil
			events <- Event{Key: cutShort}
		}
		for event, size := firstEvent(typed); size > 0; event, size = firstEvent(typed) {
			typed = typed[size:]
			events <- event
		}
	}
}

// firstEvent returns the size 0 if typed holds no whole event.
func firstEvent(typed []byte) (event Event, size int) {
	r, size := utf8.DecodeRune(typed)
	switch key := Key(r); {
	case !utf8.FullRune(typed), key == Escape && len(typed) == 1:
		return Event{}, 0
	case key == Escape && (typed[1] == '[' || typed[1] == 'O'):
		return firstSequence(typed)
	case key == Escape: // Alt, which changes no key
		event, size = firstEvent(typed[1:])
		return event, size + min(size, 1)
	case key == '\n':
		return Event{Key: Enter}, size
	case key == '\b':
		return Event{Key: Backspace}, size
	default:
		return Event{Key: key}, size
	}
}

// firstSequence reads two bytes of introduction, any parameters, and a final byte.
func firstSequence(typed []byte) (event Event, size int) {
	rest := bytes.TrimLeft(typed[2:], "0123456789:;<=>?[")
	if len(rest) == 0 {
		return Event{}, 0
	}
	size = len(typed) - len(rest) + 1
	parameters, final := string(typed[2:size-1]), rest[0]
	var buttons, col, row int
	_, notMouse := fmt.Sscanf(parameters, "<%d;%d;%d", &buttons, &col, &row)
	switch {
	case notMouse == nil:
		return mouseEvent(buttons, col, row, final == 'm'), size
	case string(typed[:size]) == "\x1b[M": // an older terminal sends the three numbers as characters
		if len(rest) < 4 {
			return Event{}, 0
		}
		return mouseEvent(int(rest[1]-' '), int(rest[2]-' '), int(rest[3]-' '), false), size + 3
	case parameters == "[": // a function key of Linux's console
	case 'A' <= final && final <= 'D':
		return Event{Key: Up - Key(final-'A'), Shifted: parameters == "1;2"}, size
	case 'a' <= final && final <= 'd': // as rxvt has it
		return Event{Key: Up - Key(final-'a'), Shifted: true}, size
	case final == 'Z':
		return Event{Key: BackTab}, size
	}
	return Event{Key: Other}, size
}

// mouseEvent reads xterm's report, which counts from 1.
func mouseEvent(buttons, col, row int, released bool) Event {
	const modifiers, moving, wheel = 0b11100, 32, 64
	key, known := map[int]Key{
		0: LeftPress, 1: RightPress, 2: RightPress, 3: Release,
		moving: LeftDrag, moving + 1: RightDrag, moving + 2: RightDrag, moving + 3: Hover,
		wheel: WheelUp, wheel + 1: WheelDown,
	}[buttons&^modifiers]
	if released {
		key = Release
	} else if !known {
		key = Hover
	}
	return Event{Key: key, Col: col - 1, Row: row - 1}
}
