package screen

import (
	"strings"
	"unicode"

	textwidth "golang.org/x/text/width"
)

// The screen is laid out with a rune for each column, but a name that a user types
// may have characters of two columns, or of none.

// secondHalf stands for the second column of a wide character.
const secondHalf = '\u2060'

// padded gives each wide character its second column.
func (s *Screen) padded(text string) string {
	var runes []rune
	for _, r := range text {
		runes = append(runes, r)
		if kind := textwidth.LookupRune(r).Kind(); !s.options.ASCII && (kind == textwidth.EastAsianWide || kind == textwidth.EastAsianFullwidth) {
			runes = append(runes, secondHalf)
		}
	}
	return string(runes)
}

// fitted returns a line as the terminal needs it to fill those columns.
func fitted(line []byte) string {
	var text strings.Builder
	for _, r := range string(line) {
		if r == secondHalf {
			continue
		}
		text.WriteRune(r)
		if r > unicode.MaxLatin1 && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			text.WriteByte(' ')
		}
	}
	return text.String()
}
