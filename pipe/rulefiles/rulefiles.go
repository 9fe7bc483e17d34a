// Package rulefiles finds rule tables on disk.
package rulefiles

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"life/engine/rule"
	"life/format"
	"life/internal/marks"
)

// extensions are those of a table's file, in the order in which Golly tries them. A .table
// or a .tree file is one section of a .rule file, standing alone.
var extensions = []string{".rule", ".table", ".tree"}

func hasExtension(path string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// A Finder looks for tables, and compiles each file only once. It is safe to share between
// goroutines. The zero Finder looks only in the usual places.
type Finder struct {
	Folders   []string // These are searched after the input's own folder, and before the built-in tables.
	MaxMemory int64    // the cap on compiling a table; see [ruletable.Options]
	// Warn, if set, is told of doubtful lines in a table when it is read, and of doubts about the text given to Parse.
	Warn func(*format.Error)
	// Strict makes the first doubtful line of a table an error.
	Strict bool

	mu       sync.Mutex
	files    map[request]file   // every file that was looked for, whether or not it exists
	listings map[string]listing // by folder
	warned   bool               // whether Parse has given a warning
}

// IsPath reports whether the text of a rule names a table's file.
//
// Deprecated: [Finder.Parse] takes both paths and names, so no caller needs to tell them apart.
func IsPath(text string) bool { return isPath(text) }

// isPath accepts "rules/Codd.rule" and "Codd.rule:T40,40", but not "Codd".
func isPath(text string) bool {
	text = strings.ToLower(text) + ":"
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.Contains(text, extension+":") })
}

// Parse reads a rule that the user gave. It may be a notation, a name or the path of a table,
// and it may have a grid suffix. A name is first looked for beside the named input.
func (f *Finder) Parse(text, input string) (r rule.Rule, hasGrid bool, err error) {
	if !isPath(text) {
		r, err = f.parseNotationOrName(text, resolver{f, input})
		return r, strings.Contains(text, ":"), err
	}
	path, suffix := splitPath(text)
	table, err := f.load(request{path: path})
	if err != nil {
		return r, false, err
	}
	grid, err := parseGrid(suffix, len(path))
	return rule.FromTable(table).WithGrid(grid), suffix != "", err
}

func (f *Finder) parseNotationOrName(text string, names resolver) (rule.Rule, error) {
	r, err := rule.Rule{}.ReplaceUsing(text, names)
	if _, isUnknown := errors.AsType[*rule.Error](err); isUnknown {
		// As in a file's header, B36/S23History means its two-state rule, since we have no table for it.
		if base, marked := marks.BaseRule(text); marked {
			f.warnOnce(&format.Error{Problem: fmt.Sprintf("reading %s as %s, which keeps no marks", format.Plain(text), base)})
			return base, nil
		}
	}
	name, _, _ := strings.Cut(text, ":")
	if problem, hint := names.Rival(strings.TrimSpace(name)); problem != "" {
		f.warnOnce(&format.Error{Problem: problem, Hint: hint})
	}
	return r, err
}

// warnOnce is for the warnings of Parse, which a watch calls again after each save.
func (f *Finder) warnOnce(warning *format.Error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.Warn != nil && !f.warned {
		f.warned = true
		f.Warn(warning)
	}
}

// splitPath separates a path from its grid suffix. The path may have a colon of its own, as C:\Codd.rule does.
func splitPath(text string) (path, suffix string) {
	colon := strings.LastIndexByte(text, ':')
	if colon <= 0 || hasExtension(text) {
		return text, ""
	}
	return text[:colon], text[colon:]
}

// parseGrid reads a grid suffix that starts at the given offset in the user's text. Package rule
// reads a suffix only after a rule, so one is put in front, and the offset of an error is corrected.
func parseGrid(suffix string, offset int) (rule.Grid, error) {
	const anyRule = "life"
	r, err := rule.Parse(anyRule + suffix)
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		fault.Offset += offset - len(anyRule)
	}
	return r.Grid(), err
}
