package format

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"life/format/internal/limit"
	"life/format/internal/rle"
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
	switch {
	case d.readsRawBytes() && (p.body || p.lines > 0):
		return d.options.From, nil
	case p.gaveUp && !p.body:
		return "", d.frameError("the comments and blank lines are past the limit of %d bytes", limit.Comments)
	case unsigned && d.writtenAs == RLE && (!p.body || p.loneX):
		return "", d.cutOff("")
	case unsigned && !p.body && !p.header && !d.atHashRows():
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
	}
	return d.guessFormat(p)
}

// readsRawBytes reports whether the user named a binary format that has no signature.
func (d *draft) readsRawBytes() bool {
	if d.options.From == "" {
		return false
	}
	c := d.options.From.codec()
	return c.binary && c.signature == nil
}

// atHashRows reports whether the comments that come next are a drawing in "#".
func (d *draft) atHashRows() bool { return d.judge().AreHashRows(d.in.Ahead, d.frames == 0) }

// guessFormat deals with a frame that has no signature.
func (d *draft) guessFormat(p preview) (Format, error) {
	switch {
	case p.runs && !p.bang:
		return RLE, nil
	case p.blocks && p.drawn && !p.bang:
		return Life105, nil
	case p.header && p.drawn:
		return Grid, nil
	case p.bang && p.drawn:
		return Cells, nil
	}

	mayBePairs := false
	for line := range d.firstContent() {
		switch {
		case syntax.ConsistsOf(line, typed.Alphabet):
		case typed.IsHeading(line):
			return Life106, nil
		case p.header || p.bang:
		case startsSeed(line) || d.named == Seed:
			return Seed, nil
		case d.named == RLE && syntax.ConsistsOf(line, rle.Alphabet) && !syntax.ConsistsOf(line, syntax.Digits+" \t"):
			return RLE, nil
		case d.named == Life106 && typed.IsPair(line):
			return Life106, nil
		default:
			mayBePairs = d.options.Alive == ""
		}
	}

	// What is left is some kind of drawing. Its reader may yet correct the kind.
	switch {
	case mayBePairs && typed.AreBarePairs(d.in.Ahead):
		return "", d.refuseBarePairs()
	case p.header:
		return Grid, nil
	case p.bang || d.named == Cells:
		return Cells, nil
	}
	return XO, nil
}

func (d *draft) refuseBarePairs() error {
	for range d.firstContent() {
		return d.in.ErrorAt(0, "coordinates need a header that says what they mean").
			WithHint(`add a first line "x,y", or "row,col" with row 0 at the top`).WithKind(ErrMaybeCoordinates)
	}
	return nil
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
	{"@RULE", "Golly rule tables", "a table is a rule, not a pattern: name it as the rule of one"},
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
	{"[{", "JSON arrays of objects", arrayHint},
}

const (
	imageHint  = "a picture has no exact cells; use the pattern file that it was drawn from"
	arrayHint  = "give one object after another, as jq -c '.[]' prints them"
	unpackHint = "unpack it first; only gzip is read directly"
)

// refuseForeign returns an error if the current line starts a kind of file that is not a pattern.
func (d *draft) refuseForeign(line []byte) error {
	for _, f := range foreignFiles {
		// A start that is text matches in either case.
		if bytes.HasPrefix(line, []byte(f.magic)) || scan.HasPrefix(line, f.magic) && utf8.ValidString(f.magic) {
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
		return d.in.ErrorAt(0, "PNG images are not detected, since most are enlarged").WithHint(imageHint).WithKind(ErrPicture)
	case isCellFreeCode(line):
		return d.in.ErrorAt(0, "this apgcode names an object without giving its cells").
			WithHint("only codes that start with xs, xp or xq hold cells; Catagolue has a sample soup for the others")
	case scan.HasPrefix(line, csvHeader):
		return d.in.ErrorAt(0, "csv summaries are not supported as input, since they have no cells").WithKind(ErrSummary)
	case nul >= 0:
		return d.in.ErrorAt(nul, "unknown format: this is binary data, not text").WithHint("UTF-16 text needs its byte order mark")
	}
	return nil
}
