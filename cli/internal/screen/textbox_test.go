package screen

import (
	"strings"
	"testing"
)

func TestEditingATextBox(t *testing.T) {
	// A bar marks the caret. ⇤ is Home, ⇥ is End, ⌦ is Delete and \x17 is Ctrl-W.
	for keys, want := range map[string]string{
		"ac←b":            "ab|c",
		"ab←←←→":          "a|b",
		"bc⇤a":            "a|bc",
		"ab⇤⇥→c":          "abc|",
		"abc←\b":          "a|c",
		"abc⇤\b⌦":         "|bc",
		"a日e\u0301←←":     "a|日e\u0301",
		"ae\u0301\b":      "a|",
		"20 40 \x17":      "20 |",
		"B3/S23\x17":      "B3/|",
		"old.rle←←←←\x17": "|.rle",
		"abc←\x15":        "|",
	} {
		p := play(t, "block")
		p.press("w" + keys)
		beforeCaret, afterCaret, _ := strings.Cut(want, "|")
		if got := p.dialog.input; got != (textBox{beforeCaret, afterCaret}) {
			t.Errorf("%q gives %q, want %q", keys, got, want)
			continue
		}
		x, y := p.find("File: " + beforeCaret + afterCaret)
		x += width("File: " + beforeCaret)
		if p.fake.caretX != x || p.fake.caretY != y {
			t.Errorf("%q: the caret is at %d, %d; want %d, %d", keys, p.fake.caretX, p.fake.caretY, x, y)
		}
	}
}

func TestALongTextScrollsWithTheCaret(t *testing.T) {
	p := play(t, "block")
	p.press("wstart" + strings.Repeat("-", 99) + "finish")
	p.expect("--finish  │")
	p.press("⇤")
	p.expect("│ File: start--")
}
