package viewport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"life/format"
	"life/format/draw"
)

// A Status is what the line under a picture tells, besides the scene. Any part may be empty.
type Status struct {
	Outcome   string
	State     string // such as "paused"
	Pace      string
	Keys      string
	FewerKeys string // replaces Keys where there is less room
}

// Line returns the status in at most cols columns. If it is too long, the parts
// that matter least are shortened or dropped first.
func (st Status) Line(scene draw.Scene, view draw.View, cols int) string {
	const longestRule = 44 // A MAP rule would push everything else off the line.
	rule := Clipped(scene.Rule.String(), longestRule)
	population := scene.Cells.Population()
	counts := fmt.Sprintf("generation %d  population %s", scene.Generation, population)
	var period, scale string
	if scene.Period > 0 && st.Outcome == "" {
		period = fmt.Sprint("period ", scene.Period)
	}
	if view.Zoom > 0 {
		scale = fmt.Sprint("1:", int64(1)<<view.Zoom)
	}
	line := func() string {
		parts := []string{counts, period, rule, scale, st.Outcome, st.Pace, st.State, st.Keys}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		return strings.Join(parts, "  ")
	}
	shortenIfNeeded := func(part *string, shorter string) {
		if displaywidth.String(line()) > cols {
			*part = shorter
		}
	}
	shortenIfNeeded(&st.Keys, st.FewerKeys)
	shortenIfNeeded(&counts, fmt.Sprintf("gen %d  pop %s", scene.Generation, population))
	shortenIfNeeded(&rule, Clipped(rule, longestRule/2))
	for _, part := range []*string{&rule, &st.Pace, &st.Keys, &period, &scale, &st.State} {
		shortenIfNeeded(part, "")
	}
	return Clipped(line(), cols)
}

// Clipped makes any text safe to show, in at most cols columns.
func Clipped(text string, cols int) string {
	return displaywidth.TruncateString(format.Plain(text), max(cols, 1), "…")
}

// Wrapped makes any text safe to show, and breaks it between words into at most
// maxLines lines. The last line is clipped if the text does not fit.
func Wrapped(text string, cols, maxLines int) (lines []string) {
	rest := format.Plain(text)
	for displaywidth.String(rest) > cols && len(lines) < maxLines-1 {
		var line string
		line, rest = cutLine(rest, cols)
		lines = append(lines, line)
	}
	if rest == "" {
		return lines
	}
	return append(lines, Clipped(rest, cols))
}

// cutLine cuts text after the last word that fits in cols columns. A word that is
// longer than the line is cut in the middle.
func cutLine(text string, cols int) (line, rest string) {
	// The space at which the line is cut may lie just past its end.
	withSpace := displaywidth.TruncateString(text, cols+1, "")
	if space := strings.LastIndexByte(withSpace, ' '); space > 0 {
		return text[:space], text[space+1:]
	}
	line = displaywidth.TruncateString(text, cols, "")
	return line, text[len(line):]
}
