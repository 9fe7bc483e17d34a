package draw

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"life/format"
)

const maxSVGCells = 1 << 22

// svg starts a document. Its writer keeps the first error for Flush to return.
func svg(w io.Writer, width, height int, title string, theme Theme) *bufio.Writer {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">`+"\n", width, height)
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	fmt.Fprintf(out, "<title>%s</title>\n", escape.Replace(format.Plain(title)))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", width, height, hex(theme.palette()[paperInk]))
	return out
}

// SVG writes one scene.
func (p Picture) SVG(w io.Writer, s Scene) error {
	l, err := p.layOut(s)
	if err != nil {
		return err
	}
	if l.cols*l.rows > maxSVGCells {
		return tooLarge("%d rows of %d cells are past an SVG's limit of %d", l.rows, l.cols, maxSVGCells)
	}
	palette, side := p.Theme.palette(), l.dotSize
	paths := make([][]byte, len(palette)) // by ink
	dots := s.sample(l.window)
	for i := 0; i < len(dots); {
		x, y, n, colour := i%l.cols, i/l.cols, 1, dots[i].ink()
		for x+n < l.cols && dots[i+n].ink() == colour {
			n++
		}
		paths[colour] = fmt.Appendf(paths[colour], "M%d %dh%dv%dh%dz", x*side, y*side, n*side, side, -n*side)
		i += n
	}
	var lines, outlines []byte
	for x := 0; x <= l.cols && l.lines; x++ {
		lines = fmt.Appendf(lines, "M%d.5 0v%d", x*side, l.size().Y)
	}
	for y := 0; y <= l.rows && l.lines; y++ {
		lines = fmt.Appendf(lines, "M0 %d.5h%d", y*side, l.size().X)
	}
	thickness := min(float64(l.outlineWidth()), float64(side)/4)
	for i, d := range dots {
		if inner := float64(side) - thickness; d.conway {
			outlines = fmt.Appendf(outlines, "M%g %gh%gv%gh%gz", float64(i%l.cols*side)+thickness/2, float64(i/l.cols*side)+thickness/2, inner, inner, -inner)
		}
	}

	title := fmt.Sprintf("generation %d, population %s", s.Generation, s.Cells.Population())
	if s.Name != "" {
		title = s.Name + ", " + title
	}
	out := svg(w, l.size().X, l.size().Y, title, p.Theme)
	for colour, path := range paths {
		if path != nil && ink(colour) != paperInk {
			fmt.Fprintf(out, `<path fill="%s" shape-rendering="crispEdges" d="%s"/>`+"\n", hex(palette[colour]), path)
		}
	}
	if lines != nil {
		fmt.Fprintf(out, `<path stroke="%s" d="%s"/>`+"\n", hex(palette[lineInk]), lines)
	}
	if outlines != nil {
		fmt.Fprintf(out, `<path fill="none" stroke="%s" stroke-width="%g" d="%s"/>`+"\n", hex(palette[conwayInk]), thickness, outlines)
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}
