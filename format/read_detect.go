package format

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// detect returns the format of the frame that starts here, or "" at the end.
func (d *draft) detect() (Format, error) {
	p, err := d.skipSurroundings()
	if err != nil {
		return "", err
	}
	d.signed = p.format
	unsigned := p.format == ""
	// To the preview, the top of a border is a comment.
	d.bordered = unsigned && p.lines > 0 && d.atBorder()
	switch {
	case d.readsRawBytes() && (p.body || p.lines > 0):
		return d.options.From, nil
	case p.gaveUp && !p.body:
		return "", d.frameError("the comments and blank lines are past the limit of %d bytes", limit.Comments)
	case unsigned && d.writtenAs == RLE && (!p.body || p.loneX):
		return "", d.cutOff("")
	case unsigned && !p.body && !p.header && !d.bordered && !d.atHashRows():
		// Nothing but comments is left.
		if d.title.refusal != nil {
			return "", d.title.refusal
		}
		return "", nil
	case unsigned && d.previous == endsAtItsSize:
		return "", d.frameError("there is more after the bitmap than its size allows")
	case d.options.From != "":
		return d.options.From, nil
	case !unsigned:
		return p.format, nil
	case d.bordered:
		return d.kindOfDrawing(p), nil
	}
	return d.guessFormat(p)
}

// readsRawBytes reports whether the user named a binary format that has no signature.
func (d *draft) readsRawBytes() bool {
	if d.options.From == "" {
		return false
	}
	c := d.options.From.codec()
	return c.traits.Binary && c.signature == nil
}

// atHashRows reports whether the comments that come next are a drawing in "#".
func (d *draft) atHashRows() bool { return d.judge().AreHashRows(d.in.Ahead, d.frames == 0) }

// atBorder reports whether a drawing in a border of "#" comes next.
func (d *draft) atBorder() bool {
	if from := d.options.From; from != "" && !from.Traits().Drawing {
		return false
	}
	return d.judge().AreInBorder(d.in.Ahead, frameSeparator)
}

// guessFormat deals with a frame that has no signature.
func (d *draft) guessFormat(p preview) (Format, error) {
	for i := range codecs {
		if c := &codecs[i]; c.guess != nil && c.guess(d, p) {
			return c.name, nil
		}
	}
	mayBePairs := !p.marksDrawing() && !p.drawn && d.options.Alive == ""
	if mayBePairs && typed.AreBarePairs(d.in.Ahead) {
		return "", d.refuseBarePairs()
	}
	return d.kindOfDrawing(p), nil
}

// startsWith reports whether a test accepts the line that [draft.firstContent] yields.
func (d *draft) startsWith(accepts func(line []byte) bool) bool {
	for line := range d.firstContent() {
		return accepts(line)
	}
	return false
}

// firstContent yields the next line that is not blank and does not start with "#", if
// there is one. Within the loop it is the current line, so that errors point at it.
func (d *draft) firstContent() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range d.in.Ahead {
			if text := syntax.TrimStart(line); len(text) > 0 && text[0] != '#' {
				yield(line)
				return
			}
		}
	}
}

// foreignFiles lists the starts of files that people may take for patterns.
var foreignFiles = []struct{ magic, what, hint string }{
	{"3D version", "3-D RLE files", ""},
	{"@RULE", "Golly rule tables", "a table is a rule, so give it as the rule of a pattern"},
	{"@TABLE", "Golly rule tables", ""},
	{"n_states:", "Golly rule tables", ""},
	{"num_states=", "Golly rule trees", ""},
	{"GIF8", "GIF images", imageHint},
	{"\xff\xd8\xff", "JPEG images", imageHint},
	{"II*\x00", "TIFF images", imageHint},
	{"MM\x00*", "TIFF images", imageHint},
	{"<svg", "SVG images", imageHint},
	{"<?xml", "SVG images and other XML", ""},
	{"PK\x03\x04", "zip archives", unpackHint},
	{"BZh", "bzip2 files", unpackHint},
	{"\xfd7zXZ", "xz files", unpackHint},
	{"\x28\xb5\x2f\xfd", "zstd files", unpackHint},
}

const (
	imageHint  = "use the pattern file that the picture was drawn from"
	unpackHint = "unpack it first; only gzip is read directly"
)

// refuseForeign returns an error if the current line starts a kind of file that is not a pattern.
func (d *draft) refuseForeign(line []byte) error {
	for _, f := range foreignFiles {
		// A start that is text matches in either case.
		matchesAsText := scan.HasPrefix(line, f.magic) && utf8.ValidString(f.magic)
		if matchesAsText || bytes.HasPrefix(line, []byte(f.magic)) {
			return d.in.ErrorAt(0, "%s are not supported as input", f.what).WithHint(f.hint)
		}
	}
	nul := bytes.IndexByte(line, 0)
	isBMP := nul >= 0 && bytes.HasPrefix(line, []byte("BM"))
	isNetpbm := len(line) == 2 && line[0] == 'P' && scan.IsDigit(line[1])
	switch {
	case isBMP || isNetpbm:
		return d.in.ErrorAt(0, "bitmap images are not supported as input").WithHint(imageHint)
	case bytes.HasPrefix(line, []byte(pngMagic)):
		return d.in.ErrorAt(0, "a PNG image is read only on request, since most draw a cell as many pixels").WithHint(imageHint).WithKind(ErrPicture)
	case isCellFreeCode(line):
		return d.in.ErrorAt(0, "this apgcode names an object without giving its cells").
			WithHint("only codes that start with xs, xp or xq hold cells; Catagolue has a sample soup for the others")
	case scan.HasPrefix(line, csvHeader):
		return d.in.ErrorAt(0, "csv summaries are not supported as input, since they have no cells").WithKind(ErrSummary)
	case nul >= 0:
		problem := d.in.ErrorAt(nul, "unknown format: this is binary data, not text")
		if looksLikeUTF16(line) {
			problem.Hint = "if it is text in UTF-16, save it as UTF-8"
		}
		return problem
	}
	return nil
}

// looksLikeUTF16 reports whether every second byte of a line is 0, and no other.
func looksLikeUTF16(line []byte) bool {
	for i := 1; i < len(line); i++ {
		if (line[i] == 0) == (line[i-1] == 0) {
			return false
		}
	}
	return true
}
