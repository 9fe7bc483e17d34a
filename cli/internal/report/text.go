package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"life/engine/analysis"
	"life/format"
)

// item returns a line of the text form, or nothing for a nil value.
func item[T any](key string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%-11s %v\n", key, *value)
}

func (r *Report) String() string {
	text := r.outcomeText()
	if r.File != nil {
		text += item("file", new(format.Plain(*r.File)))
	}
	text += item("name", r.Name) + item("rule", &r.Rule) + item("generation", &r.Generation) + item("population", &r.Population) +
		item("box", new(fmt.Sprintf("x=%d y=%d cols=%d rows=%d", r.X, r.Y, r.Cols, r.Rows))) + item("rng", r.RNG) +
		item("fate", &r.Fate) + item("settled_at", r.SettledAt) + item("period", r.Period)
	if r.cycle.Fate() == analysis.Spaceship {
		text += item("dx", r.DX) + item("dy", r.DY) + item("speed", r.Speed)
	}
	return text + item("apgcode", r.Apgcode) + r.statsText() + r.objectsText() + censusText("census", r.Census, r.frame.Rule.IsConway())
}

func commonestFirst(census map[string]int64) []string {
	return slices.SortedFunc(maps.Keys(census), func(a, b string) int {
		return cmp.Or(cmp.Compare(census[b], census[a]), cmp.Compare(a, b))
	})
}

func censusText(title string, census map[string]int64, conway bool) string {
	if census == nil {
		return ""
	}
	codes := commonestFirst(census)
	var text strings.Builder
	text.WriteString(title + "\n")
	for _, code := range codes {
		line := fmt.Sprintf("  %*d  %-16s", len(fmt.Sprint(census[codes[0]])), census[code], code)
		if conway {
			line += "  " + analysis.CommonName(code)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// A Total is a census summed over frames.
type Total struct {
	Patterns int64            `json:"patterns"`
	Census   map[string]int64 `json:"census"`

	conway bool
}

// NewTotal returns the total of no frames.
func NewTotal() *Total { return &Total{Census: map[string]int64{}, conway: true} }

// Add adds a report's census.
func (t *Total) Add(r *Report) {
	t.Patterns++
	t.conway = t.conway && r.frame.Rule.IsConway()
	for code, count := range r.Census {
		t.Census[code] += count
	}
}

func (t *Total) String() string {
	return item("patterns", &t.Patterns) + censusText("census", t.Census, t.conway)
}
