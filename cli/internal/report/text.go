package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"life/cli/internal/traits"
	"life/engine/analysis"
	"life/engine/rule"
	"life/format"
)

// item returns a line of the text form.
func item(key string, value any) string { return fmt.Sprintf("%-11s %v\n", key, value) }

// optionalItem is [item] for a key that may be nil, and then has no line.
func optionalItem[T any](key string, value *T) string {
	if value == nil {
		return ""
	}
	return item(key, *value)
}

// String returns the text form, which has a line for each key that applies.
func (r *Report) String() string {
	text := r.outcomeText()
	if r.File != nil {
		text += item("file", format.Plain(*r.File))
	}
	text += optionalItem("name", r.Name)
	text += item("rule", r.Rule)
	text += item("generation", r.Generation)
	text += item("population", r.Population)
	text += item("box", fmt.Sprintf("x=%d y=%d cols=%d rows=%d", r.X, r.Y, r.Cols, r.Rows))
	text += optionalItem("rng", r.RNG)
	text += item("shape", r.Shape)
	text += item("fate", r.Fate)
	text += optionalItem("settled_at", r.SettledAt)
	text += optionalItem("period", r.Period)
	if r.cycle.Fate() == analysis.Spaceship {
		text += optionalItem("dx", r.DX)
		text += optionalItem("dy", r.DY)
		text += optionalItem("speed", r.Speed)
	}
	text += optionalItem("apgcode", r.Apgcode)
	text += optionalItem("known_as", r.KnownAs)
	text += r.statsText()
	text += r.objectsText()
	text += censusText("census", r.Census, r.nameOf)
	return text
}

// commonestFirst returns the apgcodes of a census, by falling count and then by name.
func commonestFirst(census map[string]int64) []string {
	return slices.SortedFunc(maps.Keys(census), func(a, b string) int {
		return cmp.Or(cmp.Compare(census[b], census[a]), cmp.Compare(a, b))
	})
}

// censusText returns a census under a title, or "" for nil.
func censusText(title string, census map[string]int64, nameOf func(apgcode string) string) string {
	if census == nil {
		return ""
	}
	countWidth := 0
	for _, count := range census {
		countWidth = max(countWidth, len(fmt.Sprint(count)))
	}
	var text strings.Builder
	text.WriteString(title + "\n")
	for _, code := range commonestFirst(census) {
		line := fmt.Sprintf("  %*d  %-16s  %s", countWidth, census[code], code, nameOf(code))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// A Total is a census summed over frames.
type Total struct {
	Patterns int64            `json:"patterns"`
	Census   map[string]int64 `json:"census"`

	names map[string]naming // by apgcode
}

// A naming is what an apgcode was called in all the frames that had it.
type naming struct {
	name string    // "" if it had no name under the rule of some frame
	rule rule.Rule // that of the latest frame
}

// NewTotal returns the total of no frames.
func NewTotal() *Total { return &Total{Census: map[string]int64{}, names: map[string]naming{}} }

// Add adds a report's census.
func (t *Total) Add(r *Report) {
	t.Patterns++
	for code, count := range r.Census {
		t.Census[code] += count
		t.addName(code, r.frame.Rule)
	}
}

func (t *Total) addName(code string, under rule.Rule) {
	before, seen := t.names[code]
	if seen && before.rule.Equal(under) {
		return
	}
	name := traits.Name(code, under)
	if seen && name != before.name {
		name = ""
	}
	t.names[code] = naming{name, under}
}

func (t *Total) String() string {
	nameOf := func(code string) string { return t.names[code].name }
	return item("patterns", t.Patterns) + censusText("census", t.Census, nameOf)
}
