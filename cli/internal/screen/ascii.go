package screen

import (
	"math/bits"
	"strings"
	"unicode"
)

// ascii returns the nearest plain character, for a locale that is not UTF-8.
func ascii(r rune) rune {
	const braille, upperDots = '⠀', 0x1b
	switch dots := r - braille; {
	case r <= unicode.MaxASCII:
		return r
	case dots < 0 || dots > 0xff:
	case bits.OnesCount(uint(dots)) > 4:
		return '#'
	case dots&upperDots == 0:
		return '.'
	case dots&^upperDots == 0:
		return '\''
	default:
		return ':'
	}
	for _, same := range []string{"#█", ".·", "@▚", "%▓", "+▒┌┐└┘", "-░─", "|│", "\"▀", "o▄○", "*●", "~…", "<←", ">→", "^↑", "v↓"} {
		if strings.ContainsRune(same, r) {
			return rune(same[0])
		}
	}
	return '?'
}
