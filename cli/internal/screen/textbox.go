package screen

import (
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
