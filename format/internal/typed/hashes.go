package typed

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"life/format/internal/fault"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// This file tells comments from rows. "#" starts a comment, but may also be a live cell.

// MayBeHashRow reports whether a line is like "#--#" or "#,,#", or that with a typo.
func (j Judge) MayBeHashRow(text []byte) bool {
	if _, tagged := syntax.CutTag(text, "CDNO"); tagged || j.Written {
		return false
	}
	if syntax.ConsistsOf(text, CellSymbols+Punctuation) {
		return true
	}
	if j.HasWords(text) {
		return false
	}
	symbols := symbolsOf(text)
	return j.isMostlyCells(symbols) || len(distinct(symbols)) <= 2 || j.Alive != ""
}

// CommentLikeRow gives a warning the words for a comment that may be meant as a row, and returns it.
func CommentLikeRow(warning *fault.Error) *fault.Error {
	warning.Problem = "reading this line as a comment, though it starts like a row of cells"
	return warning
}

// IsHashRowWithRemark reports whether a line is like "#.# top", or like "### top" below the row ".#.".
func IsHashRowWithRemark(line, above []byte) bool {
	row, remark, _ := bytes.Cut(line, []byte(" "))
	if !syntax.ConsistsOf(row, "#.") || syntax.ConsistsOf(remark, HashAlphabet) {
		return false
	}
	isLikeRowAbove := len(row) > 1 && len(row) == len(above) && syntax.ConsistsOf(above, "#.")
	hasBothSymbols := bytes.Count(row, []byte("#")) > 1 && bytes.ContainsRune(row, '.')
	return isLikeRowAbove || hasBothSymbols
}

// looksLikeRemark reports whether a blank follows the "#", as in "# ---". A line with
// a blank after every symbol, such as "# - #", is a row with gaps instead.
func looksLikeRemark(line []byte) bool {
	words := bytes.Fields(line)
	return string(words[0]) == "#" && (len(words) < 3 || len(words) < len(symbolsOf(line)))
}

// isHashRowByItself reports whether a line has "#" and one symbol for dead cells.
func (j Judge) isHashRowByItself(text []byte) bool {
	if !j.MayBeHashRow(text) || looksLikeRemark(text) {
		return false
	}
	hasKnownSymbols := j.Alive != "" || syntax.ConsistsOf(text, "#-_."+Punctuation+scan.NoBreakSpace)
	return hasKnownSymbols && len(distinct(symbolsOf(text))) <= 2
}

// AreHashRows reports whether the comments that some lines start with are in truth
// a drawing. Only the first frame of an input may have real comments among such rows.
func (j Judge) AreHashRows(lines iter.Seq[[]byte], firstFrame bool) bool {
	var (
		solid    int // rows of only "#" and blanks
		mixed    int // rows with a symbol for dead cells
		comments int
		width    int  // of the first row
		ragged   bool // some row has another width
		several  bool // some row has more than one "#"
	)
	for line := range lines {
		text := syntax.TrimStart(line)
		if len(text) == 0 {
			continue
		}
		if !syntax.IsComment(text) {
			break
		}
		switch {
		case syntax.ConsistsOf(line, "# "):
			solid++
		case text[0] == '#' && j.isHashRowByItself(text):
			mixed++
		default:
			comments++
			continue
		}
		width = cmp.Or(width, len(line))
		ragged = ragged || len(line) != width
		several = several || bytes.Count(line, []byte("#")) > 1
	}
	if mixed == 0 {
		return solid > 0 && comments == 0
	}
	isBlock := !ragged && several && solid+mixed > 1
	return isBlock && (comments == 0 || firstFrame)
}

// sortOutHashes turns the lines that start with "#" into comments, unless the
// frame is drawn in "#". A line such as "#..O" stays, to be refused as a mixture.
func (g *guesser) sortOutHashes() {
	if !slices.ContainsFunc(g.lines, func(l line) bool { return l.kind != Row }) {
		return
	}
	if !g.isDrawnInHashes() {
		g.result.Comments = g.moveToComments(g.result.Comments, g.commentsAmongOtherSymbols())
		return
	}
	g.result.Comments = g.moveToComments(g.result.Comments, g.commentsAmongHashes())
	if len(g.lines) == 0 || len(g.result.Comments) == 0 {
		return
	}
	// Next to comments, a line such as "#####" may be meant as their border.
	if top := g.lines[0]; top.kind == MaybeRow && syntax.ConsistsOf(g.textOf(top), "# ") {
		g.warn(fault.AtLine(g.File, g.FirstLine+int(top.number), `reading this line of "#" as a row of cells, not as a comment`))
	}
}

