package pipe

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"life/format"
	"life/pipe/internal/paths"
	"life/pipe/library"
)

// An Input is one thing to read: a file, stdin, a built-in pattern or an apgcode.
type Input struct {
	format.Origin
	name string
	Err  error // why it cannot be read, if that is known already
}

// Resolve returns the inputs that names stand for. A folder stands for the
// pattern files in and below it, as they are now, in byte order of their paths.
// A name that is no file may be a built-in pattern or an apgcode.
func Resolve(names ...string) []*Input { return ResolveApart("", names...) }

// ResolveApart is like [Resolve], but leaves out of folders what an earlier run
// wrote to the given output: that file, or the folder of that [Template].
func ResolveApart(output string, names ...string) (inputs []*Input) {
	if before, _, hasField := strings.Cut(output, "{"); hasField {
		output = filepath.Dir(before)
	}
	for _, name := range names {
		in := &Input{format.Origin{File: name, Stem: stemOf(filepath.Base(name))}, name, nil}
		info, err := os.Stat(name)
		switch builtin, isBuiltin := library.Find(name); {
		case name == Stdin:
			in.Origin = format.Origin{}
		case err == nil && info.IsDir():
			inputs = append(inputs, listFolder(name, output)...)
			continue
		case err == nil:
		case isBuiltin:
			in.Origin = format.Origin{Stem: builtin.Name}
		case format.IsApgcode(name) && !strings.ContainsAny(name, `./\`):
			in.Origin = format.Origin{Stem: name}
		}
		inputs = append(inputs, in)
	}
	return inputs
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

func listFolder(folder, output string) (inputs []*Input) {
	written, _ := os.Stat(output)
	isOutput := func(entry fs.DirEntry) bool {
		if written == nil || entry.Name() != filepath.Base(output) {
			return false
		}
		info, err := entry.Info()
		return err == nil && os.SameFile(info, written)
	}
	// The folder is kept as it was given, not cleaned.
	prefix := folder
	if !os.IsPathSeparator(folder[len(folder)-1]) {
		prefix += string(filepath.Separator)
	}
	var list func(below string)
	list = func(below string) {
		entries, err := os.ReadDir(prefix + below)
		if err != nil {
			inputs = append(inputs, &Input{format.Origin{File: prefix + below}, prefix + below, paths.Error(prefix+below, err)})
		}
		for _, entry := range entries {
			path, kind := below+entry.Name(), format.OfFile(entry.Name())
			switch {
			case strings.HasPrefix(entry.Name(), "."), isOutput(entry):
			case entry.IsDir():
				list(path + "/")
			case kind.Readable() && entry.Type()&^fs.ModeSymlink == 0:
				name := prefix + filepath.FromSlash(path)
				inputs = append(inputs, &Input{format.Origin{File: name, Stem: stemOf(path)}, name, nil})
			}
		}
	}
	list("")
	if inputs == nil {
		return []*Input{{format.Origin{File: folder}, folder, fmt.Errorf("%s: %w", folder, ErrNoFiles)}}
	}
	slices.SortFunc(inputs, func(a, b *Input) int { return strings.Compare(filepath.ToSlash(a.name), filepath.ToSlash(b.name)) })
	return inputs
}

// Read yields the frames of each input in turn, marked with their origin. Small
// files are read ahead, on all cores. A fault is an [*InputError], after which
// the stream goes on to the next input.
func (s Source) Read(ctx context.Context, inputs ...*Input) Stream {
	if len(inputs) == 1 {
		return s.input(inputs[0])
	}
	s.Warn = capped(s.Warn)
	each := func(yield func(*Input, error) bool) {
		for _, in := range inputs {
			if !yield(in, nil) {
				return
			}
		}
	}
	return func(yield func(Frame, error) bool) {
		for frames, err := range ordered(ctx, each, nil, s.readAhead) {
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

func (s Source) input(in *Input) Stream {
	return func(yield func(Frame, error) bool) {
		marked := func(f Frame, err error) bool {
			f.Origin = &in.Origin
			if _, passing := AsNotice(err); err != nil && !passing {
				err = &InputError{Origin: f.Origin, Cause: err, placed: true}
			}
			return yield(f, err)
		}
		switch builtin, isBuiltin := library.Find(in.name); {
		case in.Err != nil:
			marked(Frame{}, in.Err)
		case in.File != "" || in.name == Stdin:
			s.file(in.name, marked)
		case isBuiltin:
			marked(builtin.Frame(), nil)
		default:
			Source{Warn: s.Warn}.read("apgcode", strings.NewReader(in.name), marked)
		}
	}
}

// readAhead reads a small file now, and returns a stream that replays it, warnings
// and all. Anything else is left to be read in its turn.
func (s Source) readAhead(_ context.Context, in *Input, _ int) (Stream, error) {
	const largestFile, mostHeld = 1 << 20, 4 << 20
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
		events, held = append(events, event{frame: f, err: err}), held+frameBytes(&f)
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
