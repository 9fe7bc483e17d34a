package report

import (
	"fmt"
	"strings"

	"life/engine/analysis"
	"life/engine/rule"
	"life/engine/soup"
	"life/format"
)

// SearchText returns the result of a search as a table. Remake says how to make soup N.
func SearchText(r *soup.Result, remake string) string {
	var ranges []string
	for _, part := range r.Parts() {
		ranges = append(ranges, fmt.Sprintf("%d to %d", part.First, part.First+part.Soups-1))
	}
	soups := fmt.Sprint(r.Soups)
	if r.Soups > 0 {
		soups += ", numbered " + strings.Join(ranges, ", ")
	}
	var text strings.Builder
	text.WriteString(item("rule", new(format.Plain(r.Rule))) + item("soups", &soups) + item("soup N", new(format.Plain(remake))))

	const shown = 10
	list := func(key string, soups []uint64, count uint64) {
		if count == 0 {
			return
		}
		numbers := strings.Trim(fmt.Sprint(soups[:min(len(soups), shown)]), "[]")
		if count > shown {
			numbers += fmt.Sprintf(" and %d more", count-shown)
		}
		text.WriteString(item(key, &numbers))
	}
	if len(r.Longest) > 0 {
		text.WriteString(item("longest", new(fmt.Sprintf("soup %d, for %d generations", r.Longest[0].RNG, r.Longest[0].Lifespan))))
	}
	list("growing", r.Growing, r.GrowingCount)
	list("unsettled", r.Unsettled, r.UnsettledCount)

	rows := [][4]string{{"count", "apgcode", "name", "soup"}}
	for _, code := range commonestFirst(r.Census) {
		var name string
		if r.Rule == (rule.Rule{}).String() {
			name = analysis.CommonName(code)
		}
		rows = append(rows, [4]string{fmt.Sprint(r.Census[code]), format.Plain(code), name, fmt.Sprint(r.Samples[code][0])})
	}
	// A long code pushes its own row out of line, and no other.
	const widest = 24
	var widths [4]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(len(cell), widest))
		}
	}
	text.WriteString("\n")
	for _, row := range rows {
		fmt.Fprintf(&text, "%*s  %-*s  %-*s  %s\n", widths[0], row[0], widths[1], row[1], widths[2], row[2], row[3])
	}
	return text.String()
}
