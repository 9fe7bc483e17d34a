package draw

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"strings"

	"life/format"
)

const maxSVGCells = 1 << 22

// An svg is a document being written. Its writer keeps the first error for the end.
type svg struct {
	w       *bufio.Writer
	palette palette
}

func escaped(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(format.Plain(text))
}

func newSVG(w io.Writer, size image.Point, title string, p palette) svg {
	out := svg{bufio.NewWriter(w), p}
	fmt.Fprintf(out.w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">`+"\n", size.X, size.Y)
	fmt.Fprintf(out.w, "<title>%s</title>\n", escaped(title))
	fmt.Fprintf(out.w, `<rect width="%d" height="%d" fill="%s"/>`+"\n", size.X, size.Y, p.hex(paperInk))
	return out
}

func (out svg) end() error {
	fmt.Fprintln(out.w, "</svg>")
	return out.w.Flush()
}

func (out svg) labels(labels []label, family string) {
	for _, l := range labels {
		fmt.Fprintf(out.w, `<text x="%d" y="%d" text-anchor="%s" font-family="%s" font-size="13" fill="%s">%s</text>`+"\n",
			l.at.X, l.at.Y+baseline, l.anchor, family, out.palette.hex(greyInk(l.strength())), escaped(l.text))
	}
}

// path writes a path unless it is empty. The ink's colour takes the place of %s in the attributes.
func (out svg) path(attributes string, i ink, data []byte) {
	if data != nil {
		fmt.Fprintf(out.w, "<path "+attributes+` d="%s"/>`+"\n", out.palette.hex(i), data)
	}
}

// SVG writes the page.
func (p Page) SVG(w io.Writer) error {
	if len(p.panels) == 0 {
		return errNoScene
	}
	dots := 0
	for _, panel := range p.panels {
		dots += panel.cols * panel.rows
	}
	if dots > maxSVGCells {
		return tooLarge("%d cells are past an SVG's limit of %d", dots, maxSVGCells)
	}
	out := newSVG(w, p.size, p.title(), p.palette)
	for _, panel := range p.panels {
		out.panel(panel)
		out.labels(panel.labels(), "monospace")
	}
	return out.end()
}

func (p Page) title() string {
	if len(p.panels) > 1 {
		return fmt.Sprint(len(p.panels), " frames")
	}
	s := p.panels[0].Scene
	if s.Name == "" {
		return counts(s)
	}
	return s.Name + ", " + counts(s)
}

// shapes are the paths of a panel.
type shapes struct {
	fills           [256][]byte // by ink
	lines, outlines []byte
}

func (out svg) panel(p panel) {
	var s shapes
	thickness := min(float64(p.outlineWidth()), float64(p.dotSize)/4)
	fill := `fill="%s"`
	line := `stroke="%s"`
	if p.hexagons {
		s.addHexagons(p, out.palette, thickness)
		line = `fill="none" ` + line
	} else {
		s.addSquares(p, out.palette, thickness)
		fill += ` shape-rendering="crispEdges"`
	}
	for i, path := range &s.fills {
		if ink(i) != paperInk {
			out.path(fill, ink(i), path)
		}
	}
	out.path(line, lineInk, s.lines)
	out.path(fmt.Sprintf(`fill="none" stroke="%%s" stroke-width="%g"`, thickness), conwayInk, s.outlines)
}

func (s *shapes) addSquares(p panel, inks palette, thickness float64) {
	dots := p.sample(p.window, window.density)
	side := p.dotSize - p.seam
	corner := func(i int) image.Point {
		return p.at.Add(p.place(i%p.cols, i/p.cols)).Add(image.Pt(p.seam/2, p.seam/2))
	}
	for i := 0; i < len(dots); {
		// Without seams, the dots of one colour that follow in a row make one rectangle.
		colour := inks.ink(dots[i])
		n := 1
		for p.seam == 0 && i%p.cols+n < p.cols && inks.ink(dots[i+n]) == colour {
			n++
		}
		s.fills[colour] = fmt.Appendf(s.fills[colour], "M%d %dh%dv%dh%dz", corner(i).X, corner(i).Y, n*side, side, -n*side)
		i += n
	}
	if p.lines {
		for x := range p.cols + 1 {
			s.lines = fmt.Appendf(s.lines, "M%d.5 %dv%d", p.at.X+x*side, p.at.Y, p.size().Y)
		}
		for y := range p.rows + 1 {
			s.lines = fmt.Appendf(s.lines, "M%d %d.5h%d", p.at.X, p.at.Y+y*side, p.size().X)
		}
	}
	// A stroke is centred on its path, so an outline's path runs inside the square.
	inner := float64(side) - thickness
	for i, d := range dots {
		if d.conway {
			x := float64(corner(i).X) + thickness/2
			y := float64(corner(i).Y) + thickness/2
			s.outlines = fmt.Appendf(s.outlines, "M%g %gh%gv%gh%gz", x, y, inner, inner, -inner)
		}
	}
}

func (s *shapes) addHexagons(p panel, inks palette, thickness float64) {
	width, height := float64(p.dotSize), float64(p.rowHeight()+p.tip())
	add := func(path []byte, at image.Point, narrower float64) []byte {
		scale := (width - narrower) / width
		half := width * scale / 2
		tip := float64(p.tip()) * scale
		side := float64(p.rowHeight()-p.tip()) * scale
		// The path starts at the top point, and goes clockwise.
		return fmt.Appendf(path, "M%.1f %.1fl%.2f %.2fv%.2fl-%.2[3]f %.2[4]fl-%.2[3]f -%.2[4]fv-%.2[5]fz",
			float64(at.X)+width/2, float64(at.Y)+(height-side-2*tip)/2, half, tip, side)
	}
	p.eachHexagon(func(at image.Point, d dot) {
		if colour := inks.ink(d); colour != paperInk {
			s.fills[colour] = add(s.fills[colour], at, float64(p.seam))
		}
		if p.lines {
			s.lines = add(s.lines, at, 0)
		}
		if d.conway {
			s.outlines = add(s.outlines, at, float64(p.seam)+thickness)
		}
	})
}
