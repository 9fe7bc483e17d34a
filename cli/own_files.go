package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"life/format"
	"life/internal/fileid"
	"life/internal/outputs"
	"life/pipe"
	"life/pipe/rulefiles"
)

// This file keeps a command's inputs and outputs from being one file. Package
// fileid says which names those are.

// inputsApart returns the inputs that a name stands for, without the command's own output.
func (s *session) inputsApart(name string) []*pipe.Input {
	inputs := pipe.Resolve(name)
	stdout := fileid.OfOpen(s.stdout)
	file := s.fileOfInput(name)
	if !file.IsFolder() {
		// -o may name an input, since it replaces that only at the end. But with
		// "life step a >> a" each frame written would be read again, without end.
		if file.Same(stdout) && !namesFile(s.output) {
			inputs[0].Err = &format.Error{
				Problem: pipe.Title(name) + " is both an input and the file that stdout goes to",
				Hint:    "-o FILE can replace an input safely",
			}
		}
		return inputs
	}

	inputs = s.leaveOut(inputs, outputs.OwnFile(stdout), "stdout goes there")
	if namesFile(s.output) {
		reason := "the output goes there and will replace it"
		if pipe.IsTemplate(s.output) {
			reason = "the output goes there and may replace what is there"
		}
		inputs = s.leaveOut(inputs, outputs.Own(s.output, name), reason)
	}
	inputs = s.leaveOut(inputs, outputs.OwnFile(fileid.Of(s.saveName)), "--save names it and will replace it")
	if len(inputs) == 0 {
		return []*pipe.Input{{Origin: format.Origin{File: name}, Err: fmt.Errorf("%s: %w", name, pipe.ErrNoFiles)}}
	}
	return inputs
}

// fileOfInput returns the file that an input's name stands for, which may be stdin's.
func (s *session) fileOfInput(name string) fileid.File {
	if name == pipe.Stdin {
		return fileid.OfOpen(s.stdin)
	}
	return fileid.Of(name)
}

// leaveOut drops the files of a folder that the command writes. It warns, since they
// may be patterns that were meant to be read, and not the output of an earlier run.
func (s *session) leaveOut(inputs []*pipe.Input, isOwn outputs.Filter, reason string) (kept []*pipe.Input) {
	var dropped []string
	for _, in := range inputs {
		if isOwn(in.File) {
			dropped = append(dropped, in.File)
		} else {
			kept = append(kept, in)
		}
	}
	if len(dropped) == 0 {
		return kept
	}
	subject := dropped[0] + " is"
	if len(dropped) > 1 {
		subject = fmt.Sprintf("%d files, from %s on, are", len(dropped), dropped[0])
	}
	s.warn(&format.Error{
		Problem: fmt.Sprintf("%s not read, since %s", subject, reason),
		Hint:    "to read all of a folder, write to a place outside it",
	})
	return kept
}

// inputFilter returns a test of whether writing a file would replace an input.
func (s *session) inputFilter() func(name string) bool {
	var finder fileid.Finder
	var inputs fileid.Index[*pipe.Input]
	for _, in := range s.inputs {
		inputs.Add(finder.Find(in.File), in)
	}
	stdin := fileid.OfOpen(s.stdin)
	return func(name string) bool {
		file := fileid.Of(name)
		return file.Exists() && (inputs.AtPlace(file) != nil || file.Same(stdin))
	}
}

// isInput reports whether writing a file would replace an input.
func (s *session) isInput(name string) bool { return s.inputFilter()(name) }

// lossOfInput is the error for an input that would be replaced by something that is
// no pattern, such as "a picture".
func lossOfInput(name, replacement string) error {
	return badUsage("name another file for the output", "not replacing the input %s with %s, which cannot be read as a pattern", name, replacement)
}

// guardAgainstEmptying passes frames on to one output file. It fails if there are none
// and the file is an input, as in "life select false a.rle -o a.rle".
func (s *session) guardAgainstEmptying(output string, frames pipe.Stream) pipe.Stream {
	hasFrames := false
	noted := pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		hasFrames = true
		return f, nil
	})
	return pipe.Concat(noted, func(yield func(pipe.Frame, error) bool) {
		if hasFrames || !s.isInput(output) {
			return
		}
		yield(pipe.Frame{}, fmt.Errorf("there are no frames to write, so the input %s is left as it was", output))
	})
}

// checkNotSaved refuses an output file that --save would replace.
func (s *session) checkNotSaved(name string) error {
	if s.saveName != "" && fileid.Of(s.saveName).Same(fileid.Of(name)) {
		return badUsage("drop one of them, or name two files", "--output and --save both name %s, so one would replace the other", s.saveName)
	}
	return nil
}

// checkNotNeeded refuses to replace a file that a command reads, but never writes back:
// an operand, such as the needle of find, or a rule table.
func (s *session) checkNotNeeded(name string) error {
	const hint = "name another file for the output"
	file := fileid.Of(name)
	if !file.Exists() {
		return nil
	}
	for _, o := range s.operands {
		if file.Same(o.file) {
			return badUsage(hint, "not replacing %s, which is %s", name, o.role)
		}
	}
	if holdsRuleTable(name) {
		return badUsage(hint, "not replacing %s, which is a rule table", name)
	}
	return nil
}

func holdsRuleTable(name string) bool {
	target, err := filepath.EvalSymlinks(name)
	if err != nil || !slices.Contains([]string{"rule", "table", "tree"}, extensionOf(target)) {
		return false
	}
	_, _, err = new(rulefiles.Finder).Parse(target, "")
	return err == nil
}

// checkSaveLosesNothing refuses to save over an input if there are several patterns,
// since only one of them would be kept.
func (in input) checkSaveLosesNothing(s *session) error {
	if s.saveName == "" || !s.isInput(s.saveName) {
		return nil
	}
	if len(s.inputs) == 1 && !in.holdsSeveralFrames(s.saveName) {
		return nil
	}
	return badUsage("name another file for --save", "--save keeps one pattern, but there are several, so it must not replace the input %s", s.saveName)
}

// holdsSeveralFrames reads the start of a file as the command will. A faulty frame counts too.
func (in input) holdsSeveralFrames(name string) bool {
	source := in.source
	source.Warn = nil
	source.Progress = nil
	frames := 0
	for range source.Read(in.ctx, pipe.Resolve(name)...) {
		frames++
		if frames > 1 {
			return true
		}
	}
	return false
}

// warnIfMeantAsFolder passes frames on to one output file. It warns if they come from
// several files and the output has no extension, as "-o out" is a slip for "-o out/".
func (s *session) warnIfMeantAsFolder(output string, frames pipe.Stream) pipe.Stream {
	if filepath.Ext(output) != "" || fileid.Of(output).IsStream() {
		return frames
	}
	var files []string // the first two that frames have come from
	return pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		comesFromFile := f.Origin != nil && f.Origin.File != ""
		if len(files) == 2 || !comesFromFile || slices.Contains(files, f.Origin.File) {
			return f, nil
		}
		files = append(files, f.Origin.File)
		if len(files) == 2 {
			s.warn(&format.Error{
				Problem: "all the inputs go into one file, " + output,
				Hint:    fmt.Sprintf("for a folder with a file for each input, use -o %s/", output),
			})
		}
		return f, nil
	})
}
