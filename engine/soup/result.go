package soup

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits on how many soups a result names.
const (
	MaxSamples = 3      // for each object
	MaxLongest = 10     // among the longest lives
	MaxListed  = 10_000 // among the growing soups, and among the unsettled
)

// A Result is what a search found. Soups are named by their numbers.
type Result struct {
	Rule string `json:"rule"`
	Recipe
	Range
	// Ranges is set if the soups are not one range, as in the sum of distant searches.
	Ranges []Range `json:"ranges,omitempty"`

	Census  map[string]int64    `json:"census"`  // by apgcode
	Samples map[string][]uint64 `json:"samples"` // the lowest-numbered soups that leave each object
	Longest []Life              `json:"longest"`

	// These soups add nothing to the census. Those with the lowest numbers are listed,
	// and all are counted.
	Growing        []uint64 `json:"growing"`
	Unsettled      []uint64 `json:"unsettled"`
	GrowingCount   uint64   `json:"growing_count"`
	UnsettledCount uint64   `json:"unsettled_count"`
}

// A Range is soups whose numbers follow one another.
type Range struct {
	First uint64 `json:"first"`
	Soups uint64 `json:"soups"`
}

// Fits reports whether all its numbers are below 2^64.
func (r Range) Fits() bool { return r.Soups == 0 || r.Soups-1 <= math.MaxUint64-r.First }

// A Life says how long a soup took to settle.
type Life struct {
	RNG      uint64 `json:"rng"`
	Lifespan int64  `json:"lifespan"`
}

// newResult returns the result of no soups. Its maps and lists are empty rather than
// nil, so that JSON does not show them as null.
func newResult(rule string, recipe Recipe, first uint64) *Result {
	return &Result{
		Rule:      rule,
		Recipe:    recipe,
		Range:     Range{First: first},
		Census:    map[string]int64{},
		Samples:   map[string][]uint64{},
		Longest:   []Life{},
		Growing:   []uint64{},
		Unsettled: []uint64{},
	}
}

// Check returns an error for a result that no search gives, such as other JSON read as one.
func (r *Result) Check() error {
	hasSettings := r.Rule != "" && r.Symmetry != ""
	hasObjects := r.Census != nil && r.Samples != nil
	hasLists := r.Longest != nil && r.Growing != nil && r.Unsettled != nil
	switch {
	case !hasSettings || !hasObjects || !hasLists:
		return errors.New("it lacks some of the keys of a search's result")
	case slices.ContainsFunc(r.Parts(), func(part Range) bool { return !part.Fits() }):
		return errors.New("its soups are numbered past 2^64")
	}
	for code, count := range r.Census {
		if count < 1 || len(r.Samples[code]) == 0 {
			return fmt.Errorf("its object %q has no count or no sample", code)
		}
	}
	return nil
}

// Parts returns the ranges that its soups make up.
func (r *Result) Parts() []Range {
	if len(r.Ranges) == 0 && r.Soups > 0 {
		return []Range{r.Range}
	}
	return r.Ranges
}

// Add adds the result of other soups of the same recipe and rule. After an error, r is as it was.
func (r *Result) Add(other *Result) error {
	if err := r.checkSameSettings(other); err != nil {
		return err
	}
	ranges, err := joinRanges(slices.Concat(r.Parts(), other.Parts()))
	if err != nil {
		return err
	}
	r.Soups += other.Soups
	r.Ranges = nil
	if len(ranges) > 0 {
		r.First = ranges[0].First
	}
	if len(ranges) > 1 {
		r.Ranges = ranges
	}
	r.addObjects(other)
	r.addLives(other.Longest...)
	r.Growing = lowest(MaxListed, r.Growing, other.Growing)
	r.GrowingCount += other.GrowingCount
	r.Unsettled = lowest(MaxListed, r.Unsettled, other.Unsettled)
	r.UnsettledCount += other.UnsettledCount
	return nil
}

// checkSameSettings returns an error if the two results come from different kinds of soup.
func (r *Result) checkSameSettings(other *Result) error {
	settings := []struct {
		name         string
		ours, theirs any
	}{
		{"rule", r.Rule, other.Rule},
		{"symmetry", r.Symmetry, other.Symmetry},
		{"root", describeRoot(r.Root), describeRoot(other.Root)},
		{"number of rows", r.Rows, other.Rows},
		{"number of columns", r.Cols, other.Cols},
		{"density", r.Probability, other.Probability},
	}
	for _, s := range settings {
		if s.ours != s.theirs {
			return fmt.Errorf("its %s is %v, but that of the results before it is %v", s.name, s.theirs, s.ours)
		}
	}
	return nil
}

func describeRoot(root *string) string {
	if root == nil {
		return "none"
	}
	return fmt.Sprintf("%q", *root)
}

func (r *Result) addObjects(other *Result) {
	// A Result that was written as a literal may have no maps yet.
	if r.Census == nil {
		r.Census = map[string]int64{}
	}
	if r.Samples == nil {
		r.Samples = map[string][]uint64{}
	}
	for code, count := range other.Census {
		r.Census[code] += count
		r.Samples[code] = lowest(MaxSamples, r.Samples[code], other.Samples[code])
	}
}

// joinRanges sorts the ranges, and joins those that follow one another. It is an
// error if any overlap.
func joinRanges(ranges []Range) (joined []Range, err error) {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.First, b.First) })
	for _, next := range ranges {
		if len(joined) == 0 {
			joined = append(joined, next)
			continue
		}
		// This compares distances, since the end of a range can be 2^64 and overflow.
		last := &joined[len(joined)-1]
		switch distance := next.First - last.First; {
		case distance > last.Soups:
			joined = append(joined, next)
		case distance == last.Soups:
			last.Soups += next.Soups
		default:
			return nil, fmt.Errorf("its soups overlap those of the results before it, so soup %d would count twice", next.First)
		}
	}
	return joined, nil
}

// lowest returns the n lowest numbers of two sorted lists. It may overwrite a.
func lowest(n int, a, b []uint64) []uint64 {
	if len(b) > 0 {
		a = append(a, b...)
		slices.Sort(a)
	}
	return a[:min(len(a), n)]
}

func (r *Result) addLives(lives ...Life) {
	r.Longest = append(r.Longest, lives...)
	slices.SortFunc(r.Longest, func(a, b Life) int {
		return cmp.Or(cmp.Compare(b.Lifespan, a.Lifespan), cmp.Compare(a.RNG, b.RNG))
	})
	r.Longest = r.Longest[:min(len(r.Longest), MaxLongest)]
}

// lifeToBeat returns the lifespan that a later soup must pass to be among the longest.
// It is -1 while the list has room, since even a lifespan of 0 is then listed.
func (r *Result) lifeToBeat() int64 {
	if len(r.Longest) < MaxLongest {
		return -1
	}
	return r.Longest[MaxLongest-1].Lifespan
}

// addSoup records the ending of the next soup, whose number follows the last in r.
func (r *Result) addSoup(e ending) {
	n := r.First + r.Soups
	r.Soups++
	switch {
	case e.grows:
		r.Growing = append(r.Growing, n)
		r.GrowingCount++
	case e.objects == nil:
		r.Unsettled = append(r.Unsettled, n)
		r.UnsettledCount++
	case e.lifespan > r.lifeToBeat():
		r.addLives(Life{n, e.lifespan})
	}
	for code, count := range e.objects {
		r.Census[code] += count
		if samples := r.Samples[code]; len(samples) < MaxSamples {
			r.Samples[code] = append(samples, n)
		}
	}
}
