package typed

import (
	"iter"
	"slices"
	"strings"

	"life/format/internal/limit"
	"life/format/internal/syntax"
)

// Text is the words that people put above, between or below patterns.
type Text struct {
	Lines    int  // how many it takes, with any comments and blank lines among them
	Followed bool // something comes after it that may be a pattern
}

// MeasureText returns the text that some lines start with. startsPattern reports
// whether a line plainly begins a pattern that is not a drawing. If afterText is set,
// other text came just before, so a line such as "-----" is text even with no words.
func (j Judge) MeasureText(lines iter.Seq[[]byte], startsPattern func([]byte) bool, afterText bool) Text {
	var (
		text       Text
		seen       int    // lines so far
		lastWords  []byte // the line before, if it had words
		beforeLast int    // what text.Lines was before that line
		underline  int    // the number of an underline since the last words, or 0
		mayBeRow   bool   // a comment or an underline may be a row of cells
	)
	for line := range lines {
		line = syntax.TrimStart(line)
		seen++
		followsText := text.Lines > 0 && seen == text.Lines+1
		switch {
		case startsPattern(line):
			if underline > 0 && text.Lines > 0 {
				text.Lines = underline
			}
			text.Followed = true
		case len(line) == 0 || syntax.IsComment(line):
			lastWords = nil
			if len(line) > 1 {
				mayBeRow = mayBeRow || syntax.ConsistsOf(line, CellSymbols+Punctuation)
				text.Followed = isHashRowWithDeadCells(line)
			}
		case followsText && syntax.ConsistsOf(line, ",; \t"): // a spreadsheet's empty row
			lastWords = nil
			text.Lines = seen
		case j.HasWords(line):
			lastWords = slices.Clone(line)
			beforeLast = text.Lines
			text.Lines = seen
			underline = 0
		case underline == 0 && IsUnderline(line):
			lastWords = nil
			underline = seen
			mayBeRow = mayBeRow || line[0] == '*' || strings.IndexByte(j.Alive, line[0]) >= 0
		default:
			if lastWords != nil && j.BelongsWith(lastWords, line) {
				text.Lines = beforeLast
			}
			text.Followed = true
		}
		if text.Followed || seen >= limit.BannerLines {
			break
		}
	}
	text.Followed = text.Followed || mayBeRow
	if !text.Followed && (text.Lines > 0 || afterText) {
		text.Lines = max(text.Lines, underline)
	}
	return text
}

// isHashRowWithDeadCells accepts "#..#" and "#,,#", but not "####".
func isHashRowWithDeadCells(line []byte) bool {
	return !syntax.ConsistsOf(line, "# ") && syntax.ConsistsOf(line, "#."+Punctuation)
}
