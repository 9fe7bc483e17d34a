package format

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/syntax"
)

// A reading is all that came of reading one input.
type reading struct {
	frames   []Pattern
	warnings []string
	err      error
}

func readFrom(source io.Reader, options ReadOptions) (r reading) {
	options.Warn = func(warning *Error) { r.warnings = append(r.warnings, warning.Error()) }
	for p, err := range Read(source, options) {
		r.err = err
		if err == nil {
			r.frames = append(r.frames, p)
		}
	}
	return r
}

func readText(text string) reading { return readFrom(strings.NewReader(text), ReadOptions{}) }

// String describes the frames, as in "rle B3/S23 gen 0 at 1,2 xo/ox", and any error.
func (r reading) String() string {
	var parts []string
	for _, p := range r.frames {
		parts = append(parts, string(p.Format)+" "+describe(p.Frame))
	}
	if r.err != nil {
		parts = append(parts, r.err.Error())
	}
	return strings.Join(parts, " | ")
}

// describe leaves out Conway's rule, generation 0 and the position (0, 0).
func describe(f engine.Frame) (text string) {
	if !f.Rule.Equal(rule.Rule{}) {
		text += f.Rule.String() + " "
	}
	if f.Generation != 0 {
		text += fmt.Sprintf("gen %d ", f.Generation)
	}
	if corner := f.Cells.Bounds().Min; corner != (cells.Point{}) {
		text += fmt.Sprintf("at %d,%d ", corner.X, corner.Y)
	}
	return text + picture(f.Cells)
}

func picture(set cells.Set) string {
	box := set.Bounds()
	if box.Empty() {
		return "empty"
	} else if box.Exceeds(2000) {
		return fmt.Sprintf("%s cells in %dx%d", set.Population(), box.Cols(), box.Rows())
	}
	var text []rune
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if state := set.At(cells.Point{X: x, Y: y}); state <= cells.Alive {
				text = append(text, rune("ox"[state]))
			} else {
				text = append(text, syntax.DecayCharacter(state))
			}
		}
		text = append(text, '/')
	}
	return string(text[:len(text)-1])
}

func mustRead(t testing.TB, text string) Pattern {
	t.Helper()
	r := readText(text)
	if r.err != nil || len(r.frames) != 1 {
		t.Fatalf("reading %.300q gave %v", text, r)
	}
	return r.frames[0]
}

func write(format Format, frames ...engine.Frame) (string, error) {
	var out strings.Builder
	w := NewWriter(&out)
	for _, f := range frames {
		if err := w.Write(context.Background(), f, format); err != nil {
			return out.String(), err
		}
	}
	return out.String(), nil
}

func mustWrite(t testing.TB, format Format, frames ...engine.Frame) string {
	t.Helper()
	text, err := write(format, frames...)
	if err != nil {
		t.Fatalf("writing %s: %v", format, err)
	}
	return text
}

func mustStep(t testing.TB, f engine.Frame, n int64) engine.Frame {
	t.Helper()
	f, err := engine.Step(t.Context(), f, n, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func mustRule(t testing.TB, text string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return r
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

// soup fills a box with cells, most of them alive and the rest in any state.
func soup(random *rand.Rand, box cells.Rect, density float64, states int) cells.Set {
	var b cells.Builder
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if random.Float64() >= density {
				continue
			}
			state := cells.Alive
			if random.IntN(4) == 0 {
				state = cells.State(1 + random.IntN(states-1))
			}
			b.Add(cells.Point{X: x, Y: y}, state)
		}
	}
	return b.Set()
}

func shapeOf(set cells.Set) cells.Set { return set.Translate(cells.Point{}.Sub(set.Bounds().Min)) }

// patternFormats returns those that give back any two-state pattern of a modest size.
// One that steps a pattern holds only those that repeat.
func patternFormats() []Format {
	return slices.DeleteFunc(All(), func(f Format) bool { return !f.Readable() || f.Traits().Steps })
}

// lostIn names something that a format should have kept of want, but that got lacks.
func lostIn(format Format, got, want engine.Frame) string {
	keeps := format.Keeps()
	keepsText := keeps == keepsAll || format == Cells || format == Life105
	switch {
	case !shapeOf(got.Cells).Equal(shapeOf(want.Cells)):
		return "the cells"
	case keeps&KeepsPosition != 0 && !got.Cells.Equal(want.Cells):
		return "the position"
	case keeps&KeepsRule != 0 && !got.Rule.WithGrid(want.Rule.Grid()).Equal(want.Rule):
		return "the rule"
	case keeps&KeepsGrid != 0 && got.Rule.Grid() != want.Rule.Grid():
		return "the grid"
	case keeps&KeepsGeneration != 0 && got.Generation != want.Generation:
		return "the generation"
	case keepsText && (got.Name != want.Name || got.Author != want.Author || !slices.Equal(got.Comments, want.Comments)):
		return fmt.Sprintf("the text: %q %q %q became %q %q %q", want.Name, want.Author, want.Comments, got.Name, got.Author, got.Comments)
	case keeps == keepsAll && !bytes.Equal(appendProvenance(nil, got), appendProvenance(nil, want)):
		return "period, rng or rev"
	}
	return ""
}

// roundTrip writes frames as one stream and reads them back. It passes if the
// format refuses them for their size or their states.
func roundTrip(format Format, frames ...engine.Frame) error {
	text, err := write(format, frames...)
	if err != nil {
		if strings.Contains(err.Error(), "past the limit") || strings.Contains(err.Error(), "cannot hold") {
			return nil
		}
		return err
	}
	back := readText(text)
	if back.err != nil || len(back.frames) != len(frames) {
		return fmt.Errorf("%s: %d frames written as\n%.600s\nread as %v", format, len(frames), text, back)
	}
	for i, want := range frames {
		if lost := lostIn(format, back.frames[i].Frame, want); lost != "" {
			return fmt.Errorf("%s loses %.600s\n%s written as\n%.600s\nread as %v", format, lost, describe(want), text, back)
		}
	}
	// A bare drawing that is all one character warns of its alphabet, and a narrow matrix of pairs.
	if len(back.warnings) > 0 && format != XO && format != Cells && format != Matrix {
		return fmt.Errorf("%s: reading\n%.600s\nwarns %q", format, text, back.warnings)
	}
	return nil
}
