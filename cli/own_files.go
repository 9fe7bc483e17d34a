package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"life/format"
	"life/internal/fileid"
	"life/internal/outputs"
	"life/pipe"
)

// This file keeps a command's inputs and outputs from being one file. Package
// fileid says which names those are.

// inputsApart returns the inputs that a name stands for, without the command's own output.
func (s *session) inputsApart(name string) []*pipe.Input {
	inputs := pipe.Resolve(name)
	stdout := fileid.OfOpen(s.stdout)
	file := fileid.Of(name)
	if name == pipe.Stdin {
		file = fileid.OfOpen(s.stdin)
	}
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
		inputs = s.leaveOut(inputs, outputs.Own(s.output, name), "the output goes there")
	}
	inputs = s.leaveOut(inputs, outputs.OwnFile(fileid.Of(s.saveName)), "--save names it")
	if len(inputs) == 0 {
		return []*pipe.Input{{Origin: format.Origin{File: name}, Err: fmt.Errorf("%s: %w", name, pipe.ErrNoFiles)}}
	}
	return inputs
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

// checkNotSaved refuses an output file that --save would replace.
func (s *session) checkNotSaved(name string) error {
	if s.saveName != "" && fileid.Of(s.saveName).Same(fileid.Of(name)) {
		return badUsage("drop one of them, or name two files", "--output and --save both name %s, so one would replace the other", s.saveName)
	}
	return nil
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
