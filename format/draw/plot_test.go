package draw

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"life/engine/cells"
)

// plotOf returns a plot with a run of one cell for each name. Its lines all coincide.
func plotOf(names ...string) *Plot {
	var p Plot
	f := sceneOf(cells.Point{}).Frame
	for _, name := range names {
		for generation := range int64(3) {
			f.Name = name
			f.Generation = generation
			p.Add(f)
		}
	}
	return &p
}

func TestPlotLegend(t *testing.T) {
	for _, c := range []struct {
		names   []string
		caption bool
		want    string
	}{
		{[]string{"a"}, false, ""},
		{[]string{"a"}, true, "a, generation 2, population 1"},
		{[]string{""}, true, "generation 2, population 1"},
		{[]string{"a", ""}, false, "a|pattern 2"},
		{[]string{"a", "b"}, true, "a, generation 2, population 1|b, generation 2, population 1"},
		{strings.Split("abcdefg", ""), false, "a|b|c|d|e|f|g"},
		{strings.Split("abcdefghi", ""), false, "a|b|c|d|e|f|3 more patterns"},
	} {
		p := plotOf(c.names...)
		p.Caption = c.caption
		if got := strings.Join(p.legend(), "|"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.names, got, c.want)
		}
	}
}

func TestEqualLinesAllShowInText(t *testing.T) {
	text := string(plotOf("a", "b", "c").Text(30, 12))
	if !strings.Contains(text, "*o+*o+") || !strings.HasSuffix(text, "* a\n   o b\n   + c\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestEqualLinesAllShowInPictures(t *testing.T) {
	p := plotOf("a", "<b>", "c")
	var picture, drawing bytes.Buffer
	check(t, p.PNG(&picture, Light))
	check(t, p.SVG(&drawing, Light))
	img, err := png.Decode(&picture)
	check(t, err)

	colours := Light.lineColours()
	for i, want := range colours[:3] {
		// A pixel's colour is never quite pure, since its mask is not quite opaque.
		const near = 1000
		shows := false
		for x := chartLeft; x < chartLeft+chartWidth; x++ {
			got := color.RGBAModel.Convert(img.At(x, chartTop)).(color.RGBA)
			shows = shows || squaredDistance(got, want) < near
		}
		if !shows {
			t.Errorf("line %d is hidden in the PNG", i)
		}
		if stroke := fmt.Sprintf(`stroke="#%02x%02x%02x"`, want.R, want.G, want.B); !strings.Contains(drawing.String(), stroke) {
			t.Errorf("the SVG lacks %s", stroke)
		}
	}
	if !strings.Contains(drawing.String(), ">&lt;b&gt;</text>") {
		t.Errorf("the SVG's legend lacks a name:\n%s", &drawing)
	}
}
