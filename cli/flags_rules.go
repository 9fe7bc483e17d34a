package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format"
	"life/pipe"
	"life/pipe/rulefiles"
)

type rulesFlag struct {
	Rules foldersValue `group:"Input:" placeholder:"DIR" help:"Look for rule tables in this folder, before those in LIFE_RULES. It may be given several times."`
}

// A foldersValue gathers a flag that repeats. Unlike a slice, it lets groups of flags be compared.
type foldersValue struct{ folders *[]string }

func (v foldersValue) list() []string {
	if v.folders == nil {
		return nil
	}
	return *v.folders
}

func (v *foldersValue) Decode(ctx *kong.DecodeContext) error {
	folder, err := word(ctx, "a folder")
	v.folders = new(append(v.list(), folder))
	return err
}

// finder returns what looks for tables in the folders of --rules, and then of LIFE_RULES.
func (f rulesFlag) finder(s *session) (*rulefiles.Finder, error) {
	for _, folder := range f.Rules.list() {
		if !isFolder(folder) {
			return nil, badUsage("the file of one table is given with --rule", "--rules: %s is not a folder", folder)
		}
	}
	listed := slices.DeleteFunc(filepath.SplitList(os.Getenv("LIFE_RULES")), func(folder string) bool { return folder == "" })
	return &rulefiles.Finder{
		Folders:   slices.Concat(f.Rules.list(), listed),
		MaxMemory: s.engine.MaxMemory,
		Warn:      s.warn,
		Strict:    s.strict,
	}, nil
}

// A ruleValue is the text of --rule. It cannot be parsed until the input is known,
// because it may name a table in the input's folder.
type ruleValue struct {
	text  string
	given bool
}

func (ruleValue) choices() []string { return ruleNames() }

func (v *ruleValue) Decode(ctx *kong.DecodeContext) (err error) {
	v.text, err = word(ctx, "a rule such as B36/S23")
	v.given = true
	return err
}

// withRule returns the setup with the rule of --rule. If that is a table, each call
// gives the table as its file then is.
func (s frameSetup) withRule() (frameSetup, error) {
	if !s.rule.given {
		return s, nil
	}
	parsed, hasGrid, err := s.tables.Parse(s.rule.text, s.beside)
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		problem := &format.Error{Problem: fault.Problem, Hint: fault.Hint, Kind: fault.Unwrap()}
		quoted := problem.Quote([]byte(s.rule.text), fault.Offset)
		return s, usageError{fmt.Errorf("--rule: %w", quoted)}
	}
	s.Rule = &parsed
	s.RuleGrid = hasGrid
	return s, err
}

// prepare tells a source what it must know of the setup.
func (s frameSetup) prepare(source pipe.Source) pipe.Source {
	source.EmptyFiles = s.Rows > 0 // With a grid to fill, an empty file is a pattern too.
	if !s.Clip {
		source.GridRows = s.Rows
		source.Movable = s.Center
	}
	source.RuleGiven = s.Rule != nil
	source.Tables = s.tables
	if s.Rule != nil && s.Rule.Family() == rule.RuleTable {
		source.Table = func() (*ruletable.Table, error) {
			current, err := s.withRule()
			return current.Rule.RuleTable(), err
		}
	}
	return source
}
