package cli

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// A folder is one side of a comparison of two folders.
type folder struct {
	name string
	// patterns are the files that have a pattern's extension.
	patterns []*pipe.Input
	// others are the rest that are not hidden, by their paths below the folder.
	others map[string]*pipe.Input
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// listOthers completes a folder, given what its name stands for as an input.
func listOthers(name string, inputs []*pipe.Input) folder {
	f := folder{name: name, others: map[string]*pipe.Input{}}
	listed := map[string]bool{}
	for _, in := range inputs {
		if !errors.Is(in.Err, pipe.ErrNoFiles) {
			f.patterns = append(f.patterns, in)
			listed[filepath.Clean(in.File)] = true
		}
	}
	// A folder that cannot be read is among the inputs already, with its error.
	_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
		file := filepath.Join(name, filepath.FromSlash(path))
		isHidden := err == nil && path != "." && strings.HasPrefix(entry.Name(), ".")
		isVisibleFile := err == nil && !isHidden && !entry.IsDir()
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isVisibleFile && !listed[file]:
			f.others[path] = otherInput(file)
		}
		return nil
	})
	return f
}

// otherInput returns nil for what cannot be read as a file, such as a link to a folder or a named pipe.
func otherInput(file string) *pipe.Input {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return pipe.Resolve(file)[0]
}

// pairPatterns pairs the pattern files of two folders by their paths without extension.
func pairPatterns(a, b folder) []pair {
	byStemA := groupByStem(a.patterns)
	byStemB := groupByStem(b.patterns)
	var pairs []pair
	for _, stem := range sortedKeys(byStemA, byStemB) {
		filesA, filesB := byStemA[stem], byStemB[stem]
		if filesA == nil || filesB == nil {
			pairs = append(pairs, pair{side{a.name, filesA}, side{b.name, filesB}})
		} else {
			pairs = append(pairs, pairFormats(filesA, filesB)...)
		}
	}
	return pairs
}

// pairOthers pairs the remaining files by their whole paths, if either holds a pattern.
// It also returns the files that it leaves out.
func pairOthers(a, b folder, holdsPattern func(*pipe.Input) bool) (pairs []pair, leftOut []string) {
	holds := func(file *pipe.Input) bool { return file != nil && holdsPattern(file) }
	paths := sortedKeys(a.others, b.others)
	paired := map[string]bool{}
	pairedExtensions := map[string]bool{}
	for _, path := range paths {
		fileA, fileB := a.others[path], b.others[path]
		if fileA != nil && fileB != nil && (holds(fileA) || holds(fileB)) {
			pairs = append(pairs, pair{sideOf(fileA), sideOf(fileB)})
			paired[path] = true
			pairedExtensions[filepath.Ext(path)] = true
		}
	}

	for _, path := range paths {
		// Where a.golden was compared, a b.golden on one side alone is a result that is missing.
		needsPartner := pairedExtensions[filepath.Ext(path)]
		switch {
		case paired[path]:
		case needsPartner && holds(a.others[path]):
			pairs = append(pairs, pair{sideOf(a.others[path]), side{title: b.name}})
		case needsPartner && holds(b.others[path]):
			pairs = append(pairs, pair{side{title: a.name}, sideOf(b.others[path])})
		default:
			leftOut = append(leftOut, a.pathsOf(path)...)
			leftOut = append(leftOut, b.pathsOf(path)...)
		}
	}
	return pairs, leftOut
}

// pathsOf returns the whole paths of those of the given files that are among the folder's others.
func (f folder) pathsOf(below ...string) (paths []string) {
	for _, path := range below {
		if _, ok := f.others[path]; ok {
			paths = append(paths, filepath.Join(f.name, filepath.FromSlash(path)))
		}
	}
	return paths
}

// sortedKeys returns each key that is in any of the maps.
func sortedKeys[Value any](all ...map[string]Value) []string {
	var keys []string
	for _, m := range all {
		keys = slices.AppendSeq(keys, maps.Keys(m))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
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
