package screen

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
	"github.com/gdamore/tcell/v3"
)

// A textBox is a line that is being typed, split at the caret.
type textBox struct {
	beforeCaret, afterCaret string
}

func (t *textBox) text() string { return t.beforeCaret + t.afterCaret }

func (t *textBox) insert(text string) { t.beforeCaret += text }

// edit acts on a key, and reports whether it is one that a text box uses.
func (t *textBox) edit(key *tcell.EventKey) (used bool) {
	switch key.Key() {
	case tcell.KeyLeft:
		rest, last := cutLastCharacter(t.beforeCaret)
		*t = textBox{beforeCaret: rest, afterCaret: last + t.afterCaret}
	case tcell.KeyRight:
		first, rest := cutFirstCharacter(t.afterCaret)
		*t = textBox{beforeCaret: t.beforeCaret + first, afterCaret: rest}
	case tcell.KeyHome, tcell.KeyCtrlA:
		*t = textBox{afterCaret: t.text()}
	case tcell.KeyEnd, tcell.KeyCtrlE:
		*t = textBox{beforeCaret: t.text()}
	case tcell.KeyDelete:
		_, t.afterCaret = cutFirstCharacter(t.afterCaret)
	case tcell.KeyCtrlW:
		t.beforeCaret = withoutLastWord(t.beforeCaret)
	case tcell.KeyBackspace:
		t.beforeCaret, _ = cutLastCharacter(t.beforeCaret)
	case tcell.KeyCtrlU:
		*t = textBox{}
	default:
		text := typedText(key)
		t.insert(text)
		return text != ""
	}
	return true
}

// withoutLastWord removes the last run of letters and digits, and anything after it.
// File names and rules have no spaces, so punctuation ends a word too: "B3/S23" becomes "B3/".
func withoutLastWord(text string) string {
	inWord := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	text = strings.TrimRightFunc(text, func(r rune) bool { return !inWord(r) })
	return strings.TrimRightFunc(text, inWord)
}

// cutFirstCharacter cuts off one character as a reader sees it: a letter stays with its accents.
func cutFirstCharacter(text string) (first, rest string) {
	if characters := displaywidth.StringGraphemes(text); characters.Next() {
		first = characters.Value()
	}
	return first, text[len(first):]
}

// cutLastCharacter is [cutFirstCharacter] for the end of a text.
func cutLastCharacter(text string) (rest, last string) {
	for characters := displaywidth.StringGraphemes(text); characters.Next(); {
		last = characters.Value()
	}
	return text[:len(text)-len(last)], last
}
