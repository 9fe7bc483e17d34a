package pipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"life/format"
	"life/internal/ordered"
	"life/internal/outputs"
	"life/pipe/internal/paths"
	"life/pipe/library"
)

// An Input is one thing to read: a file, stdin, a built-in pattern or an apgcode.
type Input struct {
	format.Origin
	name string // as it was given, which for a file is its path
	Err  error  // why it cannot be read, if that is known already
}

// Resolve returns the inputs that names stand for. A folder stands for the
// pattern files in and below it, as they are now, in byte order of their paths.
// A name that is no file may be a built-in pattern or an apgcode.
func Resolve(names ...string) []*Input { return ResolveApart("", names...) }

// ResolveApart is like [Resolve], but keeps a command from reading what it wrote
// on an earlier run. It leaves the output file out of any folder that it lists.
// If output is a [Template], it leaves out the template's folder.
func ResolveApart(output string, names ...string) (inputs []*Input) {
	for _, name := range names {
		if name == Stdin {
			inputs = append(inputs, &Input{name: name})
			continue
		}
		info, err := os.Stat(name)
		switch {
		case err != nil:
			inputs = append(inputs, inputWithoutFile(name))
		case info.IsDir():
			inputs = append(inputs, listFolder(name, output)...)
		default:
			inputs = append(inputs, fileInput(name, filepath.Base(name)))
		}
	}
	return inputs
}

// fileInput returns the input for a file. An output folder gets it under the path given second.
func fileInput(name, relative string) *Input {
	return &Input{Origin: format.Origin{File: name, Stem: stemOf(relative)}, name: name}
}

// inputWithoutFile returns the built-in pattern or the apgcode that a name stands for.
// Any other name is taken for a file after all, so that reading it says what is wrong.
func inputWithoutFile(name string) *Input {
	if builtin, ok := library.Find(name); ok {
		return &Input{Origin: format.Origin{Stem: builtin.Name}, name: name}
	}
	if format.IsApgcode(name) && !strings.ContainsAny(name, `./\`) {
		return &Input{Origin: format.Origin{Stem: name}, name: name}
	}
	return fileInput(name, filepath.Base(name))
}

// badFolder returns an input that fails with err when its turn comes.
func badFolder(name string, err error) *Input {
	return &Input{Origin: format.Origin{File: name}, name: name, Err: err}
}

// stemOf drops a pattern's extension from a path, and any ".gz" after it.
func stemOf(path string) string {
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		path = path[:len(path)-len(".gz")]
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// ErrNoFiles is wrapped by the error for a folder with nothing to read.
var ErrNoFiles = errors.New("no file in this folder has a pattern's extension")

// listFolder returns the pattern files in and below a folder, except for hidden
// ones and the output.
func listFolder(folder, output string) (inputs []*Input) {
	isOutput := outputs.Own(output, folder)
	// The folder is kept as it was given, not cleaned.
	prefix := folder
	if !os.IsPathSeparator(folder[len(folder)-1]) {
		prefix += string(filepath.Separator)
	}
	var list func(below string)
	list = func(below string) {
		entries, err := os.ReadDir(prefix + below)
		if err != nil {
			inputs = append(inputs, badFolder(prefix+below, paths.Error(prefix+below, err)))
		}
		for _, entry := range entries {
			path := below + entry.Name()
			name := prefix + filepath.FromSlash(path)
			switch {
			case strings.HasPrefix(entry.Name(), "."):
				continue
			case entry.IsDir():
				list(path + "/")
			case format.OfFile(entry.Name()).Readable() && isFile(entry, name) && !isOutput(name):
				inputs = append(inputs, fileInput(name, path))
			}
		}
	}
	list("")
	if inputs == nil {
		return []*Input{badFolder(folder, fmt.Errorf("%s: %w", folder, ErrNoFiles))}
	}
	slices.SortFunc(inputs, func(a, b *Input) int {
		return strings.Compare(filepath.ToSlash(a.name), filepath.ToSlash(b.name))
	})
	return inputs
}

// isFile reports whether an entry of a folder is a regular file, or a link to one.
// Reading a named pipe or a device might never end. A broken link counts as a
// file, so that reading it says what is wrong.
func isFile(entry fs.DirEntry, name string) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular()
	}
	target, err := os.Stat(name)
	return err != nil || target.Mode().IsRegular()
}

// Read yields the frames of each input in turn, marked with their origin. Small
// files are read ahead, on all cores. A fault is an [*InputError], after which
// the stream goes on to the next input.
func (s Source) Read(ctx context.Context, inputs ...*Input) Stream {
	if len(inputs) == 1 {
		return s.input(inputs[0])
	}
	s.Warn = capped(s.Warn)
	return func(yield func(Frame, error) bool) {
		for frames, err := range ordered.Map(ctx, ordered.Items(inputs), ordered.Options[*Input]{}, s.readAhead) {
			if err != nil {
				yield(Frame{}, err)
				return
			}
			for f, err := range frames {
				if !yield(f, err) {
					return
				}
			}
		}
	}
}

// input yields the frames of one input, marked with their origin.
func (s Source) input(in *Input) Stream {
	return func(yield func(Frame, error) bool) {
		marked := func(f Frame, err error) bool {
			f.Origin = &in.Origin
			if _, isNotice := AsNotice(err); err != nil && !isNotice {
				err = &InputError{Origin: f.Origin, Cause: err, placed: true}
			}
			return yield(f, err)
		}
		switch {
		case in.Err != nil:
			marked(Frame{}, in.Err)
		case in.File != "" || in.name == Stdin:
			s.file(cmp.Or(in.name, in.File), marked)
		default:
			s.named(in.name, marked)
		}
	}
}

// named yields the built-in pattern or the apgcode that a name stands for.
func (s Source) named(name string, yield func(Frame, error) bool) {
	if builtin, ok := library.Find(name); ok {
		yield(builtin.Frame(), nil)
		return
	}
	Source{Warn: s.Warn}.read("apgcode", strings.NewReader(name), yield)
}

// readAhead reads a small file now, and returns a stream that replays it, warnings
// and all. Anything else is left to be read in its turn.
func (s Source) readAhead(_ context.Context, in *Input) (Stream, error) {
	const largestFile = 1 << 20
	const mostHeld = 4 << 20 // bytes of frames, since a small file can hold a large pattern
	if info, err := os.Stat(in.File); err != nil || !info.Mode().IsRegular() || info.Size() > largestFile {
		return s.input(in), nil
	}
	type event struct {
		frame   Frame
		err     error
		warning *format.Error
	}
	var (
		events []event
		held   int64
	)
	ahead := s
	ahead.Progress = nil
	if s.Warn != nil {
		ahead.Warn = func(warning *format.Error) { events = append(events, event{warning: warning}) }
	}
	for f, err := range ahead.input(in) {
		events = append(events, event{frame: f, err: err})
		held += frameBytes(&f)
		if held > mostHeld {
			return s.input(in), nil
		}
	}
	return func(yield func(Frame, error) bool) {
		for _, e := range events {
			if e.warning != nil {
				s.Warn(e.warning)
				continue
			}
			if s.Progress != nil {
				s.Progress.FrameRead()
			}
			if !yield(e.frame, e.err) {
				return
			}
		}
	}, nil
}
