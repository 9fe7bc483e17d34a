package format

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"life/engine/scan"
)

// foreign lists the starts of files that people may take for patterns.
var foreign = [...]struct{ magic, what, hint string }{
	{"#MCell", "MCell files (.mcl)", "open it in Golly and save it as RLE"},
	{"@RULE", "Golly rule tables", ""},
	{"@TABLE", "Golly rule tables", ""},
	{"n_states:", "Golly rule tables", ""},
	{"num_states=", "Golly rule trees", ""},
	{"\x89PNG", "PNG images", imageHint},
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
	{"[{", "JSON arrays", arrayHint},
	{"[[", "JSON arrays", `give the cells in an object: {"cells":[[0,0],[1,0]]}`},
	{"```", "Markdown code blocks", "remove the lines of backquotes"},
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
	lines  int    // that came before the body or the signature
	gaveUp bool   // there was too much text to look through
}

func (r *reader) preview() (p preview) {
	p.gaveUp = r.lookAhead(func(line []byte) bool {
		line = trimStart(line)
		if !p.body {
			p.format = r.signatureOf(line)
			if p.format != "" {
				return false
			}
			if len(line) == 0 || line[0] == '#' && !consistsOf(line, hashRowAlphabet) || line[0] == '!' || string(line) == "#" {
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
			if p.drawn {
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
	return consistsOf(body, rleAlphabet) && (bytes.IndexByte(body, '$') >= 0 || ended)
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
		return r.signatureOf(line) != ""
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

// detect returns the format of the frame that starts here, or "" at the end.
func (r *reader) detect() (Format, error) {
	p := r.preview()
	if err := r.refuseForeign(); err != nil {
		return "", err
	}
	r.signed = p.format != ""
	switch {
	case p.gaveUp && !p.body:
		return "", r.frameError("the comments and blank lines are past the limit of %d bytes", maxComments)
	case p.format == "" && !p.body && !p.header && !r.hasHashRows():
		return "", nil
	case r.options.From != "":
		return r.options.From, nil
	case p.format != "":
		return p.format, nil
	case p.runs && !p.bang:
		return RLE, nil
	case p.blocks && p.drawn && !p.bang:
		return Life105, nil
	case p.header:
		return Grid, nil
	case p.bang:
		return Cells, nil
	}
	return r.guess()
}

// hasHashRows reports whether lines that all look like comments are a drawing.
func (r *reader) hasHashRows() (found bool) {
	r.lookAhead(func(line []byte) bool {
		if len(line) > 0 {
			found = consistsOf(line, "# ")
		}
		return found || len(line) == 0
	})
	return found
}

// firstContent calls look with the first line that is not blank or a comment.
func (r *reader) firstContent(look func(line []byte)) {
	r.lookAhead(func(line []byte) bool {
		if text := trimStart(line); len(text) == 0 || text[0] == '#' && !scan.HasPrefix(text, "#MCell") {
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
		case scan.HasPrefix(line, csvHeader):
			err = r.errorAt(0, "csv summaries are not supported as input, since they have no cells").of(ErrSummary)
		case string(line) == "[":
			err = r.errorAt(0, "JSON arrays are not supported as input").hint(arrayHint)
		case nul >= 0:
			err = r.errorAt(nul, "unknown format: this is binary data, not text").hint("UTF-16 text needs its byte order mark")
		}
	})
	return err
}

// guess deals with a frame that has no header of any kind.
func (r *reader) guess() (format Format, err error) {
	format = XO
	r.firstContent(func(line []byte) {
		text := strings.ToLower(string(trimStart(line[:min(len(line), 80)])))
		switch {
		case consistsOf(line, drawingAlphabet):
		case strings.HasPrefix(text, "version"), strings.HasPrefix(text, "(o)"), strings.HasPrefix(text, "(x)"), r.named == Seed:
			format = Seed
		case r.named == RLE && consistsOf(line, rleAlphabet):
			format = RLE
		case len(strings.Fields(text)) == 2 && strings.Trim(text, "0123456789-, \t") == "":
			format = Life106
			if r.named != Life106 {
				err = r.errorAt(0, "coordinates need a header that says what they mean").
					hint(`add a first line "#Life 1.06" for x y, or "#version=1.0" for row column`)
			}
		}
	})
	if format == XO && r.named == Cells {
		format = Cells
	}
	return format, err
}
