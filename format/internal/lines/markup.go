package lines

import (
	"bytes"
	"strings"

	"life/format/internal/syntax"
)

// This file knows what mail, forums and Markdown put around a pattern.

// A fence opens or closes a block of code, as "```" and "[code]" do. The reader
// gives each fence as a piece of its own, even if it shares a line with other text.
const fence = "(?i:```+|\\[/?(code|quote)(=\\w+)?\\]|</?pre>)"

// longestFence is how many bytes at either end of a line are searched for a fence.
const longestFence = 32

var (
	fenceLine    = syntax.LazyRegexp("^\\s*(```+ ?[a-zA-Z]*|~~~[a-z]*|" + fence + ")\\s*$")
	openingFence = syntax.LazyRegexp("^\\s*" + fence)
	closingFence = syntax.LazyRegexp(fence + "\\s*$")
)

// IsFence reports whether text, which has no blanks before it, is just a fence.
func (r *Reader) IsFence(text []byte) bool {
	if len(text) < 3 {
		return false
	}
	// Tildes may be cells, if the caller chose the symbols.
	mayBeFence := mayStartFence(text[0]) || text[0] == '~' && r.alive == ""
	return mayBeFence && fenceLine().Match(text)
}

// mayStartFence and mayEndInFence spare most lines a regular expression.
func mayStartFence(c byte) bool { return c == '`' || c == '[' || c == '<' }

func mayEndInFence(text []byte) bool {
	last := text[len(text)-1]
	endsLikeCodeTag := last == ']' && syntax.Lower(text[len(text)-2]) == 'e' // as "[/code]" does
	return last == '`' || last == '>' || endsLikeCodeTag
}

const byteOrderMark = "\ufeff"

// mayBeMarkup has the bytes that a line with markup starts or ends with. The first
// is that of a byte order mark.
var mayBeMarkup = [256]bool{0xef: true, '>': true, '<': true, '`': true, '[': true, ']': true, ' ': true, '\t': true}

// dropMarkup narrows the current piece to what a format's reader should see.
func (r *Reader) dropMarkup() {
	text := r.buffer[r.start:r.end]
	if len(text) == 0 || !mayBeMarkup[text[0]] && !mayBeMarkup[text[len(text)-1]] {
		return
	}
	if r.AtLineStart() {
		// Joining files can leave a byte order mark at the start of any line.
		if bytes.HasPrefix(text, []byte(byteOrderMark)) {
			r.start += len(byteOrderMark)
		}
		r.dropQuoteMarks()
	}
	if !r.partial {
		r.splitAtFence()
	}
}

// dropQuoteMarks moves the start of the current line past any "> ".
func (r *Reader) dropQuoteMarks() {
	for r.start < r.end && r.buffer[r.start] == '>' && !strings.Contains(r.alive, ">") {
		text := r.buffer[r.start:r.end]
		rest := bytes.TrimLeft(text, ">")
		if len(rest) > 0 && rest[0] != ' ' {
			return
		}
		marks := len(text) - len(syntax.DropSpace(rest))
		r.start += marks
		r.margin += marks
	}
}

// splitAtFence ends the current piece early, if it has both a fence and other text.
func (r *Reader) splitAtFence() {
	text := syntax.TrimEnd(r.buffer[r.start:r.end])
	if len(text) < 4 || syntax.IsComment(text) {
		return
	}
	length := 0
	if mayStartFence(text[0]) && !r.IsFence(text) {
		length = len(openingFence().Find(text[:min(len(text), longestFence)]))
	}
	if length == 0 && mayEndInFence(text) {
		closing := closingFence().Find(text[max(len(text)-longestFence, 0):])
		if closing != nil && !r.IsFence(syntax.TrimStart(text)) {
			length = len(text) - len(closing)
		}
	}
	if length > 0 {
		r.end = r.start + length
		r.partial = true
	}
}
