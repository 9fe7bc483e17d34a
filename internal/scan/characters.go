package scan

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// NoBreakSpace often stands for a space in text that was copied from a web page.
const NoBreakSpace = "\u00a0"

// dosEndOfFile is Ctrl-Z, which DOS programs wrote at the end of a text file.
const dosEndOfFile = '\x1a'

// IsBlank reports whether c is a space, a tab, or the character that ends a DOS file.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' || c == dosEndOfFile }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// HasPrefix reports whether text starts with prefix, in any letter case.
func HasPrefix(text []byte, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	// Most calls fail at the first byte, which is much quicker to compare than the whole.
	const lowerCaseBit = 0x20
	if prefix != "" && text[0]|lowerCaseBit != prefix[0]|lowerCaseBit {
		return false
	}
	return bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

// Describe quotes the first character of text, for a message.
func Describe(text []byte) string {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Sprintf("the byte 0x%02x", text[0])
	}
	return strconv.QuoteRune(r)
}

// TrimBlanks returns text without the blanks and no-break spaces at its start.
func TrimBlanks(text []byte) []byte {
	for len(text) > 0 {
		switch {
		case IsBlank(text[0]):
			text = text[1:]
		case bytes.HasPrefix(text, []byte(NoBreakSpace)):
			text = text[len(NoBreakSpace):]
		default:
			return text
		}
	}
	return text
}
