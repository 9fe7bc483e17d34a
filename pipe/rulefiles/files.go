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
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"life/engine/rule/ruletable"
	"life/format"
	"life/pipe/internal/paths"
)

// A request says which file to read, and how.
type request struct {
	path   string
	byName bool // whether the table was asked for by its name, and not by its path
	quiet  bool // whether to give no warnings
}

// A file is what came of reading a path.
type file struct {
	version version
	table   *ruletable.Table
	err     error
}

// A version tells one save of a file from another.
type version struct {
	exists   bool // Only a regular file counts, since reading a pipe or a device might never end.
	size     int64
	modified int64
}

func versionOf(path string) version {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return version{}
	}
	return version{exists: true, size: info.Size(), modified: info.ModTime().UnixNano()}
}

// load returns the table in a file, and remembers the outcome for the next call.
func (f *Finder) load(r request) (*ruletable.Table, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if known, ok := f.files[r]; ok {
		return known.table, known.err
	}
	loaded := file{version: versionOf(r.path)}
	if loaded.version.exists {
		loaded.table, loaded.err = f.compile(r)
	} else {
		loaded.err = fmt.Errorf("%s: %w", r.path, fs.ErrNotExist)
	}
	if f.files == nil {
		f.files = map[request]file{}
	}
	f.files[r] = loaded
	return loaded.table, loaded.err
}

func (f *Finder) compile(r request) (*ruletable.Table, error) {
	text, err := readText(r.path)
	if err != nil {
		return nil, paths.Error(r.path, err)
	}
	fileName := filepath.Base(r.path)
	options := ruletable.Options{DefaultName: strings.TrimSuffix(fileName, filepath.Ext(fileName)), MaxMemory: f.MaxMemory}
	if r.byName {
		options.Name = options.DefaultName // The file was found by this name, though perhaps in another letter case.
	}
	var doubts doubts
	if (f.Warn != nil || f.Strict) && !r.quiet {
		options.Warn = func(warning *ruletable.Error) { doubts.add(r.path, warning) }
	}
	table, err := options.Parse(text)
	if f.Strict && doubts.count > 0 {
		return nil, doubts.shown[0]
	}
	for _, warning := range doubts.shown {
		f.Warn(warning)
	}
	if doubts.count > maxWarnings {
		f.Warn(&format.Error{File: r.path, Problem: fmt.Sprintf("showing only %d of this table's %d warnings", maxWarnings, doubts.count)})
	}
	return table, format.TableError(r.path, err)
}

// doubts gathers the warnings about one table.
type doubts struct {
	shown []*format.Error
	count int
}

func (d *doubts) add(path string, warning *ruletable.Error) {
	placed, ok := errors.AsType[*format.Error](format.TableError(path, warning))
	if !ok {
		return
	}
	d.count++
	if d.count <= maxWarnings {
		d.shown = append(d.shown, placed)
	}
}

// maxWarnings is how many warnings one table may give. A table that a program wrote can have thousands.
const maxWarnings = 5

// readText reads a file, and converts it from UTF-16 if it starts with that encoding's mark.
// It stops one byte past the limit on a table, which is enough for the parser to refuse the file.
func readText(path string) (string, error) {
	source, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	var text strings.Builder
	if info, err := source.Stat(); err == nil {
		text.Grow(int(min(info.Size(), ruletable.MaxFileSize+1)))
	}
	_, err = io.Copy(&text, io.LimitReader(decoded, ruletable.MaxFileSize+1))
	return text.String(), err
}

// Forget makes the finder read each file again when it is next needed.
func (f *Finder) Forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files = nil
	f.listings = nil
}

// AwaitSave waits until a file that was looked for has been saved, created or removed, and then
// reports true. It reports false if ctx ends first. It polls, since most of the paths that
// were looked for do not exist, and many of their folders do not either.
func (f *Finder) AwaitSave(ctx context.Context) bool {
	const interval = 50 * time.Millisecond
	ticks := time.Tick(interval)
	var previous map[string]version
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticks:
		}
		// An editor may save in several steps, so a change counts once two polls agree on it.
		changed := f.changedFiles()
		if len(changed) > 0 && maps.Equal(changed, previous) {
			return true
		}
		previous = changed
	}
}

// changedFiles returns the present version of each file that differs from when it was read.
func (f *Finder) changedFiles() map[string]version {
	f.mu.Lock()
	defer f.mu.Unlock()
	changed := map[string]version{}
	for r, known := range f.files {
		if now := versionOf(r.path); now != known.version {
			changed[r.path] = now
		}
	}
	return changed
}
