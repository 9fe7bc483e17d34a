package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/format"
	"life/internal/fileid"
	"life/pipe"
	"life/pipe/atomicfile"
)

type toFlag struct {
	To choice[outputFormats] `group:"Output:" placeholder:"FORMAT" help:"Write this format. By default it follows the input."`
}

func (f toFlag) encoder(s *session) pipe.Encoder {
	// The encoder makes a note when it has to use a richer format than the input's.
	noteChangeOfFormat := func(text string) { s.note(text + "; --to chooses the format") }
	return pipe.Encoder{
		To:       format.Format(f.To),
		Warn:     s.warn,
		Note:     noteChangeOfFormat,
		Engine:   s.engine,
		Failures: s.failures,
	}
}

// outputFlags say where frames go.
type outputFlags struct {
	toFlag
	Output string `group:"Output:" short:"o" placeholder:"FILE" help:"Write to FILE, in the format of its extension. DIR/ gets a file for each input."`
}

func (f outputFlags) toFile() bool { return namesFile(f.Output) }

func (f outputFlags) writesSummary() bool {
	return cmp.Or(format.Format(f.To), format.OfFile(f.Output)).Traits().Summary
}

// namesFile reports whether the value of -o is a file, rather than stdout.
func namesFile(output string) bool { return output != "" && output != "-" }

// write sends frames to stdout, to one file, or to the files that a template names.
func (f outputFlags) write(s *session, frames pipe.Stream) error {
	stdout := stdio.Widening(s.stdout)
	if to := format.Format(f.To); to.Traits().Steps {
		meter := s.workMeter()
		frames = whileHandling(meter, "finding the "+to.Traits().Title, frames)
		stdout = io.MultiWriter(meter, stdout)
	}
	if !f.toFile() {
		return f.writeToStdout(s, stdout, frames)
	}
	if err := checkPatternName(f.Output); err != nil {
		return err
	}
	if pipe.IsTemplate(f.Output) {
		files := f.encoder(s).Files(pipe.Template(f.Output))
		return s.writeFiles(s.ctx, files, frames)
	}
	if f.writesSummary() && s.isInput(f.Output) {
		return lossOfInput(f.Output, "a summary")
	}
	file, err := s.create(f.Output)
	if err != nil {
		return err
	}
	frames = s.warnIfMeantAsFolder(f.Output, frames)
	frames = pipe.Concat(frames, s.guardAgainstLoss(f.Output))
	return f.encoder(s).Commit(s.ctx, file, s.guardAgainstEmptying(f.Output, frames))
}

func (f outputFlags) writeToStdout(s *session, stdout io.Writer, frames pipe.Stream) error {
	// Lines of CSV are so short that it pays to write several at once. That would
	// put them out of order with messages, if both went to the same place.
	mixesWithMessages := terminal.Is(s.stdout) || !stdio.Apart(s.stdout, s.stderr)
	if !f.writesSummary() || mixesWithMessages {
		return f.encoder(s).Write(s.ctx, stdout, frames)
	}
	gathered := stdio.Gather(stdout)
	writeErr := f.encoder(s).Write(s.ctx, gathered, frames)
	flushErr := gathered.Flush()
	return cmp.Or(writeErr, flushErr)
}

// guardAgainstLoss returns a stream without frames, to follow those written to
// the named file. It fails if --keep-going would cost that file its content,
// either because every input failed or because the file is itself a failed input.
func (s *session) guardAgainstLoss(name string) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		failed := s.failedInputs()
		if len(failed) == 0 {
			return
		}
		isOutput := func(origin *format.Origin) bool { return atomicfile.Same(origin.File, name) }
		if len(failed) == len(s.inputs) || slices.ContainsFunc(failed, isOutput) {
			yield(pipe.Frame{}, fmt.Errorf("%d of %d inputs failed, so %s is left as it was", len(failed), len(s.inputs), name))
		}
	}
}

// prepareForFiles makes a session that ends early wait for its unfinished files to
// be discarded.
func (s *session) prepareForFiles() {
	s.writesElsewhere.Store(true)
	s.needsTimeToStop.Store(true)
	s.catchSignals()
}

// writeFiles writes frames to the files that a template names.
func (s *session) writeFiles(ctx context.Context, files pipe.Files, frames pipe.Stream) error {
	s.prepareForFiles()
	files.Inputs = s.inputs
	commit := files.Commit
	files.Commit = func(ctx context.Context, file *atomicfile.File, frames pipe.Stream, warn func(*format.Error)) error {
		if err := cmp.Or(s.checkNotSaved(file.Name()), s.checkNotNeeded(file.Name())); err != nil {
			return file.Commit(err)
		}
		return commit(ctx, file, frames, warn)
	}
	return files.Write(ctx, frames)
}

