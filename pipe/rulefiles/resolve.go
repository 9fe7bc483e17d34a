package rulefiles

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/internal/rulenames"
)

// Beside returns the resolver for the names that are used in a file, or in the files of a
// folder. For input that is not a file, such as a pipe, the name is empty.
func (f *Finder) Beside(input string) rule.Resolver { return resolver{f, input} }

type resolver struct {
	*Finder
	input string
}

// builtIn stands for the built-in tables in a list of folders.
const builtIn = "the built-in tables"

func (r resolver) Places() []string {
	if r.input == "" {
		// An earlier stage of a pipe sends only the name of a built-in table. A file of that
		// name in the current folder must not take its place, so that folder comes later.
		return slices.Concat(r.Folders, []string{builtIn, "."}, gollyFolders())
	}
	return slices.Concat([]string{r.inputFolder()}, r.Folders, []string{builtIn}, gollyFolders())
}

func (r resolver) inputFolder() string {
	if info, err := os.Stat(r.input); err == nil && info.IsDir() {
		return r.input
	}
	return filepath.Dir(r.input)
}

// installedFolders hold the tables that come with Golly. They get no warnings, since the user cannot mend them.
var installedFolders = []string{"/usr/local/share/golly/Rules", "/usr/share/golly/Rules"}

// gollyFolders returns the folders where Golly keeps the user's tables, and then its own.
func gollyFolders() (folders []string) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		if config, err := os.UserConfigDir(); err == nil {
			folders = append(folders, filepath.Join(config, "Golly", "Rules"))
		}
	} else if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".golly", "Rules"))
	}
	if runtime.GOOS != "windows" {
		folders = append(folders, installedFolders...)
	}
	return folders
}

// isFileName reports whether a table's name is safe to look for. The name may come from inside
// a pattern's file, so it must not lead out of the folder.
func isFileName(name string) bool {
	return ruletable.ValidName(name) && filepath.IsLocal(name+extensions[0])
}

func (r resolver) Resolve(name string) (rule.Rule, bool, error) {
	if !isFileName(name) {
		return rule.Rule{}, false, nil
	}
	// A file that has only colours is passed over. Its error is returned if no table is found.
	var onlyColours error
	for _, folder := range r.Places() {
		if folder == builtIn {
			if table := ruletable.BuiltIn(name); table != nil {
				return rule.FromTable(table), true, nil
			}
			continue
		}
		for path := range r.paths(folder, name) {
			table, err := r.load(request{path: path, byName: true, quiet: slices.Contains(installedFolders, folder)})
			switch {
			case err == nil:
				return rule.FromTable(table), true, nil
			case errors.Is(err, ruletable.ErrNoTransitions):
				onlyColours = err
			case !errors.Is(err, fs.ErrNotExist):
				return rule.Rule{}, false, err
			}
		}
	}
	return rule.Rule{}, false, onlyColours
}

// Rival describes a table of the user's that is not used, because a built-in rule such as Maze
// has its name. It returns "" if there is none, or if the table states the same rule.
func (r resolver) Rival(name string) (problem, hint string) {
	if !rulenames.Has(name) || !isFileName(name) {
		return "", ""
	}
	named, _ := rule.Parse(name) // Every name parses.
	for _, folder := range slices.Concat([]string{r.inputFolder()}, r.Folders) {
		for path := range r.paths(folder, name) {
			table, err := r.load(request{path: path, byName: true, quiet: true})
			noTable := errors.Is(err, fs.ErrNotExist) || errors.Is(err, ruletable.ErrNoTransitions)
			isSameRule := err == nil && statesSameRule(table, named)
			if noTable || isSameRule {
				continue
			}
			return fmt.Sprintf("using the built-in rule %s, which is %s, and not the table in %s", name, named, path),
				"to use the table, give its path as the rule"
		}
	}
	return "", ""
}

func statesSameRule(table *ruletable.Table, r rule.Rule) bool {
	canCompare := table.States() == 2 && r.States() == 2 && r.Range() == 1
	return canCompare && rule.FromTable(table).Table() == r.Table()
}

// paths yields the paths at which a folder may have the table of that name. It ignores letter
// case on every system, so that a folder of patterns works wherever it is copied.
func (f *Finder) paths(folder, name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, extension := range extensions {
			exact := name + extension
			if !yield(filepath.Join(folder, exact)) {
				return
			}
			listed, found := f.listing(folder)[strings.ToLower(exact)]
			if found && listed != exact && !yield(filepath.Join(folder, listed)) {
				return
			}
		}
	}
}

// A listing gives the names of the table files in a folder, by those names in lower case.
type listing map[string]string

func (f *Finder) listing(folder string) listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	if known, ok := f.listings[folder]; ok {
		return known
	}
	names := listing{}
	entries, _ := os.ReadDir(folder) // A folder that cannot be read has no tables to offer.
	for _, entry := range entries {
		if hasExtension(entry.Name()) {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if f.listings == nil {
		f.listings = map[string]listing{}
	}
	f.listings[folder] = names
	return names
}
