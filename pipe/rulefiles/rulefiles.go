// Package rulefiles finds rule tables on disk.
package rulefiles

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"life/engine/rule"
)

const extension = ".rule"

// A Finder looks for tables, and compiles each file only once. It is safe to share between
// goroutines. The zero Finder looks only in the usual places.
type Finder struct {
	Folders   []string // These are searched after the input's own folder, and before the built-in tables.
	MaxMemory int64    // the cap on compiling a table; see [ruletable.ParseWithin]

	mu       sync.Mutex
	files    map[string]file    // by path: every file that was looked for, whether or not it exists
	listings map[string]listing // by folder
}

// IsPath reports whether the text of a rule names a table's file.
//
// Deprecated: [Finder.Parse] takes both paths and names, so no caller needs to tell them apart.
func IsPath(text string) bool { return isPath(text) }

// isPath accepts "rules/Codd.rule" and "Codd.rule:T40,40", but not "Codd".
func isPath(text string) bool { return strings.Contains(strings.ToLower(text)+":", extension+":") }

// Parse reads a rule that the user gave. It may be a notation, a name or the path of a table,
// and it may have a grid suffix. A name is first looked for beside the named input.
func (f *Finder) Parse(text, input string) (r rule.Rule, hasGrid bool, err error) {
	if !isPath(text) {
		r, err = rule.Rule{}.ReplaceUsing(text, f.Beside(input))
		return r, strings.Contains(text, ":"), err
	}
	path, suffix := splitPath(text)
	table, err := f.load(path)
	if err != nil {
		return r, false, err
	}
	grid, err := parseGrid(suffix, len(path))
	return rule.FromTable(table).WithGrid(grid), suffix != "", err
}

// splitPath separates a path from its grid suffix. The path may have a colon of its own, as C:\Codd.rule does.
func splitPath(text string) (path, suffix string) {
	colon := strings.LastIndexByte(text, ':')
	if colon <= 0 || strings.EqualFold(filepath.Ext(text), extension) {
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