// create begins a file that is discarded if the session ends before it is committed.
func (s *session) create(name string) (*atomicfile.File, error) {
	if err := s.checkNotNeeded(name); err != nil {
		return nil, err
	}
	if hasBraces(name) {
		s.warn(&format.Error{Problem: name + " has braces but no field, so it is one file", Hint: "the fields are {name}, {gen} and {n}"})
	}
	s.writesElsewhere.Store(true)
	s.catchSignals()
	file, err := atomicfile.Create(name)
	if err != nil {
		return nil, explainMissingFolder(name, err)
	}
	s.atExit(file.Discard)
	return file, nil
}

// hasBraces reports whether a name looks like a template, as "out{frame}.rle" does.
func hasBraces(name string) bool {
	_, afterBrace, _ := strings.Cut(name, "{")
	return strings.Contains(afterBrace, "}")
}

// checkWritable reports a file that cannot be written, before time is spent on a long run.
func (s *session) checkWritable(name string) error {
	if err := s.checkNotNeeded(name); err != nil {
		return err
	}
	s.catchSignals() // The check makes a temporary file.
	return explainMissingFolder(name, atomicfile.CheckWritable(name))
}

// explainMissingFolder rewords an error from making a file, if its folder is missing.
func explainMissingFolder(name string, err error) error {
	folder := filepath.Dir(name)
	if !errors.Is(err, fs.ErrNotExist) || fileid.Of(folder).Exists() {
		return err
	}
	return &format.Error{
		Problem: fmt.Sprintf("%s: the folder %s does not exist", name, folder),
		Hint:    "make it first, with mkdir",
	}
}

// pictureKind returns the kind of picture that a file's extension stands for, if any.
func pictureKind(name string) string {
	if kind := extensionOf(name); slices.Contains(imageKinds(), kind) {
		return kind
	}
	return ""
}

// isOtherMedium reports whether a file's extension promises a picture that we cannot draw.
func isOtherMedium(name string) bool {
	return slices.Contains([]string{"jpg", "jpeg", "bmp", "webp", "tif", "tiff", "apng", "pdf", "mp4", "webm"}, extensionOf(name))
}

// extensionOf returns a name's extension in lower case, without the dot.
func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// checkPatternName refuses a name whose extension promises what we will not write.
func checkPatternName(name string) error {
	if named := format.OfFile(name); named != "" && !slices.Contains(format.All(), named) {
		return badUsage("name a .rle file instead", "%s files (%s) are not supported as output", named.Traits().Title, named.Extension())
	}
	if pictureKind(name) != "" || isOtherMedium(name) {
		return badUsage("pipe into life render, which draws PNG, GIF and SVG", "%s names a picture, not a pattern file", name)
	}
	return nil
}

type saveFlag struct {
	Save string `group:"Output:" placeholder:"FILE" help:"Also keep the last generation reached in FILE, even after a quit or Ctrl-C."`

	expectsLoss bool // There is no warning if the file cannot keep the rule or the grid.
}

// reserve keeps the file of --save from being an input or an output too. A template's
// files are not known yet, so each of those is checked in its turn.
func (f saveFlag) reserve(s *session, output string) error {
	s.saveName = f.Save
	switch {
	case f.Save == "", pipe.IsTemplate(output):
		return nil
	case namesFile(output):
		return s.checkNotSaved(output)
	case fileid.Of(f.Save).Same(fileid.OfOpen(s.stdout)):
		return badUsage("name two files", "stdout goes to %s, and saving the last generation there would replace it", f.Save)
	}
	return nil
}

// warnOfLoss passes on the frames that runs start from. It warns if they are several
// patterns, since only the run of the last one is saved.
func (f saveFlag) warnOfLoss(starts pipe.Stream, warn func(*format.Error)) pipe.Stream {
	if f.Save == "" {
		return starts
	}
	var patterns patternCount
	warnOnce := sync.OnceFunc(func() {
		warn(&format.Error{
			Problem: fmt.Sprintf("there are several patterns, and %s keeps only the last", f.Save),
			Hint:    "life run --last -o FILE keeps the last generation of each",
		})
	})
	return pipe.Map(starts, func(start pipe.Frame) (pipe.Frame, error) {
		patterns.add(start.Generation)
		if patterns.count > 1 {
			warnOnce()
		}
		return start, nil
	})
}

// keeper returns a function to call with each generation reached, or nil if
// there is nothing to save. The last is saved when the session ends.
func (f saveFlag) keeper(s *session) (func(pipe.Frame), error) {
	if f.Save == "" {
		return nil, nil
	}
	if err := checkPatternName(f.Save); err != nil {
		return nil, err
	}
	if err := s.checkWritable(f.Save); err != nil {
		return nil, err
	}
	var last atomic.Pointer[pipe.Frame]
	s.needsTimeToStop.Store(true)
	s.onExit(func(failed bool) error {
		frame := last.Load()
		if frame == nil || failed {
			return nil
		}
		encoder := toFlag{}.encoder(s)
		if f.expectsLoss {
			encoder.Warn = nil
		}
		// The session's own context may have ended, which must not stop the save.
		return encoder.Save(context.Background(), f.Save, *frame)
	})
	return func(frame pipe.Frame) { last.Store(&frame) }, nil
}
