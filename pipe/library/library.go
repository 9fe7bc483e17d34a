// Package library holds the built-in patterns.
package library

import (
	"slices"
	"strings"
	"sync"

	"life/format"
	"life/internal/catalogue"
)

// A Pattern is a well-known pattern, of Conway's rule or a built-in table.
type Pattern struct {
	Name  string
	About string
	text  string // its cells, as RLE or an apgcode
}

// classics are the patterns that a newcomer meets first. Some do not repeat, and so are not
// in the catalogue. The others are here for their phase and orientation, which an apgcode
// would change: this glider flies down and to the right.
var classics = []Pattern{
	{"block", "still life", "2o$2o!"},
	{"beehive", "still life", "b2o$o2bo$b2o!"},
	{"loaf", "still life", "b2o$o2bo$bobo$2bo!"},
	{"boat", "still life", "2o$obo$bo!"},
	{"tub", "still life", "bo$obo$bo!"},
	{"eater", "still life", "2o$obo$2bo$2b2o!"},
	{"blinker", "oscillator, period 2", "3o!"},
	{"toad", "oscillator, period 2", "b3o$3o!"},
	{"beacon", "oscillator, period 2", "2o$2o$2b2o$2b2o!"},
	{"pulsar", "oscillator, period 3", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
	{"figure-eight", "oscillator, period 8", "3o$3o$3o$3b3o$3b3o$3b3o!"},
	{"pentadecathlon", "oscillator, period 15", "2bo4bo$2ob4ob2o$2bo4bo!"},
	{"glider", "spaceship, period 4", "2bo$obo$b2o!"},
	{"lwss", "spaceship, period 4", "o2bo$4bo$o3bo$b4o!"},
	{"mwss", "spaceship, period 4", "2bo$o3bo$5bo$o4bo$b5o!"},
	{"hwss", "spaceship, period 4", "2b2o$o4bo$6bo$o5bo$b6o!"},
	{"gosper-gun", "gun, period 30", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
	{"simkin-gun", "gun, period 120", "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"},
	{"diehard", "methuselah, lifespan 130", "6bo$2o$bo3b3o!"},
	{"pi-heptomino", "methuselah, lifespan 173", "3o$obo$obo!"},
	{"r-pentomino", "methuselah, lifespan 1103", "b2o$2o$bo!"},
	{"acorn", "methuselah, lifespan 5206", "bo$3bo$2o2b3o!"},
	{"rabbits", "methuselah, lifespan 17331", "o3b3o$3o2bo$bo!"},
	{"wireworld-clock", "oscillator of WireWorld, period 10", "x = 0, y = 0, rule = WireWorld\n.BA2C$C4.12C$.4C!"},
	{"langtons-ant", "ant of Langtons-Ant, period 104 on its highway", "x = 0, y = 0, rule = Langtons-Ant\nB!"},
}

// fullNames are the names that are usually written for some of the classics.
var fullNames = [...]struct{ full, short string }{
	{"Gosper glider gun", "gosper-gun"},
	{"Simkin glider gun", "simkin-gun"},
}

// All lists the built-in patterns. The classics come first, and then the rest by kind.
func All() []Pattern { return slices.Clone(listed()) }

// listed is built when it is first needed, so that a command that lists nothing pays nothing.
var listed = sync.OnceValue(func() []Pattern {
	all := slices.Clone(classics)
	for object := range catalogue.All() {
		if p := patternOf(object); !slices.Contains(classics, p) {
			all = append(all, p)
		}
	}
	return all
})

// Find looks up a pattern by any of its names, ignoring case and punctuation.
func Find(name string) (Pattern, bool) {
	for _, names := range fullNames {
		if catalogue.SameName(names.full, name) {
			name = names.short
		}
	}
	for _, p := range classics {
		if catalogue.SameName(p.Name, name) {
			return p, true
		}
	}
	object, found := catalogue.Find(name)
	if !found {
		return Pattern{}, false
	}
	return patternOf(object), true
}

// patternOf returns an object as one of the classics if it is one, and otherwise as its apgcode draws it.
func patternOf(object catalogue.Object) Pattern {
	for _, p := range classics {
		if object.IsCalled(p.Name) {
			return p
		}
	}
	return Pattern{Name: catalogue.ShellWord(object.Name), About: describe(object), text: object.Apgcode}
}

func describe(object catalogue.Object) string {
	switch letters, period := object.Kind(); letters {
	case "xp":
		return "oscillator, period " + period
	case "xq":
		return "spaceship, period " + period
	}
	return "still life"
}

// Frame returns the pattern as a drawing at the origin.
func (p Pattern) Frame() (f format.Pattern) {
	// The text holds one frame. The tests show that it has no errors.
	for f = range format.Read(strings.NewReader(p.text), format.ReadOptions{}) {
		f.Name = p.Name
		f.Format = format.XO
		if !f.Rule.IsConway() {
			f.Format = format.Grid // Unlike x/o, this format keeps the rule.
		}
	}
	return f
}
