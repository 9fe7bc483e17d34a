package engine

import (
	"encoding/base64"
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"life/engine/rule"
)

// This file draws the random rules, grids and frames of the property tests.

// digits draws a subset of the characters of from.
func digits(t *rapid.T, from string) (picked string) {
	// Rapid favours small numbers. Multiplying spreads them over all the bits.
	mask := rapid.Uint16().Draw(t, "digits") * 40503
	for i, digit := range from {
		if mask>>(i+4)&1 == 1 {
			picked += string(digit)
		}
	}
	return picked
}

// nearRule draws a rule of range 1, from every family.
func nearRule(t *rapid.T) string {
	states := rapid.SampledFrom([]int{2, 2, 2, 3, 4, 5, 18, 256}).Draw(t, "states")
	switch rapid.IntRange(0, 7).Draw(t, "family") {
	case 0:
		return fmt.Sprintf("23/3/%d", states)
	case 1:
		return fmt.Sprintf("%s/%s/%dV", digits(t, "01234"), digits(t, "01234"), states)
	case 2:
		return fmt.Sprintf("%s/%s/%dH", digits(t, "0123456"), digits(t, "0123456"), states)
	case 3:
		return fmt.Sprintf("2-%s34%s/3%s/%d", digits(t, "aceikn"), digits(t, "aceijknqry"), digits(t, "aceijknqry"), states)
	case 4:
		table := rapid.SliceOfN(rapid.Byte(), 64, 64).Draw(t, "table")
		return fmt.Sprintf("MAP%s/%d", base64.RawStdEncoding.EncodeToString(table), states)
	case 5:
		return shapedRule(t, 1)
	case 6:
		return fmt.Sprintf("W%d", 2*rapid.IntRange(0, 127).Draw(t, "number"))
	}
	return fmt.Sprintf("%s/%s/%d", digits(t, "012345678"), digits(t, "012345678"), states)
}

func rangeRule(t *rapid.T) string { return shapedRule(t, rapid.IntRange(2, 4).Draw(t, "range")) }

// shapedRule draws a rule that counts a neighbourhood of any shape.
func shapedRule(t *rapid.T, reach int) string {
	n := rule.Neighbourhood{Shape: rule.Shape(rapid.Uint16().Draw(t, "shape") * 40503 >> 4 % uint16(rule.Custom+1)), Range: reach}
	if n.Shape == rule.Custom {
		length := reach * (reach + 1) / 2
		n.Mask = fmt.Sprintf("%x", rapid.SliceOfN(rapid.Byte(), length, length).Draw(t, "mask"))
	}
	size := n.Size()
	states := rapid.SampledFrom([]int{0, 0, 3, 7}).Draw(t, "states")
	survival := fmt.Sprintf("%d-%d,%d", size/4, size/2, rapid.IntRange(0, size).Draw(t, "survival"))
	birth := fmt.Sprintf("%d-%d", rapid.IntRange(0, size/3).Draw(t, "birth"), size/2)
	return fmt.Sprintf("R%d,C%d,S%s,B%s,N%c%s", reach, states, survival, birth, shapeLetters[n.Shape], n.Mask)
}

// shapeLetters has the letter of each [rule.Shape], in order.
const shapeLetters = "MNCH2BD+X*#A3@"

func gridSuffix(t *rapid.T) string {
	cols := rapid.SampledFrom([]int{1, 2, 9, 10, 63, 64, 65, 127, 128, 130, 256, 258}).Draw(t, "cols")
	rows := rapid.SampledFrom([]int{1, 2, 3, 9, 10, 14}).Draw(t, "rows")
	suffix := rapid.SampledFrom([]string{
		":PW,H", ":TW,H", ":PW,H", ":TW,H", ":TW+3,H", ":TW,H-1", ":KW*,H", ":KW,H*", ":KW*+1,H", ":KW,H*+1",
		":CW,H", ":SH", ":P0,H", ":T0,H", ":TH,0", ":PH,0",
	}).Draw(t, "grid")
	return strings.NewReplacer("W", fmt.Sprint(cols), "H", fmt.Sprint(rows)).Replace(suffix)
}

// randomFrame draws a soup under the given rule, if that can run.
func randomFrame(t *rapid.T, notation string) Frame {
	r, err := rule.Parse(notation)
	if err != nil || r.Runnable() != nil {
		t.Skip()
	}
	f := Frame{Rule: r, Generation: rapid.Int64Range(0, 1).Draw(t, "generation")}
	area := Area(r.Grid())
	if r.Grid().Cols == 0 {
		area.Min.X = rapid.Int64Range(-160, 160).Draw(t, "x")
		area.Max.X = area.Min.X + 14
	}
	if r.Grid().Rows == 0 {
		area.Min.Y = rapid.Int64Range(-160, 160).Draw(t, "y")
		area.Max.Y = area.Min.Y + 14
	}
	f.Cells = soup(rapid.Uint64().Draw(t, "soup"), area, r.States())
	return f
}
