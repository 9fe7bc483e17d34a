package format

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"life/engine/scan"
)

// foreign lists the starts of files that people may take for patterns.
var foreign = [...]struct{ magic, what, hint string }{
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

// signature returns the format whose frames begin with this line, if any.
func signature(line []byte) Format {
	f := scan.Scanner{Text: line}
	switch {
	case f.Take("#MCell"):
		return MCell
	case f.Take("#"):
		if f.Take("version") && f.Take("=") {
			return Seed
		} else if f.Take("life") && f.Take("1.") {
			if f.Take("06") {
				return Life106
			}
			return Life105
		}
	case f.Take("[M2]"):
		return Macrocell
	case f.Take("{"):
		return JSON
	case f.Take("["):
		if (f.Done() || f.Take("[") || f.Take(`"`) && bytes.IndexByte(line[f.At:], '"') > 1) && !isViewerScript(trimStart(line)) {
			return JSON
		}
	case isPBM(line[f.At:]):
		return PBM
	case isApgcode(line[f.At:]):
		return Apgcode
	case f.Take("x") && f.Take("="):
		return RLE
	}
	return ""
}

// opensFrame reports whether a line can only be the first of a frame.
func opensFrame(line []byte) bool {
	return signature(line) != "" || scan.HasPrefix(line, "#CXRLE") || scan.HasPrefix(line, "# gen=") && bytes.Contains(line, []byte(" pop="))
}

// A preview is what the first lines of a frame say about it.
type preview struct {
	format Format // if a line has a signature
	header bool   // there is a line of keys
	bang   bool   // there is a comment that starts with "!"
	named  bool   // one of them is "!Name:"
	body   bool   // there is something besides comments
	drawn  bool   // the body starts as a drawing does
	blocks bool   // there is a position or a rule, as Life 1.05 gives them
	runs   bool   // the body is RLE without a header
	fenced bool   // the body is a fence
	lone   bool   // the body is "x" and the input ends there
	lines  int    // that came before the body or the signature
	gaveUp bool   // there was too much text to look through
}

func (r *reader) preview() (p preview) {
	var opened Format
	p.gaveUp = r.lookAhead(func(line []byte) bool {
		line = trimStart(line)
		if !p.body {
			p.format = r.signatureOf(line)
			if p.format != "" {
				return false
			}
			// What a Writer begins needs no look past its table, which may be long.
			if p.lines == 0 {
				opened = openedByWriter(line)
			} else if opened != "" && r.isTableLine(line) {
				p.header, p.body, p.drawn, p.runs = opened == Grid, true, opened == Grid, opened == RLE
				return false
			}
			if len(line) == 0 || line[0] == '#' && !consistsOf(line, hashRowAlphabet) || line[0] == '!' || string(line) == "#" || isViewerScript(line) {
				p.header = p.header || isHeader(line)
				p.blocks = p.blocks || isBlockPosition(line) || isRuleLine(line)
				p.bang = p.bang || len(line) > 0 && line[0] == '!'
				p.named = p.named || scan.HasPrefix(line, "!"+nameLabel) || scan.HasPrefix(line, "! "+nameLabel)
				p.lines++
				return true
			}
			// A banner of hashes may still stand above another format.
			if consistsOf(line, "# ") && p.lines < maxBanner {
				p.lines++
				return true
			}
			p.body, p.drawn = true, consistsOf(line, drawingAlphabet)
			p.fenced, p.lone = r.isFence(line), string(line) == "x" && r.unterminated()
			if p.drawn || p.fenced {
				return false
			}
		}
		p.runs = looksLikeRuns(line)
		return !p.runs && consistsOf(line, rleAlphabet)
	})
	return p
}

const maxBanner = 1 << 10

func consistsOf(text []byte, alphabet string) bool { return len(bytes.TrimLeft(text, alphabet)) == 0 }

func looksLikeRuns(line []byte) bool {
	body, _, ended := bytes.Cut(line, []byte("!"))
	ended = ended && (len(body) == len(line)-1 || len(body) > 0 && line[len(line)-1] == '!')
	return consistsOf(body, rleAlphabet) && (bytes.IndexByte(body, '$') >= 0 || ended) || isWholeRLE(line)
}

// isWholeRLE reports whether a line starts with a pattern, as search programs print them.
func isWholeRLE(line []byte) bool {
	body, _, ended := bytes.Cut(line, []byte("!"))
	return ended && consistsOf(body, "0123456789bo$.ABCDEFGH") && bytes.ContainsAny(body, "oA") && (len(body) == 1 || bytes.ContainsAny(body, "0123456789$"))
}

func looksLikeCells(line []byte) bool {
	return len(line) > 1 && (looksLikeRuns(line) || consistsOf(line, "xo.O*") && !consistsOf(line, ".*") ||
		consistsOf(line, "0123456789bo") && !consistsOf(line, "0123456789"))
}

// signatureOf is stricter after RLE, where any text may follow.
func (r *reader) signatureOf(line []byte) Format {
	if r.afterRLE && looksLikeProse(line) {
		return ""
	}
	return signature(line)
}

// looksLikeProse tells a sentence that starts as RLE or JSON does from the real thing.
func looksLikeProse(line []byte) bool {
	f := scan.Scanner{Text: line}
	if isPBM(line) || f.Take("[") && !f.Take("M2]") {
		return true
	}
	if f.Take("{") {
		return !f.Done() && !f.Take(`"`)
	}
	return f.Take("x") && f.Take("=") && !f.Done() && !scan.IsDigit(line[f.At]) && !f.Take("-")
}

// atNewFrame reports whether the current line, with any comments after it,
// plainly begins a frame. It moves the bytes of the current line.
func (r *reader) atNewFrame() bool {
	line, _ := r.piece()
	line = trimStart(line)
	if len(line) == 0 || line[0] != '#' && line[0] != '!' {
		return r.signatureOf(line) != "" || r.isFence(line)
	}
	if openedByWriter(line) == RLE {
		return true
	}
	if r.number < r.plainTill {
		return false
	}
	bang, opens := line[0] == '!', opensFrame(line)
	p := r.preview()
	if opens && p.header || p.format != "" || p.header && p.body || bang && p.drawn {
		return true
	}
	r.plainTill = r.number + p.lines
	return false
}

// endsDrawing is [reader.atNewFrame] below the rows of a drawing. There a "!"
// comment may be a remark on the next row, or the top of another .cells file.
func (r *reader) endsDrawing() bool {
	if !r.atNewFrame() {
		return false
	}
	p := r.preview()
	if !p.bang || p.named || p.header || p.format != "" {
		return true
	}
	const hint = `put comments above the rows, and a line "--" between patterns`
	if p.lines > 1 {
		r.warn(r.errorAt(0, "reading these comments as the start of another pattern").hint(hint))
		return true
	}
	r.warn(r.errorAt(0, "reading the rows above and below this comment as one pattern").hint(hint))
	return false
}

// skipSurroundings passes any fences and titles, and returns what follows them.
func (r *reader) skipSurroundings() (preview, error) {
	for {
		p := r.preview()
		if p.format == PBM || r.options.From == PNG {
			return p, nil
		}
		if err := r.refuseForeign(); err != nil {
			return p, err
		}
		if p.fenced && !r.hasHashRows() {
			for range p.lines + 1 {
				if err := r.passLine(); err != nil {
					return p, err
				}
			}
			r.amongText = r.frames > 0
			continue
		}
		if !p.body || p.fenced || p.runs || p.header || p.blocks || !r.mayHaveTitle() {
			return p, nil
		}
		if skipped, err := r.skipText(); !skipped || err != nil {
			return p, err
		}
	}
}

func (r *reader) mayHaveTitle() (may bool) {
	r.firstContent(func(line []byte) {
		_, _, isHeading := parseHeading(trimStart(line))
		may = !isHeading && !startsSeed(line) && (isRuled(line) || line[0] == '!' || r.hasWords(line))
	})
	return may && r.writtenAs == "" && r.named != Seed && !r.afterPBM &&
		slices.Contains([]Format{"", Grid, XO, Cells, Matrix, RLE, Life105, Life106, Seed1, MCell}, r.options.From)
}

// detect returns the format of the frame that starts here, or "" at the end.
func (r *reader) detect() (Format, error) {
	p, err := r.skipSurroundings()
	if err != nil {
		return "", err
	}
	r.signed = p.format
	switch {
	case r.options.From == PNG && (p.body || p.lines > 0):
		return PNG, nil
	case p.gaveUp && !p.body:
		return "", r.frameError("the comments and blank lines are past the limit of %d bytes", maxComments)
	case r.writtenAs == RLE && p.format == "" && (!p.body || p.lone):
		return "", r.cutOff("")
	case p.format == "" && !p.body && !p.header && !r.hasHashRows():
		if r.unknown != nil {
			return "", r.unknown
		}
		return "", nil
	case r.afterPBM && p.format == "":
		return "", r.frameError("there is more after the bitmap than its size allows")
	case r.options.From != "":
		return r.options.From, nil
	case p.format != "":
		return p.format, nil
	case p.runs && !p.bang:
		return RLE, nil
	case p.blocks && p.drawn && !p.bang:
		return Life105, nil
	case p.header && p.drawn:
		return Grid, nil
	case p.bang && p.drawn:
		return Cells, nil
	}
	return r.guess(p)
}

// firstContent calls look with the first line that is not blank or a comment.
func (r *reader) firstContent(look func(line []byte)) {
	r.lookAhead(func(line []byte) bool {
		if text := trimStart(line); len(text) == 0 || text[0] == '#' {
			return true
		}
		look(line)
		return false
	})
}

func (r *reader) refuseForeign() (err error) {
	r.firstContent(func(line []byte) {
		for _, f := range foreign {
			if bytes.HasPrefix(line, []byte(f.magic)) || utf8.ValidString(f.magic) && scan.HasPrefix(line, f.magic) {
				err = r.errorAt(0, "%s are not supported as input", f.what).hint(f.hint)
				return
			}
		}
		switch nul := bytes.IndexByte(line, 0); {
		case nul >= 0 && bytes.HasPrefix(line, []byte("BM")), len(line) == 2 && line[0] == 'P' && scan.IsDigit(line[1]):
			err = r.errorAt(0, "bitmap images are not supported as input").hint(imageHint)
		case bytes.HasPrefix(line, []byte("\x89PNG")):
			err = r.errorAt(0, "PNG images are not detected, since most are enlarged").hint(imageHint).of(ErrPicture)
		case isCellFreeCode(line):
			err = r.errorAt(0, "this apgcode names an object without giving its cells").hint("only codes that start with xs, xp or xq hold cells; Catagolue has a sample soup for the others")
		case scan.HasPrefix(line, csvHeader):
			err = r.errorAt(0, "csv summaries are not supported as input, since they have no cells").of(ErrSummary)
		case nul >= 0:
			err = r.errorAt(nul, "unknown format: this is binary data, not text").hint("UTF-16 text needs its byte order mark")
		}
	})
	return err
}

func startsSeed(line []byte) bool {
	f := scan.Scanner{Text: line}
	return f.Take("version") || f.Take("(o)") || f.Take("(x)")
}

// guess deals with a frame that has no signature.
func (r *reader) guess(p preview) (format Format, err error) {
	numbers := false
	r.firstContent(func(line []byte) {
		_, _, isHeading := parseHeading(trimStart(line))
		switch {
		case consistsOf(line, drawingAlphabet):
		case isHeading:
			format = Life106
		case p.header || p.bang:
		case startsSeed(line), r.named == Seed:
			format = Seed
		case r.named == RLE && consistsOf(line, rleAlphabet) && !consistsOf(line, "0123456789 \t"):
			format = RLE
		case r.named == Life106 && coordinatePair().Match(trimStart(line)):
			format = Life106
		default:
			numbers = r.alive == ""
		}
	})
	switch {
	case format != "":
		return format, nil
	case numbers && r.atBarePairs():
		r.firstContent(func([]byte) {
			err = r.errorAt(0, "coordinates need a header that says what they mean").
				hint(`add a first line "x,y", or "row,col" with row 0 at the top`).of(ErrMaybeCoordinates)
		})
		return "", err
	case p.header:
		return Grid, nil
	case p.bang || r.named == Cells:
		return Cells, nil
	}
	return XO, nil
}
