// Package syntax has the pieces of notation that several formats share: tagged
// comments, headers of keys and the characters for states. It looks at one line
// at a time, and keeps no state.
package syntax

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"life/engine/cells"
	"life/internal/scan"
)

// Digits are the decimal digits, as an alphabet for [ConsistsOf].
const Digits = "0123456789"

// ConsistsOf reports whether every character of text is in the alphabet.
func ConsistsOf(text []byte, alphabet string) bool {
	return len(bytes.TrimLeft(text, alphabet)) == 0
}

// StartsWith reports whether c is the first byte of text.
func StartsWith(text []byte, c byte) bool { return len(text) > 0 && text[0] == c }

// Lower returns an ASCII letter in lower case, and any other byte as it is.
func Lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= Lower(c) && Lower(c) <= 'z' }

// TrimStart returns text without the blanks at its start.
func TrimStart(text []byte) []byte { return scan.TrimBlanks(text) }

// TrimEnd returns text without the blanks at its end.
func TrimEnd(text []byte) []byte {
	for len(text) > 0 && scan.IsBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// DropSpace returns text without its first byte, if that is a space.
func DropSpace(text []byte) []byte { return bytes.TrimPrefix(text, []byte(" ")) }

// IsComment reports whether text starts with "#" or "!".
func IsComment(text []byte) bool { return StartsWith(text, '#') || StartsWith(text, '!') }

// CutTag returns the text of a line such as "#N name", if the letter after the
// "#" is one of the tags. The tags are capitals, and match in either case.
func CutTag(line []byte, tags string) (text []byte, ok bool) {
	const lowerCaseBit = 'a' - 'A'
	if len(line) < 2 || line[0] != '#' || !strings.ContainsRune(tags, rune(line[1]&^lowerCaseBit)) {
		return nil, false
	}
	if len(line) == 2 {
		return line[2:], true
	}
	if !scan.IsBlank(line[2]) {
		return nil, false
	}
	return line[3:], true
}

// LazyRegexp compiles a pattern when it is first used, since few inputs need any.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var viewerScript = LazyRegexp(`^\[\[ +([A-Z]{2}|[A-Z] |"[^"]{2}|[a-z]+ [^tf]).*\]\]$`)

// IsViewerScript reports whether a line is LifeViewer's commands, such as
// "[[ ZOOM 4 ]]". They are read as a comment.
func IsViewerScript(text []byte) bool {
	return StartsWith(text, '[') && viewerScript().Match(TrimEnd(text))
}

// decayBase plus a state from 10 up is its character: a Latin letter, Ċ to ǿ.
const decayBase = 0x100

// DecayCharacter returns the character that draws a state above 1.
func DecayCharacter(state cells.State) rune {
	if state <= 9 {
		return '0' + rune(state)
	}
	return decayBase + rune(state)
}

// DecayState is the inverse of [DecayCharacter]. It returns Dead for any other character.
func DecayState(c rune) cells.State {
	switch {
	case '2' <= c && c <= '9':
		return cells.State(c - '0')
	case decayBase+10 <= c && c <= decayBase+255:
		return cells.State(c - decayBase)
	}
	return cells.Dead
}

// IsDecay reports whether c draws a state above 1 of a rule with so many states.
func IsDecay(c rune, states int) bool {
	state := DecayState(c)
	return state != cells.Dead && int(state) < states
}

// Plain makes text safe for one line of a terminal or a file. Bytes that are
// not UTF-8 are read as Latin-1, and control characters are replaced.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var plain strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		switch {
		case r == '\n' || r == '\r':
			r = ' '
		case r != '\t' && isUnprintable(r):
			r = utf8.RuneError
		}
		plain.WriteRune(r)
		text = text[size:]
	}
	return plain.String()
}

// isUnprintable reports whether r would steer a terminal, or is not allowed in XML.
func isUnprintable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}
