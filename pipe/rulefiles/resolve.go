package rulefiles

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format"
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
		folders = append(folders, "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
	}
	return folders
}

func (r resolver) Resolve(name string) (rule.Rule, bool, error) {
	// The name may come from inside a pattern's file, so it must not lead out of the folder.
	if !ruletable.ValidName(name) || !filepath.IsLocal(name+extension) {
		return rule.Rule{}, false, nil
	}
	// A file that has only colours is passed over. Its error is returned if no table is found.
	var onlyColours error
	for _, folder := range r.Places() {
		table, err := r.find(folder, name)
		switch {
		case errors.Is(err, ruletable.ErrNoTransitions):
			onlyColours = err
		case err != nil:
			return rule.Rule{}, false, err
		case table != nil:
			return rule.FromTable(table), true, nil
		}
	}
	return rule.Rule{}, false, onlyColours
}

// find returns the table of that name in a folder, or nil if there is none. It ignores
// letter case on every system, so that a folder of patterns works wherever it is copied.
func (f *Finder) find(folder, name string) (*ruletable.Table, error) {
	if folder == builtIn {
		return ruletable.BuiltIn(name), nil
	}
	path := filepath.Join(folder, name+extension)
	table, err := f.load(path)
	if errors.Is(err, fs.ErrNotExist) {
		actualName, found := f.listing(folder)[strings.ToLower(name+extension)]
		if !found {
			return nil, nil
		}
		path = filepath.Join(folder, actualName)
		table, err = f.load(path)
	}
	if err == nil && !strings.EqualFold(table.Name(), name) {
		return nil, &format.Error{
			File:    path,
			Problem: fmt.Sprintf("the table in it is called %s, not %s", table.Name(), name),
			Hint:    "a file must have the name on its @RULE line",
		}
	}
	return table, err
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
		if lower := strings.ToLower(entry.Name()); strings.HasSuffix(lower, extension) {
			names[lower] = entry.Name()
		}
	}
	if f.listings == nil {
		f.listings = map[string]listing{}
	}
	f.listings[folder] = names
	return names
}
