// Package rulefiles finds rule tables on disk.
package rulefiles

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format"
	"life/pipe/internal/paths"
)

const extension = ".rule"

// A Finder looks for tables, and compiles each once. It is safe to share, and the
// zero Finder has no folders of the user's.
type Finder struct {
	Folders   []string // searched after the input's own, and before the built-in tables
	MaxMemory int64    // for compiling a table; see [ruletable.ParseWithin]

	mu       sync.Mutex
	files    map[string]file              // each that was looked for, by its path
	listings map[string]map[string]string // by folder
}

type file struct {
	stamp stamp
	table *ruletable.Table
	err   error
}

// A stamp tells the saves of a file apart. It is zero if there is no such regular file.
type stamp struct{ size, time int64 }

func stampOf(path string) stamp {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return stamp{info.Size() + 1, info.ModTime().UnixNano()}
	}
	return stamp{}
}

// IsPath reports whether the text of a rule names a table's file.
func IsPath(text string) bool { return strings.Contains(strings.ToLower(text)+":", extension+":") }

// Parse reads a rule that the user gave, which may be the path of a table, and may
// have a grid. A name is looked up beside the named input.
func (f *Finder) Parse(text, input string) (r rule.Rule, hasGrid bool, err error) {
	if !IsPath(text) {
		r, err = rule.Rule{}.ReplaceUsing(text, f.Beside(input))
		return r, strings.Contains(text, ":"), err
	}
	path, suffix := text, ""
	if colon := strings.LastIndexByte(text, ':'); colon > 0 && !strings.EqualFold(filepath.Ext(text), extension) {
		path, suffix = text[:colon], text[colon:]
	}
	t, err := f.load(path)
	if err != nil {
		return r, false, err
	}
	const anyRule = "life"
	r, err = rule.Parse(anyRule + suffix)
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		fault.Offset += len(path) - len(anyRule)
	}
	return rule.FromTable(t).WithGrid(r.Grid()), suffix != "", err
}

// Beside returns what resolves the names in a file, or in a folder's files. For
// input that is no file, the name is empty, and the current folder stands in.
func (f *Finder) Beside(input string) rule.Resolver { return resolver{f, input} }

type resolver struct {
	*Finder
	input string
}

// builtIn stands among the folders for the built-in tables.
const builtIn = "the built-in tables"

func (r resolver) Places() []string {
	// An earlier stage sends no built-in table, so the current folder must not hide one.
	if r.input == "" {
		return slices.Concat(r.Folders, []string{builtIn, "."}, gollyFolders())
	}
	beside := filepath.Dir(r.input)
	if info, err := os.Stat(r.input); err == nil && info.IsDir() {
		beside = r.input
	}
	return slices.Concat([]string{beside}, r.Folders, []string{builtIn}, gollyFolders())
}

// gollyFolders returns where Golly keeps the user's tables, and its own.
func gollyFolders() (folders []string) {
	home, err := os.UserHomeDir()
	own := filepath.Join(home, ".golly")
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		home, err = os.UserConfigDir()
		own = filepath.Join(home, "Golly")
	}
	if err == nil {
		folders = append(folders, filepath.Join(own, "Rules"))
	}
	if runtime.GOOS != "windows" {
		folders = append(folders, "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
	}
	return folders
}

func (r resolver) Resolve(name string) (rule.Rule, bool, error) {
	if !ruletable.ValidName(name) || !filepath.IsLocal(name+extension) {
		return rule.Rule{}, false, nil
	}
	var colouring error // of a file that only colours the rule
	for _, folder := range r.Places() {
		t, err := r.find(folder, name)
		switch {
		case errors.Is(err, ruletable.ErrNoTransitions):
			colouring = err
		case err != nil:
			return rule.Rule{}, false, err
		case t != nil:
			return rule.FromTable(t), true, nil
		}
	}
	return rule.Rule{}, false, colouring
}

// find returns nil if the folder has no such table. Letter case counts on no system.
func (f *Finder) find(folder, name string) (*ruletable.Table, error) {
	if folder == builtIn {
		return ruletable.BuiltIn(name), nil
	}
	path := filepath.Join(folder, name+extension)
	t, err := f.load(path)
	if errors.Is(err, fs.ErrNotExist) {
		listed := f.listing(folder)[strings.ToLower(name+extension)]
		if listed == "" {
			return nil, nil
		}
		path = filepath.Join(folder, listed)
		t, err = f.load(path)
	}
	if err == nil && !strings.EqualFold(t.Name(), name) {
		return nil, &format.Error{File: path, Problem: fmt.Sprintf("the table in it is called %s, not %s", t.Name(), name), Hint: "a file must have the name on its @RULE line"}
	}
	return t, err
}

func (f *Finder) load(path string) (*ruletable.Table, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	known, ok := f.files[path]
	if !ok {
		known.stamp = stampOf(path)
		known.table, known.err = f.compile(path, known.stamp)
		if f.files == nil {
			f.files = map[string]file{}
		}
		f.files[path] = known
	}
	return known.table, known.err
}

// listing returns the tables' files in a folder, by their names in lower case.
func (f *Finder) listing(folder string) map[string]string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listings[folder] == nil {
		if f.listings == nil {
			f.listings = map[string]map[string]string{}
		}
		f.listings[folder] = map[string]string{}
		entries, _ := os.ReadDir(folder) // one that cannot be read has no tables
		for _, entry := range entries {
			if name := strings.ToLower(entry.Name()); strings.HasSuffix(name, extension) {
				f.listings[folder][name] = entry.Name()
			}
		}
	}
	return f.listings[folder]
}

func (f *Finder) compile(path string, s stamp) (*ruletable.Table, error) {
	if s == (stamp{}) { // a pipe or a device might never end
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	source, err := os.Open(path)
	if err != nil {
		return nil, paths.Error(path, err)
	}
	defer source.Close()
	var text strings.Builder
	text.Grow(int(min(s.size, ruletable.MaxFileSize+1)))
	if _, err := io.Copy(&text, io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), ruletable.MaxFileSize+1)); err != nil {
		return nil, paths.Error(path, err)
	}
	t, err := ruletable.ParseWithin(text.String(), f.MaxMemory)
	return t, format.TableError(path, err)
}

// Forget makes the finder read each file anew.
func (f *Finder) Forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files, f.listings = nil, nil
}

// AwaitSave reports true once a file that was looked for has been saved, made or
// removed, or false if ctx ends first. It polls, since most of them do not exist.
func (f *Finder) AwaitSave(ctx context.Context) bool {
	const interval = 50 * time.Millisecond
	var before map[string]stamp
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return false
		case <-ticks:
		}
		f.mu.Lock()
		changed := map[string]stamp{}
		for path, known := range f.files {
			if now := stampOf(path); now != known.stamp {
				changed[path] = now
			}
		}
		f.mu.Unlock()
		if len(changed) > 0 && maps.Equal(changed, before) { // so the editor has finished
			return true
		}
		before = changed
	}
}
