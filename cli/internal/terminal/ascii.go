package terminal

import (
	"cmp"
	"math/bits"
	"os"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// TakesUnicode reports whether the terminal can show more than ASCII, going by the locale.
func TakesUnicode() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	if os.Getenv("TMUX") != "" {
		// tmux shows an underscore for each character beyond ASCII, unless the locale names UTF-8.
		// In a container there is often no locale at all.
		return strings.Contains(strings.ToUpper(locale), "UTF")
	}
	if _, charset, found := strings.Cut(locale, "."); found {
		return strings.HasPrefix(strings.ToUpper(charset), "UTF")
	}
	return locale != "C" && locale != "POSIX"
}

// ASCII replaces each character that is not ASCII by the one that looks most like
// it, or by question marks. The text keeps its width.
func ASCII(text string) string {
	var plain strings.Builder
	for _, character := range text {
		if character <= unicode.MaxASCII {
			plain.WriteRune(character)
			continue
		}
		for range displaywidth.Rune(character) {
			plain.WriteByte(lookalike(character))
		}
	}
	return plain.String()
}

var lookalikes = map[rune]byte{
	'█': '#', '▚': '@', '▀': '"', '▄': 'o', '·': '.',
	'▓': '%', '▒': '+', '░': '-',
	'┌': '+', '┐': '+', '└': '+', '┘': '+', '┤': '+', '─': '-', '│': '|',
	'←': '<', '→': '>', '↑': '^', '↓': 'v',
	'○': 'o', '●': '*', '…': '~',
}

func lookalike(character rune) byte {
	if unicode.Is(unicode.Braille, character) {
		return brailleLookalike(uint8(character))
	}
	return cmp.Or(lookalikes[character], '?')
}

// brailleLookalike takes the low byte of a braille character, which has a bit for each dot.
func brailleLookalike(dots uint8) byte {
	const upperDots = 0b0001_1011
	switch {
	case dots == 0:
		return ' '
	case bits.OnesCount8(dots) > 4:
		return '#'
	case dots&upperDots == 0:
		return '.'
	case dots&^upperDots == 0:
		return '\''
	}
	return ':'
}
