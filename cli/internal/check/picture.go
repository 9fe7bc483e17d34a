package check

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
)

// longestSideShown lets three grids stand side by side in 80 columns.
const longestSideShown = 22

// A panel is one grid of the picture.
type panel struct {
	title string
	cells cells.Set
	box   cells.Rect
}

// picture draws the case beside the expected answer, and the actual one if there is any.
func (r *Report) picture() string {
	t := r.shown
	whole := t.box().Union(t.expected.Bounds())
	focus := t.start.Bounds().Min
	var actual cells.Set
	if t.fault == wrongCells {
		actual = t.answer.over(t.expected)
		whole = whole.Union(actual.Bounds())
		focus, _ = t.expected.FirstDifference(actual)
	}
	view := viewAround(focus, whole)

	panels := []panel{{"given", t.start, view}, {"expected", t.expected, view}}
	if t.fault == wrongCells {
		panels = append(panels, panel{"actual", actual, view})
	} else if t.answer != nil {
		ownBox := cells.Box(0, 0, t.answer.cols, t.answer.rows)
		panels = append(panels, panel{"actual", t.answer.cells, viewAround(cells.Point{}, ownBox)})
	}

	text := sideBySide(panels, r.program.Dialect.Symbols)
	if view != t.box() {
		text += fmt.Sprintf("    (rows %d to %d, and columns %d to %d)\n", view.Min.Y, view.Max.Y-1, view.Min.X, view.Max.X-1)
	}
	return text
}

// viewAround returns as much of a box as can be shown, with a cell in it.
func viewAround(focus cells.Point, box cells.Rect) cells.Rect {
	cols := min(box.Cols(), longestSideShown)
	rows := min(box.Rows(), longestSideShown)
	x := min(max(focus.X-cols/2, box.Min.X), box.Max.X-cols)
	y := min(max(focus.Y-rows/2, box.Min.Y), box.Max.Y-rows)
	return cells.Box(x, y, cols, rows)
}

func sideBySide(panels []panel, symbols Symbols) string {
	const gap = "    "
	var columns [][]string
	height := 0
	for _, p := range panels {
		lines := p.lines(symbols)
		columns = append(columns, lines)
		height = max(height, len(lines))
	}

	var text strings.Builder
	for i := range height {
		var line strings.Builder
		for _, column := range columns {
			width := max(len(column[0]), utf8.RuneCountInString(column[len(column)-1]))
			entry := ""
			if i < len(column) {
				entry = column[i]
			}
			fmt.Fprintf(&line, "%s%-*s", gap, width, entry)
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}

// lines returns the title and the rows. They have the program's symbols, if those can be seen.
func (p panel) lines(symbols Symbols) []string {
	if !symbols.given() || symbols.Dead == ' ' {
		symbols = Symbols{Dead: 'o', Alive: 'x'}
	}
	lines := []string{p.title}
	for y := p.box.Min.Y; y < p.box.Max.Y; y++ {
		var line strings.Builder
		for x := p.box.Min.X; x < p.box.Max.X; x++ {
			line.WriteRune(symbols.of(p.cells.At(cells.Point{X: x, Y: y})))
		}
		lines = append(lines, line.String())
	}
	return lines
}

// of returns the symbol for a state. Those above 9 share one.
func (s Symbols) of(state cells.State) rune {
	switch {
	case state == cells.Dead:
		return s.Dead
	case state == cells.Alive:
		return s.Alive
	case state <= 9:
		return '0' + rune(state)
	}
	return '+'
}
