package soup

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// How many soups a result names.
const (
	MaxSamples = 3
	MaxLongest = 10
	MaxListed  = 10_000
)

// A Result is what a search found. Soups are named by their numbers.
type Result struct {
	Rule string `json:"rule"`
	Recipe
	Range
	// Ranges is set if the soups are not one range, as in the sum of distant searches.
	Ranges []Range `json:"ranges,omitempty"`

	Census  map[string]int64    `json:"census"`  // by apgcode
	Samples map[string][]uint64 `json:"samples"` // the lowest soups that leave each object
	Longest []Life              `json:"longest"`

	// These soups add nothing to the census. The lowest are listed, and all are counted.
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

func newResult(rule string, recipe Recipe, first uint64) *Result {
	return &Result{
		Rule: rule, Recipe: recipe, Range: Range{First: first},
		Census: map[string]int64{}, Samples: map[string][]uint64{}, Longest: []Life{}, Growing: []uint64{}, Unsettled: []uint64{},
	}
}

// Check returns an error for a result that no search gives, such as other JSON read as one.
func (r *Result) Check() error {
	switch {
	case r.Rule == "" || r.Symmetry == "" || r.Census == nil || r.Samples == nil || r.Longest == nil || r.Growing == nil || r.Unsettled == nil:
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
	root := func(r *Result) string {
		if r.Root == nil {
			return "none"
		}
		return fmt.Sprintf("%q", *r.Root)
	}
	for _, setting := range [][3]any{
		{"rule", r.Rule, other.Rule}, {"symmetry", r.Symmetry, other.Symmetry}, {"root", root(r), root(other)},
		{"number of rows", r.Rows, other.Rows}, {"number of columns", r.Cols, other.Cols}, {"density", r.Probability, other.Probability},
	} {
		if setting[1] != setting[2] {
			return fmt.Errorf("its %s is %v, but that of the results before it is %v", setting[0], setting[2], setting[1])
		}
	}
	ranges, err := joinRanges(slices.Concat(r.Parts(), other.Parts()))
	if err != nil {
		return err
	}
	r.Soups, r.Ranges = r.Soups+other.Soups, nil
	if len(ranges) > 0 {
		r.First = ranges[0].First
	}
	if len(ranges) > 1 {
		r.Ranges = ranges
	}
	for code, count := range other.Census {
		r.Census[code] += count
		r.Samples[code] = lowest(MaxSamples, r.Samples[code], other.Samples[code])
	}
	r.addLives(other.Longest...)
	r.Growing, r.GrowingCount = lowest(MaxListed, r.Growing, other.Growing), r.GrowingCount+other.GrowingCount
	r.Unsettled, r.UnsettledCount = lowest(MaxListed, r.Unsettled, other.Unsettled), r.UnsettledCount+other.UnsettledCount
	return nil
}

func joinRanges(ranges []Range) (joined []Range, err error) {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.First, b.First) })
	for _, next := range ranges {
		switch last := len(joined) - 1; {
		case last < 0 || next.First-joined[last].First > joined[last].Soups:
			joined = append(joined, next)
		case next.First-joined[last].First < joined[last].Soups:
			return nil, fmt.Errorf("its soups overlap those of the results before it, so soup %d would count twice", next.First)
		default:
			joined[last].Soups += next.Soups
		}
	}
	return joined, nil
}

func lowest(n int, a, b []uint64) []uint64 {
	if len(b) > 0 {
		a = append(a, b...)
		slices.Sort(a)
	}
	return a[:min(len(a), n)]
}

func (r *Result) addLives(lives ...Life) {
	r.Longest = append(r.Longest, lives...)
	slices.SortFunc(r.Longest, func(a, b Life) int { return cmp.Or(cmp.Compare(b.Lifespan, a.Lifespan), cmp.Compare(a.RNG, b.RNG)) })
	r.Longest = r.Longest[:min(len(r.Longest), MaxLongest)]
}

// lifeToBeat returns the lifespan that a later soup must pass to be among the longest.
func (r *Result) lifeToBeat() int64 {
	if len(r.Longest) < MaxLongest {
		return -1
	}
	return r.Longest[MaxLongest-1].Lifespan
}

// addSoup adds the soup after those that r has.
func (r *Result) addSoup(e ending) {
	n := r.First + r.Soups
	r.Soups++
	switch {
	case e.grows:
		r.Growing, r.GrowingCount = append(r.Growing, n), r.GrowingCount+1
	case e.objects == nil:
		r.Unsettled, r.UnsettledCount = append(r.Unsettled, n), r.UnsettledCount+1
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