// isDrawnInHashes reports whether "#" is the symbol of live cells, or of dead ones.
func (g *guesser) isDrawnInHashes() bool {
	if g.Alive != "" {
		return strings.Contains(g.Alive, "#") || g.hashIsDead()
	}
	sizeLines := 0
	for _, l := range g.lines {
		text := g.textOf(l)
		if l.kind != Row || syntax.ConsistsOf(text, HashAlphabet) {
			continue
		}
		switch {
		case !g.Unusual:
			return false
		case bytes.ContainsRune(text, '#'):
			return true
		case sizeLines < 2 && parseSize(text) != nil:
			sizeLines++
		case numbersColumns(text):
			// Its digits are no cells either.
		case bytes.ContainsAny(text, "xXoO*01eE"): // The "e" is that of "true" and "false".
			return false
		}
	}
	// An empty frame of ours has a header with its population, and perhaps comments.
	return !g.Headed || !g.Counted || g.Has(".")
}

// hashIsDead reports whether "#" is drawn beside the live symbols that the user gave,
// as in "#@#", and nothing else stands for dead cells.
func (g *guesser) hashIsDead() bool {
	alphabet := "#" + g.Alive + Punctuation
	mixed := false
	for _, l := range g.lines {
		text := g.textOf(l)
		if !syntax.ConsistsOf(text, alphabet) {
			if l.kind == Row && parseSize(text) == nil {
				return false
			}
			continue
		}
		hasBoth := bytes.ContainsRune(text, '#') && bytes.ContainsAny(text, g.Alive)
		mixed = mixed || hasBoth && !looksLikeRemark(text)
	}
	return mixed
}

// commentsAmongOtherSymbols returns a test for the comments of a drawing that is
// not in "#". The test must be given each line in order.
func (g *guesser) commentsAmongOtherSymbols() func(line) bool {
	dotted := slices.ContainsFunc(g.lines, func(l line) bool {
		return l.kind == Row && bytes.ContainsRune(g.textOf(l), '.')
	})
	isDivider := func(text []byte) bool {
		if !syntax.ConsistsOf(text, HashAlphabet) {
			return false
		}
		return !dotted || !bytes.ContainsRune(text, '.') || bytes.HasPrefix(text, []byte("# "))
	}
	// This accepts "#*#" above "***", where "#" may stand for dead cells.
	var firstRow []byte
	if i := slices.IndexFunc(g.lines, func(l line) bool { return l.kind == Row && !l.blank() }); i >= 0 {
		firstRow = g.Line(i)
	}
	isLikeRow := func(text []byte) bool {
		return len(text) == len(firstRow) && !syntax.ConsistsOf(text, HashAlphabet)
	}
	begun := false
	return func(l line) bool {
		text := g.textOf(l)
		isTitle := !begun && !bytes.ContainsRune(text, '.')
		isComment := l.kind == MaybeComment || l.kind == MaybeRow && (isDivider(text) || isTitle)
		if !isComment && !l.blank() {
			begun = true
		}
		if isComment && l.kind == MaybeRow && isLikeRow(text) {
			g.warn(CommentLikeRow(g.errorIn(l, 0, "")))
		}
		return isComment
	}
}

// commentsAmongHashes returns a test for the comments of a drawing in "#". A line
// is a row if it has the symbols of the others. If it has only their length, it
// is a row with a typo, or the first to show the symbol for dead cells.
func (g *guesser) commentsAmongHashes() func(line) bool {
	const mostKnown = 1 << 10
	known := "#" + g.Alive + Punctuation

	// A line such as "#---" is more likely a divider, unless only such lines show dead cells.
	rowsShowDead := slices.ContainsFunc(g.lines, func(l line) bool {
		return l.kind != MaybeComment && !syntax.ConsistsOf(g.textOf(l), known)
	})
	isLikelyRow := func(text []byte) bool {
		mayBeDivider := rowsShowDead && bytes.Count(text, []byte("#")) <= 1
		return !mayBeDivider && g.isHashRowByItself(syntax.TrimStart(text))
	}

	rowsOfLength := map[int]int{}
	for _, l := range g.lines {
		text := g.textOf(l)
		if l.kind != MaybeComment || isLikelyRow(text) {
			rowsOfLength[len(text)]++
		}
		isCells := l.kind != MaybeComment && !IsUnderline(text)
		addsSymbols := isCells && len(known) < mostKnown && !syntax.ConsistsOf(text, known)
		if addsSymbols && parseSize(text) == nil {
			known += string(distinct(symbolsOf(text)))
		}
	}

	return func(l line) bool {
		if l.kind != MaybeComment {
			return false
		}
		text := g.textOf(l)
		othersAsLong := rowsOfLength[len(text)]
		if isLikelyRow(text) {
			othersAsLong--
		}
		isShapedLikeRows := othersAsLong > 0 && !looksLikeRemark(text)
		if syntax.ConsistsOf(text, known) || isShapedLikeRows {
			g.Unusual = true
			return false
		}
		return true
	}
}
