package draw

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/gif"
	"image/png"
	"testing"

	"life/engine"
	"life/engine/cells"
)

func sceneOf(points ...cells.Point) Scene {
	var b cells.Builder
	for _, p := range points {
		b.Add(p, cells.Alive)
	}
	return Scene{Frame: engine.Frame{Cells: b.Set()}}
}

func TestCameraHoldsStillThenFollowsThenZooms(t *testing.T) {
	var c Camera
	first := c.View(sceneOf(cells.Point{}), 80, 20)
	if moved := c.View(sceneOf(cells.Point{X: 8, Y: 8}), 80, 20); moved != first || first.Style != Blocks {
		t.Errorf("the view went from %+v to %+v", first, moved)
	}
	for _, want := range []struct {
		from, to int64
		style    Style
		zoom     int
	}{{50, 50, Blocks, 0}, {0, 30, Half, 0}, {0, 70, Braille, 0}, {0, 300, Braille, 2}, {-1e18, 1e18, Braille, 55}} {
		s := sceneOf(cells.Point{Y: want.from}, cells.Point{Y: want.to})
		if v := c.View(s, 80, 20); v.Style != want.style || v.Zoom != want.zoom || !s.Box().In(v.Box()) {
			t.Errorf("%+v: got %+v", want, v)
		}
	}
}

func TestPNGMarksEachKindOfCell(t *testing.T) {
	s := sceneOf(cells.Point{X: 1}).After(sceneOf(cells.Point{}).Frame)
	s.Conway = sceneOf(cells.Point{X: 2}).Cells
	var file bytes.Buffer
	if err := (Picture{CellSize: 8, Fixed: cells.Box(0, 0, 3, 1)}).PNG(&file, s); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range map[int]ink{4: liveInk, 12: firstGhostInk, 16: conwayInk, 20: paperInk} {
		if got := img.(*image.Paletted).ColorIndexAt(x, 4); got != want {
			t.Errorf("pixel %d has ink %d, want %d", x, got, want)
		}
	}
}

func TestGIFHasOneViewForAllFrames(t *testing.T) {
	a := Animation{Picture: Picture{CellSize: 2}, Rate: 20}
	var file bytes.Buffer
	for _, err := range []error{a.Add(sceneOf(cells.Point{})), a.Add(sceneOf(cells.Point{X: 7, Y: 2})), a.GIF(t.Context(), &file)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	got, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Image) != 2 || got.Delay[0] != 5 || got.LoopCount != 0 || got.Config.Width != 20 || got.Config.Height != 10 {
		t.Errorf("got %d frames, delays %v, loops %d, size %+v", len(got.Image), got.Delay, got.LoopCount, got.Config)
	}
}

func TestSparsePatternIsScaledDown(t *testing.T) {
	page, err := Picture{}.Page(sceneOf(cells.Point{}, cells.Point{X: 9e8, Y: 9e8}))
	if err != nil || page.size.X > unscaledSide || page.panels[0].zoom != 20 {
		t.Errorf("got %v, %v", page.size, err)
	}
}

func TestNameStaysTextInSVG(t *testing.T) {
	s := sceneOf(cells.Point{})
	s.Name = "</title><script>&\x1b"
	var file bytes.Buffer
	if err := (Picture{}).SVG(&file, s); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(file.Bytes(), &parsed); err != nil || parsed.Title != "</title><script>&\ufffd, generation 0, population 1" {
		t.Errorf("got %q, %v", parsed.Title, err)
	}
}

func TestPlotKeepsItsPeakInBoundedMemory(t *testing.T) {
	var p Plot
	low, high := sceneOf(cells.Point{}).Frame, sceneOf(cells.Point{}, cells.Point{X: 1}, cells.Point{X: 2}).Frame
	for generation := range int64(50_000) {
		f := low
		if generation == 12_345 {
			f = high
		}
		f.Generation = generation
		p.Add(f)
	}
	if c := p.chart(); len(p.stretches) > 2048 || c.steps != 3 || c.first != 0 || c.last != 49_999 {
		t.Errorf("%d stretches, %d steps, generations %d to %d", len(p.stretches), c.steps, c.first, c.last)
	}
}
