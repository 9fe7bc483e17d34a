package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A helpItem is a term, such as a flag, and the text beside it.
type helpItem struct{ term, text string }

// layOut sets items in two columns. A term too long for the first one gets a line to itself.
func layOut(items []helpItem) string {
	const (
		indent      = "  "
		gap         = "  "
		longestTerm = 23
	)
	termWidth := 0
	for _, item := range items {
		if width := utf8.RuneCountInString(item.term); width <= longestTerm {
			termWidth = max(termWidth, width)
		}
	}

	var text strings.Builder
	for _, item := range items {
		term := item.term
		if utf8.RuneCountInString(term) > termWidth {
			text.WriteString(indent + term + "\n")
			term = ""
		}
		for _, line := range wrap(item.text, helpWidth-len(indent)-termWidth-len(gap)) {
			fmt.Fprintf(&text, "%s%-*s%s%s\n", indent, termWidth, term, gap, line)
			term = ""
		}
	}
	return text.String()
}

// wrapParagraphs fills each paragraph of a text to the width of the help. One that is
// indented is a table or some examples, and stays as it is.
func wrapParagraphs(text string) string {
	paragraphs := strings.Split(strings.TrimRight(text, "\n"), "\n\n")
	for i, paragraph := range paragraphs {
		if !isIndented(paragraph) {
			paragraphs[i] = strings.Join(wrap(paragraph, helpWidth), "\n")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func isIndented(paragraph string) bool { return strings.HasPrefix(paragraph, " ") }

// wrap breaks a text between words, into lines of at most width characters.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && utf8.RuneCountInString(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
