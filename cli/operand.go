package cli

import (
	"fmt"
	"slices"
	"sync"

	"life/engine/rule"
	"life/format"
	"life/internal/fileid"
	"life/internal/rulenames"
	"life/pipe"
)

// An operand is one pattern that a command applies to every frame of its input, such as
// the needle of find. It runs under the rule of each frame, and is not put on its grid.
type operand struct {
	pipe.Frame
	role   string // what messages call it, such as "the needle"
	file   fileid.File
	strict bool
	warn   func(*format.Error) // nil if the operand's own rule does not matter
}

// checkOneStdin refuses to read two things from stdin, since the first would take it all.
func (in input) checkOneStdin(operands ...string) error {
	readers := slices.DeleteFunc(slices.Concat(operands, in.names), func(name string) bool { return name != pipe.Stdin })
	if len(readers) > 1 {
		return badUsage("name a file for the other", "only one of the patterns can be stdin")
	}
	return nil
}

// operand reads the one frame that a name stands for. An empty file is an empty pattern.
func (in input) operand(s *session, role, name string) (operand, error) {
	source := in.source
	source.EmptyFiles = true
	source.Progress = nil
	o := operand{role: role, file: s.fileOfInput(name), strict: source.Strict}
	frames := 0
	for f, err := range source.Read(in.ctx, pipe.Resolve(name)...) {
		if err != nil {
			return o, err
		}
		frames++
		if frames > 1 {
			return o, &format.Error{
				Problem: fmt.Sprintf("%s must be one pattern, but %s has several", role, pipe.Title(name)),
				Hint:    "life select true --first 1 takes the first, and life merge combines them",
			}
		}
		o.Frame = f
	}
	// With --rule, it does not matter whether the inputs agree on theirs.
	if namesRule := o.Format.Keeps()&format.KeepsRule != 0; namesRule && in.setup.Rule == nil {
		var once sync.Once
		o.warn = func(warning *format.Error) { once.Do(func() { s.warn(warning) }) }
	}
	s.operands = append(s.operands, o)
	return o, nil
}

// checkRule warns if the operand names a rule other than the one that it is to run under.
func (o operand) checkRule(r rule.Rule) error {
	if o.warn == nil || o.Rule.WithGrid(r.Grid()).Equal(r) {
		return nil
	}
	warning := &format.Error{
		Problem: fmt.Sprintf("%s names rule %s, but runs under the input's rule, %s", o.role, rulenames.Short(o.Rule), rulenames.Short(r)),
		Hint:    "--rule sets the rule of both",
	}
	if o.strict {
		return warning
	}
	o.warn(warning)
	return nil
}

// keepLatest returns a function that calls prepare only when the rule has changed, since
// most streams have only one. Several goroutines may call it at once.
func keepLatest[T any](prepare func(rule.Rule) (*T, error)) func(rule.Rule) (*T, error) {
	var (
		mu         sync.Mutex
		latestRule rule.Rule
		latest     *T
	)
	return func(r rule.Rule) (prepared *T, err error) {
		mu.Lock()
		defer mu.Unlock()
		if latest == nil || !r.Equal(latestRule) {
			latestRule = r
			latest, err = prepare(r)
		}
		return latest, err
	}
}
