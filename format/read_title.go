package format

import (
	"bytes"
	"slices"
	"strings"

	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/rle"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// This file skips the words and fences that people put above and between patterns.

// A title is text above a frame that is not part of it.
type title struct {
	skipped bool
	// refusal is the error to give if no pattern follows after all. It is nil
	// if the text may just as well belong to the frame before.
	refusal *fault.Error
}

// skipSurroundings passes any fences and titles, and returns what follows them.
func (d *draft) skipSurroundings() (preview, error) {
	// Text with no pattern after it is allowed only below a pattern that stood in text.
	belowPattern := d.previous == endsAtText
	for {
		p := d.preview()
		// Bytes that are not text must not be searched for titles, fences or other kinds of file.
		if d.readsRawBytes() || p.format.Traits().Binary {
			return p, nil
		}
		for line := range d.firstContent() {
			if err := d.refuseForeign(line); err != nil {
				return p, err
			}
		}

		if p.fenced && !d.atHashRows() {
			for range p.lines + 1 {
				if err := d.passLine(); err != nil {
					return p, err
				}
			}
			belowPattern = d.frames > 0
			continue
		}

		isPlainlyPattern := p.runs || p.header || p.blocks
		if !p.body || p.fenced || isPlainlyPattern || !d.atPossibleTitle() {
			return p, nil
		}
		if skipped, err := d.skipText(belowPattern); !skipped || err != nil {
			return p, err
		}
	}
}

func (d *draft) atPossibleTitle() bool {
	if d.writtenAs != "" || d.previous == endsAtItsSize {
		return false
	}
	if from := d.options.From; from != "" && !from.codec().allowsTitle {
		return false
	}
	for line := range d.firstContent() {
		if typed.IsHeading(line) || startsSeed(line) {
			return false
		}
		return typed.IsUnderline(line) || line[0] == '!' || d.judge().HasWords(line)
	}
	return false
}

// measureText returns the text that starts at the current line.
func (d *draft) measureText(belowPattern bool) typed.Text {
	startsPattern := func(line []byte) bool {
		isRLE := rle.LooksLikeBody(line) && bytes.ContainsRune(line, '$')
		return isRLE || signature(line) != "" || d.in.IsFence(line)
	}
	return d.judge().MeasureText(d.in.Ahead, startsPattern, belowPattern)
}

// skipText passes over a title, and reports whether there was one.
func (d *draft) skipText(belowPattern bool) (skipped bool, err error) {
	text := d.measureText(belowPattern)
	for range text.Lines {
		line, _ := d.in.Line()
		if words := syntax.TrimStart(line); len(words) > 0 && !syntax.IsComment(words) {
			if isStatusLine(words) && d.headsPicture() {
				return false, d.renderedError()
			}
			line, _ = d.in.Line() // Looking ahead may have moved it.
			d.noteRuleMention(line)
			if !skipped {
				d.noteTitle(line, text.Followed, belowPattern)
			}
			skipped = true
		}
		if err := d.passLine(); err != nil {
			return false, err
		}
	}
	return skipped, nil
}

// noteTitle deals with the first line of some text. It warns, unless the text is
// all that there is: that gets an error instead.
func (d *draft) noteTitle(line []byte, followed, belowPattern bool) {
	d.title.skipped = true
	if d.title.refusal == nil && !belowPattern {
		rest := bytes.TrimLeft(line, typed.Alphabet)
		d.title.refusal = d.in.ErrorAt(len(line)-len(rest),
			"unknown format: %s is not a cell, and the line is not a header either", scan.Describe(rest))
	}
	if !followed && !belowPattern {
		return
	}
	// After a warning of "Generation 1:", one of "Generation 2:" would add nothing.
	if words := withoutDigits(line); words != d.lastTitle {
		d.lastTitle = words
		d.warn(typed.SkippedText(d.in.ErrorAt(0, "")))
	}
}

func withoutDigits(line []byte) string {
	return string(slices.DeleteFunc(slices.Clone(line), scan.IsDigit))
}

// passLine moves on from a line above the pattern, keeping it if it is a comment.
func (d *draft) passLine() (err error) {
	line, _ := d.in.Line()
	if text := syntax.TrimStart(line); syntax.StartsWith(text, '!') {
		err = d.readLabelled(text[1:])
	} else if syntax.StartsWith(text, '#') {
		err = d.readRemark(line)
	}
	if err == nil {
		d.in.Next()
	}
	return err
}

// isStatusLine recognizes the line that stands above a frame that was drawn for a terminal.
func isStatusLine(text []byte) bool {
	return bytes.HasPrefix(text, []byte("generation ")) && bytes.Contains(text, []byte(", population "))
}

// headsPicture reports whether a picture in text follows the current line, past any blank lines.
func (d *draft) headsPicture() bool {
	isDrawn := func(c rune) bool { return typed.IsPictureGlyph(c) || strings.ContainsRune("·█\x1b", c) }
	seen := 0
	for line := range d.in.Ahead {
		if bytes.ContainsFunc(line, isDrawn) {
			return true
		}
		seen++
		isTextBelowFirstLine := seen > 1 && len(line) > 0
		if seen >= limit.BannerLines || isTextBelowFirstLine {
			break
		}
	}
	return false
}

func (d *draft) renderedError() *fault.Error {
	return d.in.ErrorAt(0, "this is a picture for a terminal, which cannot be read as a pattern").WithKind(ErrRendered)
}
