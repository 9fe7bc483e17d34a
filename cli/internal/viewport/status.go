package viewport

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"life/format"
	"life/format/draw"
)

// A Status is what the line under a picture tells, besides the scene. Any part may be empty.
type Status struct {
	Outcome   string
	State     string // such as "paused"
	Pace      string
	Keys      string
	FewerKeys string // in their place, where there is less room
}

// Line returns the status in at most so many characters. What matters least goes first.
func (st Status) Line(s draw.Scene, v draw.View, cols int) string {
	const longestRule = 44 // a MAP rule would push everything else off the line
	var period, scale string
	if s.Period > 0 && st.Outcome == "" {
		period = fmt.Sprint("period ", s.Period)
	}
	if v.Zoom > 0 {
		scale = fmt.Sprint("1:", int64(1)<<v.Zoom)
	}
	counts, rule := "generation %d  population %s", Clipped(s.Rule.String(), longestRule)
	line := func() string {
		items := []string{fmt.Sprintf(counts, s.Generation, s.Cells.Population()), period, rule, scale, st.Outcome, st.Pace, st.State, st.Keys}
		return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), "  ")
	}
	for _, cut := range []struct {
		item *string
		to   string
	}{
		{&st.Keys, st.FewerKeys}, {&counts, "gen %d  pop %s"}, {&rule, Clipped(rule, longestRule/2)},
		{&rule, ""}, {&st.Pace, ""}, {&st.Keys, ""}, {&period, ""}, {&scale, ""}, {&st.State, ""},
	} {
		if utf8.RuneCountInString(line()) > cols {
			*cut.item = cut.to
		}
	}
	return Clipped(line(), cols)
}

// Clipped makes any text safe to show, in at most so many characters.
func Clipped(text string, cols int) string {
	runes := []rune(format.Plain(text))
	if len(runes) > cols {
		return string(runes[:max(cols-1, 0)]) + "…"
	}
	return string(runes)
}

// Wrapped breaks any text between words, into at most so many lines.
func Wrapped(text string, cols, most int) (lines []string) {
	rest := []rune(format.Plain(text))
	for len(rest) > cols && len(lines) < most-1 && cols > 0 {
		end := cols
		for end > 0 && rest[end] != ' ' {
			end--
		}
		if end == 0 {
			lines, rest = append(lines, string(rest[:cols])), rest[cols:]
		} else {
			lines, rest = append(lines, string(rest[:end])), rest[end+1:]
		}
	}
	if len(rest) == 0 {
		return lines
	}
	return append(lines, Clipped(string(rest), cols))
}
