package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
	"life/pipe/atomicfile"
)

type toFlag struct {
	To choice[outputFormats] `group:"Output:" placeholder:"FORMAT" help:"Write this format; by default it follows the input."`
}

func (f toFlag) encoder(s *session) pipe.Encoder {
	movedUp := func(text string) { s.note(text + "; --to chooses the format") }
	return pipe.Encoder{To: format.Format(f.To), Warn: s.warn, Note: movedUp, Engine: s.engine, Failures: s.failures}
}

// outputFlags say where frames go.
type outputFlags struct {
	toFlag
	Output string `group:"Output:" short:"o" placeholder:"FILE" help:"Write to FILE, in the format of its extension. DIR/ gets a file for each input, and {name}, {gen} and {n} are filled in."`
}

func (f outputFlags) outputName() string { return f.Output }

func (f outputFlags) toFile() bool { return namesFile(f.Output) }

func (f outputFlags) writesCSV() bool {
	return cmp.Or(format.Format(f.To), format.OfFile(f.Output)) == format.CSV
}

// namesFile reports whether the value of -o is a file, rather than stdout.
func namesFile(output string) bool { return output != "" && output != "-" }

func (f outputFlags) write(s *session, frames pipe.Stream) error {
	out := stdio.Widening(s.stdout)
	if format.Format(f.To) == format.Apgcode {
		m := s.workMeter()
		frames, out = whileHandling(m, "finding the apgcode", frames), io.MultiWriter(m, out)
	}
	// Gathered lines would lose their place among messages, where both are seen together.
	if !f.toFile() && f.writesCSV() && !terminal.Is(s.stdout) && stdio.Apart(s.stdout, s.stderr) {
		gathered := stdio.Gather(out)
		return cmp.Or(f.encoder(s).Write(s.ctx, gathered, frames), gathered.Flush())
	}
	if !f.toFile() {
		return f.encoder(s).Write(s.ctx, out, frames)
	}
	if err := checkPatternName(f.Output); err != nil {
		return err
	}
	if pipe.IsTemplate(f.Output) {
		return s.writeFiles(s.ctx, f.encoder(s).Files(pipe.Template(f.Output)), frames)
	}
	file, err := s.create(f.Output)
	if err != nil {
		return err
	}
	return f.encoder(s).Commit(s.ctx, file, pipe.Concat(frames, s.sparing(f.Output)))
}

// sparing returns a stream that fails if passing over bad inputs would cost a
// file its content: it is one of them, or there were no others.
func (s *session) sparing(name string) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		if s.failures == nil || s.failures.Origins == nil {
			return
		}
		failed := s.failures.Origins
		if len(failed) == len(s.inputs) || slices.ContainsFunc(failed, func(o *format.Origin) bool { return atomicfile.Same(o.File, name) }) {
			yield(pipe.Frame{}, fmt.Errorf("%d of %d inputs failed, so %s is left as it was", len(failed), len(s.inputs), name))
		}
	}
}

// writeFiles gives the files in progress time to be discarded, if the session ends.
func (s *session) writeFiles(ctx context.Context, files pipe.Files, frames pipe.Stream) error {
	s.writesElsewhere.Store(true)
	s.needsTimeToStop.Store(true)
	s.catchSignals()
	files.Inputs = s.inputs
	return files.Write(ctx, frames)
}

// create begins a file that is discarded if the session ends before it is committed.
func (s *session) create(name string) (*atomicfile.File, error) {
	if _, field, ok := strings.Cut(name, "{"); ok && strings.Contains(field, "}") {
		s.warn(&format.Error{Problem: name + " has braces but no field, so it is one file", Hint: "the fields are {name}, {gen} and {n}"})
	}
	s.writesElsewhere.Store(true)
	var created atomic.Pointer[atomicfile.File]
	s.addCleanup(func(bool) error {
		if file := created.Load(); file != nil {
			file.Discard()
		}
		return nil
	})
	if file, ok := atomicfile.CreateUnnamed(name); ok {
		created.Store(file)
		time.AfterFunc(shortJob, s.catchSignals) // which takes two more threads
		return file, nil
	}
	s.catchSignals()
	file, err := atomicfile.Create(name)
	created.Store(file)
	return file, err
}

// pictureKind returns the kind of picture that a file's extension stands for, if any.
func pictureKind(name string) string {
	if kind := extensionOf(name); slices.Contains(pictureKinds{}.words()[1:], kind) {
		return kind
	}
	return ""
}

// isOtherMedium reports whether a file's extension promises a picture that we cannot draw.
func isOtherMedium(name string) bool {
	return slices.Contains([]string{"jpg", "jpeg", "bmp", "webp", "tif", "tiff", "apng", "pdf", "mp4", "webm"}, extensionOf(name))
}

func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// checkPatternName refuses a name whose extension promises what we will not write.
func checkPatternName(name string) error {
	if format.OfFile(name) == format.MCell {
		return badUsage("name a .rle file instead", "MCell files (.mcl) are not supported as output")
	}
	if pictureKind(name) != "" || isOtherMedium(name) {
		return badUsage("pipe into life render, which draws PNG, GIF and SVG", "%s names a picture, not a pattern file", name)
	}
	return nil
}

type saveFlag struct {
	Save string `group:"Output:" placeholder:"FILE" help:"Also keep the last generation reached in FILE, even after a quit or Ctrl-C."`
}

// checkApart refuses a --save that would overwrite the output.
func (f saveFlag) checkApart(output outputFlags) error {
	if f.Save != "" && output.toFile() && atomicfile.Same(f.Save, output.Output) {
		return badUsage("drop one of them, or name two files", "--output and --save both name %s, so one would replace the other", f.Save)
	}
	return nil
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
	// A file that cannot be written should say so now, not after a long run.
	if err := atomicfile.CheckWritable(f.Save); err != nil {
		return nil, err
	}
	var last atomic.Pointer[pipe.Frame]
	s.needsTimeToStop.Store(true)
	s.onExit(func(failed bool) error {
		if frame := last.Load(); frame != nil && !failed {
			return toFlag{}.encoder(s).Save(context.Background(), f.Save, *frame)
		}
		return nil
	})
	return func(frame pipe.Frame) { last.Store(&frame) }, nil
}
