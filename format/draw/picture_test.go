package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// runOf returns the first generations of a drawing, whose live cells are x.
func runOf(t *testing.T, generations int, rows ...string) (scenes []Scene) {
	t.Helper()
	var points []cells.Point
	for y, row := range rows {
		for x, c := range row {
			if c == 'x' {
				points = append(points, cells.Point{X: int64(x), Y: int64(y)})
			}
		}
	}
	s := sceneOf(points...)
	for range generations {
		scenes = append(scenes, s)
		s.Frame = must(engine.Step(t.Context(), s.Frame, 1, engine.Options{}))
	}
	return scenes
}

func TestPresenceAgreesWithDensity(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(side int64) cells.Point {
		return cells.Point{X: random.Int64N(side) - side/2, Y: random.Int64N(side) - side/2}
	}
	for i := range 600 {
		var b cells.Builder
		for range 1 + random.IntN(200) {
			b.AddRun(cells.Run{Start: point(600), Len: 1 + random.Int64N(1<<random.IntN(9)), State: cells.State(1 + random.IntN(3))})
		}
		set := b.Set()
		w := window{corner: point(900), cols: 1 + random.IntN(30), rows: 1 + random.IntN(30), zoom: 1 + random.IntN(10)}
		if i%2 == 0 {
			set = asTree(set)
			w.corner = cells.Point{X: w.corner.X >> w.zoom << w.zoom, Y: w.corner.Y >> w.zoom << w.zoom}
		}
		shift := point(99)
		set = set.Translate(shift)
		w.corner = w.corner.Add(shift)
		if !slices.EqualFunc(w.presence(set), w.density(set), func(a, b float64) bool { return (a > 0) == (b > 0) }) {
			t.Fatalf("case %d differs, in %+v", i, w)
		}
	}
}

// asTree returns the same cells, kept as a quadtree.
func asTree(set cells.Set) cells.Set {
	var (
		b         cells.TreeBuilder
		duplicate func(n cells.Node, level int) cells.Node
	)
	tree := set.Tree(cells.Point{})
	duplicate = func(n cells.Node, level int) cells.Node {
		if n == 0 {
			return 0
		}
		if level == cells.LeafLevel {
			return b.Leaf(tree.Leaf(n))
		}
		children := tree.Children(n)
		for q, child := range children {
			children[q] = duplicate(child, level-1)
		}
		return b.Branch(children)
	}
	return b.Set(duplicate(tree.Root()))
}

func TestFollowingAShipLoopsWithoutSwaying(t *testing.T) {
	scenes := runOf(t, 12, "x..x.", "....x", "x...x", ".xxxx")
	views := Picture{Follow: true}.views(scenes)
	for i, view := range views {
		if !scenes[i].Box().In(view) || view.Min.Y != views[0].Min.Y || view.Cols() != 7 || view.Rows() != 7 {
			t.Errorf("view %d is %v", i, view)
		}
		if i >= 4 && view != views[i-4].Add(cells.Point{X: 2}) {
			t.Errorf("view %d is %v, and a period before it was %v", i, view, views[i-4])
		}
	}
}

func TestEveryStateCanHaveItsColour(t *testing.T) {
	var b cells.Builder
	s := Scene{Frame: engine.Frame{Rule: must(rule.Parse("B2/S/C200"))}}
	for state := range 200 {
		b.Add(cells.Point{X: int64(state)}, cells.State(state))
		s.Colours = append(s.Colours, color.RGBA{uint8(state), uint8(255 - state), 95, 255})
	}
	s.Cells = b.Set()
	var file bytes.Buffer
	if err := (Picture{CellSize: 1, Fixed: cells.Box(0, 0, 200, 1)}).PNG(&file, s); err != nil {
		t.Fatal(err)
	}
	img := must(png.Decode(&file))
	for x, want := range s.Colours {
		if got := color.RGBAModel.Convert(img.At(x, 0)); got != want {
			t.Fatalf("state %d is %v, want %v", x, got, want)
		}
	}
	const springGreen = 47 // #00ff5f
	if row := (View{Cols: 2, Rows: 1}).Paint(s, true)[0]; row[0].Back != springGreen || row[2].Fore != springGreen {
		t.Errorf("on a terminal: %v", row)
	}
}

func TestTheSixNeighboursOfAHexagonAreEquallyFar(t *testing.T) {
	s := runOf(t, 1, "xx.", "xxx", ".xx")[0]
	s.Rule = must(rule.Parse("B2/S34H"))
	page := must(Picture{CellSize: 30}.Page(s))
	p := page.panels[0]
	img := page.paint()
	middle := func(c cells.Point) image.Point {
		return p.place(int(c.X-p.corner.X), int(c.Y-p.corner.Y)).Add(image.Pt(15, 17))
	}
	for c := range s.Cells.All() {
		d := middle(c).Sub(middle(cells.Point{X: 1, Y: 1}))
		if square := d.X*d.X + d.Y*d.Y; square != 0 && square != 900 && square != 901 {
			t.Errorf("%v is %v from the middle", c, d)
		}
		if at := middle(c); img.ColorIndexAt(at.X, at.Y) != liveInk {
			t.Errorf("%v is not drawn", c)
		}
	}
	if top := middle(cells.Point{}); img.ColorIndexAt(top.X, top.Y-13) != liveInk || img.ColorIndexAt(top.X-12, top.Y-13) != paperInk {
		t.Error("a cell has no pointed top")
	}
}

func TestNameStaysTextInACaption(t *testing.T) {
	s := sceneOf(cells.Point{})
	s.Name = "</text><a>&%s\n生"
	page := must(Picture{Caption: true}.Page(s))
	var file bytes.Buffer
	var parsed struct {
		Lines []string `xml:"text"`
	}
	err := errors.Join(page.SVG(&file), xml.Unmarshal(file.Bytes(), &parsed))
	if want := []string{"</text><a>&%s 生", "generation 0, population 1"}; err != nil || !slices.Equal(parsed.Lines, want) {
		t.Errorf("got %q, %v", parsed.Lines, err)
	}
	img := page.paint()
	if foot := img.Pix[len(img.Pix)-(padding+lineHeight)*img.Stride:]; slices.Max(foot) == paperInk {
		t.Error("the pixels have no caption")
	}
}

func TestSheetPastTheLimitIsRefused(t *testing.T) {
	a := Animation{scenes: slices.Repeat(runOf(t, 1, "xx", "xx"), 500)}
	if _, err := a.Sheet(20); err != nil {
		t.Error(err)
	}
	if _, err := a.Sheet(1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestFilmWaitsOnlyForAViewThatIsUnknown(t *testing.T) {
	for fixed, want := range map[cells.Rect]int{{}: 0, cells.Box(0, 0, 9, 9): 20} {
		var sizes []image.Point
		film := Film{Picture: Picture{Fixed: fixed, Caption: true}, Use: func(p Page) error {
			sizes = append(sizes, p.paint().Rect.Size())
			return nil
		}}
		for _, s := range runOf(t, 20, "..x", "x.x", ".xx") {
			check(t, film.Add(s))
		}
		early := len(sizes)
		check(t, film.Cut())
		if early != want || len(sizes) != 20 {
			t.Fatalf("with the view %v, %d of %d pages came at once", fixed, early, len(sizes))
		}
		sizes = slices.Compact(sizes)
		if len(sizes) != 1 || sizes[0].X%2 != 0 || sizes[0].Y%2 != 0 {
			t.Errorf("with the view %v, the sizes are %v, want one with even sides", fixed, sizes)
		}
	}
}
