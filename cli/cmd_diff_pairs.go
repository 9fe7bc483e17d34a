package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"life/format"
	"life/format/draw"
	"life/pipe"
)

// A pair is two sides for diff to compare.
type pair struct{ a, b side }

// A side has no inputs if the file on the other side has no partner.
type side struct {
	title  string
	inputs []*pipe.Input
}

func sideOf(file *pipe.Input) side { return side{file.File, []*pipe.Input{file}} }

// pairs returns the two arguments as one pair, or if both are folders the pairs of their files.
func (c *diffCommand) pairs(inputsA, inputsB []*pipe.Input) []pair {
	if !isFolder(c.A) || !isFolder(c.B) {
		return []pair{{side{pipe.Title(c.A), inputsA}, side{pipe.Title(c.B), inputsB}}}
	}
	byStemA := groupByStem(inputsA)
	byStemB := groupByStem(inputsB)
	stems := slices.AppendSeq(slices.Collect(maps.Keys(byStemA)), maps.Keys(byStemB))
	slices.Sort(stems)

	var pairs []pair
	for _, stem := range slices.Compact(stems) {
		filesA, filesB := byStemA[stem], byStemB[stem]
		if filesA == nil || filesB == nil {
			pairs = append(pairs, pair{side{c.A, filesA}, side{c.B, filesB}})
		} else {
			pairs = append(pairs, pairFormats(filesA, filesB)...)
		}
	}
	return pairs
}

func groupByStem(inputs []*pipe.Input) map[string][]*pipe.Input {
	groups := map[string][]*pipe.Input{}
	for _, in := range inputs {
		groups[in.Stem] = append(groups[in.Stem], in)
	}
	return groups
}

// pairFormats pairs files that differ only in their extensions. If both folders
// have x.rle and x.cells, each goes with its namesake. A file without a namesake
// goes with every file of the other side.
func pairFormats(filesA, filesB []*pipe.Input) (pairs []pair) {
	for _, a := range filesA {
		for _, b := range filesB {
			if areNamesakes(a, b) || !hasNamesake(a, filesB) || !hasNamesake(b, filesA) {
				pairs = append(pairs, pair{sideOf(a), sideOf(b)})
			}
		}
	}
	return pairs
}

func areNamesakes(a, b *pipe.Input) bool { return filepath.Base(a.File) == filepath.Base(b.File) }

func hasNamesake(file *pipe.Input, others []*pipe.Input) bool {
	return slices.ContainsFunc(others, func(other *pipe.Input) bool { return areNamesakes(file, other) })
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// compare returns what differs, in words and a picture, or "" if nothing does.
func (p pair) compare(comparison pipe.Comparison, read func([]*pipe.Input) pipe.Stream) (string, error) {
	switch {
	case p.a.inputs == nil:
		return describeUnpaired(p.b.inputs, p.a.title)
	case p.b.inputs == nil:
		return describeUnpaired(p.a.inputs, p.b.title)
	}
	difference, err := comparison.Compare(read(p.a.inputs), read(p.b.inputs))
	if difference == nil {
		return "", err
	}
	return p.describe(difference), nil
}

func describeUnpaired(files []*pipe.Input, otherFolder string) (string, error) {
	var text string
	for _, file := range files {
		if file.Err != nil {
			return "", file.Err
		}
		text += format.Plain(fmt.Sprintf("%s has no partner in %s", file.File, otherFolder)) + "\n"
	}
	return text, nil
}

func (p pair) describe(d *pipe.Difference) string {
	a, b := format.Plain(p.a.title), format.Plain(p.b.title)
	text := fmt.Sprintf("%s and %s differ at frame %d\n", a, b, d.Frame)
	if d.Ended > 0 {
		shorter := a
		if d.Ended == 2 {
			shorter = b
		}
		return text + fmt.Sprintf("%s ends after frame %d\n", shorter, d.Frame-1)
	}
	text += strings.Join(d.Aspects, "\n") + "\n"
	picture := draw.Difference(d.A, d.B)
	if picture == nil {
		return text
	}
	legend := fmt.Sprintf("-- only in %s, ++ only in %s", a, b)
	if d.A.Planes() > 1 || d.B.Planes() > 1 {
		legend += ", ~~ in another state"
	}
	return fmt.Sprintf("%s%s%s\n", text, picture, legend)
}
