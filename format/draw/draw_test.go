package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sceneOf returns a scene with the given live cells.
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
		from, to int64 // the rows of two cells
		style    Style
		zoom     int
	}{
		{50, 50, Blocks, 0},
		{0, 30, Half, 0},
		{0, 70, Braille, 0},
		{0, 300, Braille, 2},
		{-1e18, 1e18, Braille, 55},
	} {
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
	check(t, a.Add(sceneOf(cells.Point{})))
	check(t, a.Add(sceneOf(cells.Point{X: 7, Y: 2})))
	check(t, a.GIF(t.Context(), &file))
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
	low := sceneOf(cells.Point{}).Frame
	high := sceneOf(cells.Point{}, cells.Point{X: 1}, cells.Point{X: 2}).Frame
	for generation := range int64(50_000) {
		f := low
		if generation == 12_345 {
			f = high
		}
		f.Generation = generation
		p.Add(f)
	}
	if c := p.chart(); len(p.latest().stretches) > 2048 || c.steps != 3 || c.first != 0 || c.last != 49_999 {
		t.Errorf("%d stretches, %d steps, generations %d to %d", len(p.latest().stretches), c.steps, c.first, c.last)
	}
}

func TestNothingToDrawIsAnError(t *testing.T) {
	var empty Animation
	_, pagesErr := empty.Pages()
	_, sheetErr := empty.Sheet(3)
	for name, err := range map[string]error{
		"Animation.Pages": pagesErr,
		"Animation.Sheet": sheetErr,
		"Animation.GIF":   empty.GIF(t.Context(), io.Discard),
		"Page.PNG":        Page{}.PNG(io.Discard),
		"Page.GIF":        Page{}.GIF(io.Discard),
		"Page.PPM":        Page{}.PPM(io.Discard),
		"Page.SVG":        Page{}.SVG(io.Discard),
	} {
		if !errors.Is(err, errNoScene) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASheetOfNoColumnsIsAnError(t *testing.T) {
	var a Animation
	check(t, a.Add(Scene{}))
	if _, err := a.Sheet(0); err == nil {
		t.Error("there was no error")
	}
}

func TestAFilmWithoutUseIsAnError(t *testing.T) {
	for _, fixed := range []cells.Rect{{}, cells.Box(0, 0, 3, 3)} {
		film := Film{Picture: Picture{Fixed: fixed}}
		if err := errors.Join(film.Add(Scene{}), film.Cut()); !errors.Is(err, errNoUse) {
			t.Errorf("with the view %v: got %v", fixed, err)
		}
	}
}

func TestZeroValuesDrawAnEmptyScene(t *testing.T) {
	var maker SceneMaker
	defer maker.Close()
	s, _, err := maker.Scene(t.Context(), engine.Frame{})
	check(t, err)
	check(t, Picture{}.PNG(io.Discard, s))
	check(t, new(Plot).PNG(io.Discard, ""))
	check(t, new(Plot).SVG(io.Discard, ""))
	if got := string(new(Plot).Text(0, 0)); !strings.HasPrefix(got, "population\n") {
		t.Errorf("the plot is %q", got)
	}
	if got := string(new(Printer).Append(nil, s)); got != "generation 0, population 0\n" {
		t.Errorf("the printer wrote %q", got)
	}
	if got := (View{}).Paint(s, true); len(got) != 0 {
		t.Errorf("a view of no dots has %d rows", len(got))
	}
	if got := new(Camera).View(s, 80, 20); got.Cols != 40 || got.Rows != 20 {
		t.Errorf("the camera's view is %+v, want blocks that fill the canvas", got)
	}
}
