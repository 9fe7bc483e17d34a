package format

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// This file knows what mail, forums, Markdown and LifeViewer put around a pattern.

// A fence opens or closes a block of code. The line reader makes it a line of its own.
const fence = "(?i:```+|\\[/?(code|quote)(=\\w+)?\\]|</?pre>)"

var (
	fenceLine    = lazyRegexp("^\\s*(```+ ?[a-zA-Z]*|~~~[a-z]*|" + fence + ")\\s*$")
	openingFence = lazyRegexp("^\\s*" + fence)
	closingFence = lazyRegexp(fence + "\\s*$")
	viewerScript = lazyRegexp(`^\[\[ +([A-Z]{2}|[A-Z] |"[^"]{2}|[a-z]+ [^tf]).*\]\]$`)
)

// lazyRegexp spares the program's start-up what few inputs need.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// isFence takes a line with no blanks before it.
func (l *lines) isFence(text []byte) bool {
	if len(text) < 3 || text[0] != '`' && text[0] != '[' && text[0] != '<' && text[0] != '~' {
		return false
	}
	// Tildes may be cells.
	return (text[0] != '~' || l.alive == "") && fenceLine().Match(text)
}

// isViewerScript reports whether a line is LifeViewer's commands, such as
// "[[ ZOOM 4 ]]". They are read as a comment.
func isViewerScript(text []byte) bool {
	return len(text) > 0 && text[0] == '[' && viewerScript().Match(trimEnd(text))
}

const byteOrderMark = "\ufeff"

// mayBeMarkup has the bytes that a line with markup starts or ends with.
var mayBeMarkup = [256]bool{0xef: true, '>': true, '<': true, '`': true, '[': true, ']': true, ' ': true, '\t': true}

// dropMarkup narrows the current line to what a reader should see.
func (l *lines) dropMarkup() {
	if l.column == 0 {
		// Joining files can leave a mark at the start of any line.
		if bytes.HasPrefix(l.buffer[l.start:l.end], []byte(byteOrderMark)) {
			l.start += len(byteOrderMark)
		}
		l.dropQuoteMarks()
	}
	if !l.partial {
		l.splitAtFence()
	}
}

// dropQuoteMarks moves the start of the current line past any "> ".
func (l *lines) dropQuoteMarks() {
	for l.start < l.end && l.buffer[l.start] == '>' && !strings.Contains(l.alive, ">") {
		rest := bytes.TrimLeft(l.buffer[l.start:l.end], ">")
		if len(rest) > 0 && rest[0] != ' ' {
			return
		}
		start := l.end - max(len(rest)-1, 0)
		l.start, l.margin = start, l.margin+start-l.start
	}
}

// splitAtFence ends the current line early, if it has both a fence and other text.
func (l *lines) splitAtFence() {
	text := trimEnd(l.buffer[l.start:l.end])
	if len(text) < 4 || text[0] == '#' || text[0] == '!' {
		return
	}
	const longest = 32
	end := 0
	if c := text[0]; (c == '`' || c == '[' || c == '<') && !l.isFence(text) {
		end = len(openingFence().Find(text[:min(len(text), longest)]))
	}
	if c := text[len(text)-1]; end == 0 && (c == '`' || c == '>' || c == ']' && text[len(text)-2]|0x20 == 'e') {
		if tag := closingFence().Find(text[max(len(text)-longest, 0):]); tag != nil && !l.isFence(trimStart(text)) {
			end = len(text) - len(tag)
		}
	}
	if end > 0 {
		l.end, l.partial = l.start+end, true
	}
}
