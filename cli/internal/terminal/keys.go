package terminal

import (
	"bytes"
	"time"
	"unicode/utf8"
)

// A Key is a character that was typed, or one of the constants below.
type Key rune

// The control characters that have a use.
const (
	Enter  Key = '\r' // A line feed is reported as Enter too.
	Escape Key = 0x1b
)

// The keys that send an escape sequence. They are negative, so that they differ from every character.
const (
	Up Key = -1 - iota
	Down
	Right
	Left
	Other // any other sequence, such as Home or F1
)

const (
	// escapePause is the silence after which a lone escape byte is the Escape key.
	escapePause = 50 * time.Millisecond
	// sequencePause is the silence after which an unfinished sequence is given up.
	// Alt-[ sends such a sequence, which would otherwise swallow the next key.
	sequencePause = 500 * time.Millisecond
)

// decodeKeys turns the bytes that are read into keys, until the reads end. A slow
// link may cut a sequence anywhere, so only a pause tells Escape from the start of one.
func decodeKeys(reads <-chan []byte, keys chan<- Key) {
	defer close(keys)
	var pending []byte
	for {
		var paused <-chan time.Time
		var keyAfterPause Key
		switch {
		case len(pending) == 0:
		case len(bytes.Trim(pending, "\x1b")) == 0:
			paused = time.After(escapePause)
			keyAfterPause = Escape
		default:
			paused = time.After(sequencePause)
			keyAfterPause = Other
		}

		select {
		case more, open := <-reads:
			if !open {
				return
			}
			pending = append(pending, more...)
		case <-paused:
			pending = nil
			keys <- keyAfterPause
		}

		for {
			key, size := firstKey(pending)
			if size == 0 {
				break
			}
			pending = pending[size:]
			keys <- key
		}
	}
}

// firstKey returns the key that typed starts with, and how many bytes it takes.
// The size is 0 if the key is not complete yet.
func firstKey(typed []byte) (key Key, size int) {
	if !utf8.FullRune(typed) {
		return 0, 0
	}
	character, size := utf8.DecodeRune(typed)
	switch {
	case character == '\n':
		return Enter, size
	case Key(character) != Escape:
		return Key(character), size
	case len(typed) == 1:
		return 0, 0
	case typed[1] == '[' || typed[1] == 'O':
		return firstSequence(typed)
	}
	// An escape byte before a key means Alt, which makes no difference to a viewer.
	key, size = firstKey(typed[1:])
	if size == 0 {
		return 0, 0
	}
	return key, size + 1
}

var arrows = map[byte]Key{'A': Up, 'B': Down, 'C': Right, 'D': Left}

// firstSequence reads an escape sequence, which has two bytes of introduction, any
// parameters, and a final byte. For example, Ctrl-Left is "\x1b[", "1;5" and "D".
func firstSequence(typed []byte) (key Key, size int) {
	rest := bytes.TrimLeft(typed[2:], "0123456789:;<=>?[")
	if len(rest) == 0 {
		return 0, 0
	}
	size = len(typed) - len(rest) + 1
	arrow, endsLikeArrow := arrows[rest[0]]
	isFunctionKey := typed[2] == '[' // Linux's console sends "\x1b[[A" for F1.
	if endsLikeArrow && !isFunctionKey {
		return arrow, size
	}
	return Other, size
}
