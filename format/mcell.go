package format

import (
	"bytes"
	"slices"
	"strings"

	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/rle"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// Every line of an MCell file is "#", a keyword and a value. The cells are runs
// as in RLE, over any number of "#L" lines.

func isMCellHeader(line []byte) bool { return scan.HasPrefix(line, "#MCell") }

type mcellReader struct {
	*draft
	runs     rle.Decoder
	game     string // the family of the rule, which decides its notation
	board    rule.Grid
	wraps    bool
	hasCells bool
}

var (
	// mcellGames are the families whose rules are written, or named, as Golly's are.
	mcellGames = []string{"", "life", "generations", "larger than life", "special rules"}
	// mcellSettings say how MCell shows a pattern.
	mcellSettings = []string{"MCELL", "SPEED", "CCOLORS", "COLORING", "PALETTE"}
)

func readMCell(d *draft) error {
	const manyStates = true
	r := mcellReader{draft: d, runs: rle.NewDecoder(d.in, d.collected, d, manyStates)}
	begun := false
	for line, ok := d.in.Line(); ok; line, ok = d.in.Line() {
		keyword := mcellKeyword(syntax.TrimStart(line))
		if begun && r.endsBefore(line, keyword) {
			break
		}
		begun = begun || keyword == "MCELL" || keyword == "L"
		line, _ = d.in.Line() // Looking ahead may have moved it.
		if err := r.readLine(keyword, line); err != nil {
			return err
		}
		d.in.Next()
	}
	return r.place()
}

// mcellKeyword returns the letters after a line's "#", as capitals.
func mcellKeyword(text []byte) string {
	if !syntax.StartsWith(text, '#') {
		return ""
	}
	end := 1
	for end < len(text) && syntax.IsLetter(text[end]) {
		end++
	}
	return strings.ToUpper(string(text[1:end]))
}

// endsBefore reports whether the current line is no longer this frame's.
func (r *mcellReader) endsBefore(line []byte, keyword string) bool {
	text := syntax.TrimStart(line)
	if opensFrame(text) || isNotice(line) || r.in.IsFence(text) {
		return true
	}
	// Only more cells and comments are expected once the cells have begun.
	isUnexpected := r.hasCells && keyword != "L" && keyword != "D"
	return isUnexpected && r.atNewFrame()
}

func (r *mcellReader) readLine(keyword string, line []byte) error {
	s := scan.Scanner{Text: line}
	if s.Done() {
		return nil
	}
	if !s.Take("#") {
		return r.in.ErrorAt(s.At, `every line of an MCell file starts with "#"`).WithHint(`a line of cells starts with "#L"`)
	}
	s.At += len(keyword)
	switch keyword {
	case "L":
		return r.readCells(line, s.At)
	case "D":
		return r.addComment(syntax.DropSpace(line[s.At:]))
	case "", "C", "N", "O":
		return r.readRemark(line)
	case "GAME":
		r.game = label(s.Rest())
	case "RULE", "GOLLY":
		return r.readRuleLine(keyword, &s)
	case "BOARD":
		r.board.Cols = s.Number("the board's width", 1, rule.MaxGridSide)
		s.Need("x")
		r.board.Rows = s.Number("the board's height", 1, rule.MaxGridSide)
		return s.End()
	case "WRAP":
		r.wraps = s.Number("WRAP", 0, 1) == 1
		return s.End()
	default:
		if !slices.Contains(mcellSettings, keyword) && r.stillWarns() {
			r.warn(r.in.ErrorAt(0, "skipping a line with the unknown keyword %.40q", keyword))
		}
	}
	return nil
}

// readRuleLine obeys only the first rule. Golly's name for one stands above
// MCell's own notation, which may take several lines.
func (r *mcellReader) readRuleLine(keyword string, s *scan.Scanner) error {
	syntax.SkipBlanks(s)
	switch {
	case r.stated.given:
		return nil
	case r.hasCells:
		return r.in.ErrorAt(0, "the rule must come before the cells")
	case keyword == "RULE" && !slices.Contains(mcellGames, strings.ToLower(r.game)):
		return r.in.ErrorAt(s.At, "the rules of MCell's game %.40q are not supported", r.game).
			WithHint(`name a rule table in a line "#GOLLY NAME" above this one`)
	}
	return r.readRule(s.Text, s.At)
}

// readCells restates a line as RLE, byte for byte, and decodes that.
func (r *mcellReader) readCells(line []byte, from int) error {
	r.hasCells = true
	// Under a rule with two states, MCell's letters tell a live cell's age.
	lettersAreAges := r.States() == 2 && !r.stated.marked
	asRLE := bytes.Clone(line)
	for at := from; at < len(line); at++ {
		switch c := line[at]; {
		case 'a' <= c && c <= 'j': // MCell's prefixes start at "a", and RLE's at "p".
			asRLE[at] = c - 'a' + 'p'
		case 'A' <= c && c <= 'X':
			if lettersAreAges {
				asRLE[at] = 'A'
				r.runs.DropPrefix()
			}
		case !scan.IsBlank(c) && strings.IndexByte(syntax.Digits+".$"+scan.NoBreakSpace, c) < 0:
			return r.in.ErrorAt(at, "%s does not belong in MCell's cells", scan.Describe(line[at:])).
				WithHint(`cells are "." and "A" to "X", and "$" ends a row`)
		}
		if err := r.runs.DecodeByte(asRLE, at); err != nil {
			return err
		}
	}
	return nil
}

// place puts the cells on the board, if there is one, where Golly puts them.
func (r *mcellReader) place() error {
	grid := r.Rule.Grid()
	switch {
	case r.runs.WithinItem():
		return r.frameError("the cells stop in the middle of a run, so the file may have been cut off")
	case !r.stated.given && r.game != "" && !strings.EqualFold(r.game, "life"):
		return r.frameError(`MCell's game %.40q needs a line "#RULE"`, r.game)
	case !r.board.IsPlane() && !grid.IsPlane():
		return r.frameError(`both the rule and "#BOARD" give a grid`)
	case !r.board.IsPlane():
		grid = r.board
		if r.wraps {
			grid.Topology = rule.Torus
		}
	}
	r.Rule = r.Rule.WithGrid(grid)
	set := r.collected.Set()
	var corner cells.Point
	if box := set.Bounds(); grid.Finite() {
		corner.X = (grid.Cols - box.Cols() + 1) >> 1
		corner.Y = (grid.Rows - box.Rows() + 1) >> 1
	}
	r.placeAt(set, corner)
	return nil
}
