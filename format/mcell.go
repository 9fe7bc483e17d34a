package format

import (
	"bytes"
	"slices"
	"strings"

	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// Every line of an MCell file is "#", a keyword and a value. The cells are runs
// as in RLE, over any number of "#L" lines.

type mcellReader struct {
	*reader
	runs     runReader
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

func readMCell(r *reader) error {
	m := mcellReader{reader: r, runs: runReader{reader: r, manyStates: true}}
	begun := false
	for line, ok := r.line(); ok; line, ok = r.line() {
		text := trimStart(line)
		keyword := mcellKeyword(text)
		foreign := keyword != "L" && keyword != "D" && m.hasCells
		if begun && (opensFrame(text) || isNotice(line) || r.isFence(text) || foreign && r.atNewFrame()) {
			break
		}
		begun = begun || keyword == "MCELL" || keyword == "L"
		line, _ = r.line()
		if err := m.readLine(keyword, line); err != nil {
			return err
		}
		r.next()
	}
	return m.place()
}

// mcellKeyword returns the letters after a line's "#", as capitals.
func mcellKeyword(text []byte) string {
	word, ok := bytes.CutPrefix(text, []byte("#"))
	if !ok {
		return ""
	}
	rest := bytes.TrimLeftFunc(word, func(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' })
	return strings.ToUpper(string(word[:len(word)-len(rest)]))
}

func (m *mcellReader) readLine(keyword string, line []byte) error {
	f := scan.Scanner{Text: line}
	if f.Done() {
		return nil
	}
	if !f.Take("#") {
		return m.errorAt(f.At, `every line of an MCell file starts with "#"`).hint(`a line of cells starts with "#L"`)
	}
	f.At += len(keyword)
	switch keyword {
	case "L":
		return m.readCells(line, f.At)
	case "D":
		return m.addComment(bytes.TrimPrefix(line[f.At:], []byte(" ")))
	case "", "C", "N", "O":
		return m.readRemark(line)
	case "GAME":
		m.game = label(f.Rest())
	case "RULE", "GOLLY":
		return m.readRuleLine(keyword, &f)
	case "BOARD":
		m.board.Cols = f.Number("the board's width", 1, rule.MaxGridSide)
		f.Need("x")
		m.board.Rows = f.Number("the board's height", 1, rule.MaxGridSide)
		return f.End()
	case "WRAP":
		m.wraps = f.Number("WRAP", 0, 1) == 1
		return f.End()
	default:
		if !slices.Contains(mcellSettings, keyword) && m.stillWarns() {
			m.warn(m.errorAt(0, "skipping a line with the unknown keyword %.40q", keyword))
		}
	}
	return nil
}

// readRuleLine obeys only the first rule. Golly's name for one stands above
// MCell's own notation, which may take several lines.
func (m *mcellReader) readRuleLine(keyword string, f *scan.Scanner) error {
	f.Done()
	switch {
	case m.ruled:
		return nil
	case m.hasCells:
		return m.errorAt(0, "the rule must come before the cells")
	case keyword == "RULE" && !slices.Contains(mcellGames, strings.ToLower(m.game)):
		return m.errorAt(f.At, "the rules of MCell's game %.40q are not supported", m.game).
			hint(`name a rule table in a line "#GOLLY NAME" above this one`)
	}
	return m.readRule(f.Text, f.At)
}

// readCells restates a line as RLE, byte for byte, and decodes that.
func (m *mcellReader) readCells(line []byte, from int) error {
	m.hasCells = true
	// Under a rule with two states, MCell's letters tell a live cell's age.
	ages := m.Rule.States() == 2 && !m.marked
	runs := bytes.Clone(line)
	for at := from; at < len(line); at++ {
		c := line[at]
		prefix, letter := 'a' <= c && c <= 'j', 'A' <= c && c <= 'X'
		switch {
		case prefix:
			runs[at] = c - 'a' + 'p'
		case letter && ages:
			runs[at], m.runs.prefix = 'A', 0
		case !letter && !scan.IsDigit(c) && !scan.IsBlank(c) && strings.IndexByte(".$"+noBreakSpace, c) < 0:
			return m.errorAt(at, "%s does not belong in MCell's cells", scan.Describe(line[at:])).
				hint(`cells are "." and "A" to "X", and "$" ends a row`)
		}
		if err := m.runs.other(runs, at); err != nil {
			return err
		}
	}
	return nil
}

// place puts the cells on the board, if there is one, where Golly puts them.
func (m *mcellReader) place() error {
	grid := m.Rule.Grid()
	switch {
	case m.runs.count != 0 || m.runs.prefix != 0:
		return m.frameError("the cells stop in the middle of a run, so the file may have been cut off")
	case !m.ruled && m.game != "" && !strings.EqualFold(m.game, "life"):
		return m.frameError(`MCell's game %.40q needs a line "#RULE"`, m.game)
	case !m.board.IsPlane() && !grid.IsPlane():
		return m.frameError(`both the rule and "#BOARD" give a grid`)
	case !m.board.IsPlane():
		grid = m.board
		if m.wraps {
			grid.Topology = rule.Torus
		}
	}
	m.Rule = m.Rule.WithGrid(grid)
	set := m.builder.Set()
	var corner cells.Point
	if box := set.Bounds(); grid.Finite() {
		corner = cells.Point{X: (grid.Cols - box.Cols() + 1) >> 1, Y: (grid.Rows - box.Rows() + 1) >> 1}
	}
	m.placeAt(set, corner)
	return nil
}
