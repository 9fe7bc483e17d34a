package format

import (
	"life/format/internal/limit"
	"life/format/internal/rle"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// A preview is what the first lines of a frame say about it.
type preview struct {
	format Format // if a line has a signature
	gaveUp bool   // there was too much text to look through

	// What stands above the body or the signature:
	lines  int  // how many lines
	header bool // a line of keys
	bang   bool // a comment that starts with "!"
	named  bool // a comment that starts with "!Name:"
	blocks bool // a position or a rule, as Life 1.05 gives them

	// What the body is:
	body   bool // there is one, which is anything besides comments
	drawn  bool // it starts as a drawing does
	runs   bool // it is RLE without a header
	fenced bool // it starts with a fence
	loneX  bool // it is just "x" and the input ends there, as in a header of RLE that was cut off
}

// preview looks ahead from the current line, and no further than it must.
func (d *draft) preview() (p preview) {
	var opened Format // by the first line
	p.gaveUp = d.in.LookAhead(func(line []byte) (goOn bool) {
		line = syntax.TrimStart(line)
		if p.body {
			return p.noteRuns(line)
		}
		p.format = d.signatureHere(line)
		if p.format != "" {
			return false
		}
		if p.lines == 0 {
			opened = openedByWriter(line)
		} else if opened != "" && d.isTableLine(line) {
			p.assume(opened) // A table may be long, and nothing after it would change the answer.
			return false
		}
		if p.noteComment(line) {
			p.lines++
			return true
		}

		p.body = true
		p.drawn = syntax.ConsistsOf(line, typed.Alphabet)
		p.fenced = d.in.IsFence(line)
		p.loneX = string(line) == "x" && d.in.Unterminated()
		return !p.drawn && !p.fenced && p.noteRuns(line)
	})
	return p
}

// marksDrawing reports whether the comments are those of a grid or of a .cells file.
func (p *preview) marksDrawing() bool { return p.header || p.bang }

// assume describes the body that a Writer gives a format.
func (p *preview) assume(written Format) {
	p.body = true
	p.header = written == Grid
	p.drawn = written == Grid
	p.runs = written == RLE
}

// noteComment reports whether a line stands above the body, and notes what it says.
func (p *preview) noteComment(line []byte) bool {
	switch {
	case len(line) == 0 || string(line) == "#" || syntax.IsViewerScript(line):
		return true
	case line[0] == '!':
		p.bang = true
		p.named = p.named || scan.HasPrefix(line, "!"+nameLabel) || scan.HasPrefix(line, "! "+nameLabel)
		return true
	case line[0] == '#' && !syntax.ConsistsOf(line, typed.HashAlphabet):
		p.header = p.header || syntax.IsHeader(line)
		p.blocks = p.blocks || isBlockPosition(line) || isRuleLine(line)
		return true
	}
	// A line of only "#" may be a row, but also a banner above another format.
	return syntax.ConsistsOf(line, "# ") && p.lines < limit.BannerLines
}

// noteRuns looks for RLE in a line of the body, and reports whether that is still in doubt.
func (p *preview) noteRuns(line []byte) (inDoubt bool) {
	p.runs = rle.LooksLikeBody(line)
	return !p.runs && syntax.ConsistsOf(line, rle.Alphabet)
}
