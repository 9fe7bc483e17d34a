package terminal

import (
	"bytes"
	"unicode/utf8"
)

// A Key is a character that was typed, or one of the constants.
type Key rune

// The keys that send an escape sequence.
const (
	Up Key = -1 - iota
	Down
	Right
	Left
	Other // such as Home or F1
)

// decodeKeys splits one read into keys. A terminal sends a sequence in one piece.
func decodeKeys(typed []byte) (keys []Key) {
	for len(typed) > 0 {
		r, size := utf8.DecodeRune(typed)
		key := Key(r)
		if len(typed) > 2 && r == '\x1b' && (typed[1] == '[' || typed[1] == 'O') {
			final := bytes.TrimLeft(typed[2:], "0123456789;") // the parameters tell of Shift and Ctrl
			key, size = Other, min(len(typed)-len(final)+1, len(typed))
			if letter := typed[size-1]; 'A' <= letter && letter <= 'D' {
				key = Up - Key(letter-'A')
			}
		}
		keys, typed = append(keys, key), typed[size:]
	}
	return keys
}
