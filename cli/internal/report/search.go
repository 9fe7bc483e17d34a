package report

import (
	"fmt"
	"strings"

	"life/cli/internal/traits"
	"life/engine/rule"
	"life/engine/soup"
	"life/format"
	"life/internal/plural"
)

// SearchText returns the result of a search as text. The command line remake is
// shown as the way to make soup N.
func SearchText(r *soup.Result, remake string) string {
	text := item("rule", format.Plain(r.Rule))
	text += item("soups", soupRanges(r))
	text += item("soup N", format.Plain(remake))
	if len(r.Longest) > 0 {
		longest := r.Longest[0]
		text += item("longest", fmt.Sprintf("soup %d, for %s", longest.RNG, plural.Count(longest.Lifespan, "generation")))
	}
	text += soupList("growing", r.Growing, r.GrowingCount)
	text += soupList("unsettled", r.Unsettled, r.UnsettledCount)
	return text + "\n" + censusTable(r)
}

// soupRanges says which soups were run, as in "20, numbered 0 to 9, 50 to 59".
func soupRanges(r *soup.Result) string {
	if r.Soups == 0 {
		return "0"
	}
	var ranges []string
	for _, part := range r.Parts() {
		ranges = append(ranges, fmt.Sprintf("%d to %d", part.First, part.First+part.Soups-1))
	}
	return fmt.Sprintf("%d, numbered %s", r.Soups, strings.Join(ranges, ", "))
}

// soupList returns a line with the first few of count soups, or "" if there are none.
func soupList(key string, soups []uint64, count uint64) string {
	const mostShown = 10
	if count == 0 {
		return ""
	}
	var words []string
	for _, number := range soups[:min(len(soups), mostShown)] {
		words = append(words, fmt.Sprint(number))
	}
	if count > mostShown {
		words = append(words, fmt.Sprintf("and %d more", count-mostShown))
	}
	return item(key, strings.Join(words, " "))
}

// censusTable lists each object, with the first soup that made it.
func censusTable(r *soup.Result) string {
	type row struct{ count, code, name, soup string }
	rows := []row{{"count", "apgcode", "name", "soup"}}
	// A result has only the name of its rule. A table from a file cannot be run from that, so its objects go unnamed.
	searched, err := rule.Parse(r.Rule)
	canRun := err == nil
	for _, code := range commonestFirst(r.Census) {
		object := row{count: fmt.Sprint(r.Census[code]), code: format.Plain(code), soup: fmt.Sprint(r.Samples[code][0])}
		if canRun {
			object.name = traits.Name(code, searched)
		}
		rows = append(rows, object)
	}

	// Columns have a greatest width, so that a long code pushes only its own row out of line.
	const widest = 24
	var countWidth, codeWidth, nameWidth int
	for _, row := range rows {
		countWidth = max(countWidth, min(len(row.count), widest))
		codeWidth = max(codeWidth, min(len(row.code), widest))
		nameWidth = max(nameWidth, min(len(row.name), widest))
	}
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "%*s  %-*s  %-*s  %s\n", countWidth, row.count, codeWidth, row.code, nameWidth, row.name, row.soup)
	}
	return text.String()
}
