package pipe

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"life/engine"
	"life/engine/rule/ruletable"
	"life/engine/soup"
	"life/format"
	"life/pipe/internal/paths"
	"life/pipe/rulefiles"
)

// A Source reads patterns from files.
type Source struct {
	Stdin io.Reader // is read for the name "-"; nil is an empty input
	From  format.Format
	Warn  func(*format.Error) // optional
	// Alive, RuleGiven and Strict are as in [format.ReadOptions].
	Alive             string
	RuleGiven, Strict bool
	// BlanksAreDead, GridRows and Movable are as in [format.ReadOptions] too.
	BlanksAreDead bool
	GridRows      int64
	Movable       bool
	// Tables, if set, finds the rule tables that frames name.
	Tables *rulefiles.Finder
	// Table, if set, gives [format.ReadOptions.Table]. It is called anew for each
	// file, and for each save of a watched file.
	Table func() (*ruletable.Table, error)
	// Notices makes the stream pass on the notices of an earlier stage.
	Notices bool
	// EmptyFiles makes a named file with no pattern an empty frame.
	EmptyFiles bool
	Progress   ReadProgress // optional
}

// A ReadProgress is told how reading goes.
type ReadProgress interface {
	// Reading gives the bytes read so far. size is 0 if it is not known.
	Reading(name string, read, size int64)
	// FrameRead comes before each frame is passed on.
	FrameRead()
}

// A countedReader reports each read.
type countedReader struct {
	io.Reader
	progress ReadProgress
	name     string
	read     int64 // bytes so far
	size     int64 // of the file, or 0 if that is not known
}

func (r *countedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.read += int64(n)
	r.progress.Reading(r.name, r.read, r.size)
	return n, err
}

// counted returns a reader of text that reports its progress, if anyone is listening.
func (s Source) counted(name string, text io.Reader) io.Reader {
	if s.Progress == nil {
		return text
	}
	r := &countedReader{Reader: text, progress: s.Progress, name: name}
	if file, ok := text.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			r.size = info.Size()
		}
	}
	return r
}

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// Title returns what messages call the named file.
func Title(name string) string {
	if name == Stdin {
		return "stdin"
	}
	return name
}

// Files yields the frames of each file in turn.
func (s Source) Files(names ...string) Stream {
	return func(yield func(Frame, error) bool) {
		for _, name := range names {
			if !s.file(name, yield) {
				return
			}
		}
	}
}

// file yields the frames of one file, and reports whether the stream may go on.
func (s Source) file(name string, yield func(Frame, error) bool) bool {
	if name == Stdin {
		s.EmptyFiles = false
		if s.Stdin == nil {
			s.Stdin = strings.NewReader("")
		}
		return s.read(Title(name), s.Stdin, yield)
	}
	file, err := os.Open(name)
	if err != nil {
		yield(Frame{}, paths.Error(name, err))
		return false
	}
	defer file.Close()
	return s.read(name, file, yield)
}

// read yields the frames of a text, and reports whether the stream may go on.
func (s Source) read(name string, text io.Reader, yield func(Frame, error) bool) bool {
	wanted := true // until the stream's reader stops at a notice
	options := format.ReadOptions{
		File:      name,
		From:      s.From,
		Alive:     s.Alive,
		RuleGiven: s.RuleGiven,
		Strict:    s.Strict,
		Warn:      s.Warn,

		BlanksAreDead: s.BlanksAreDead,
		GridRows:      s.GridRows,
		Movable:       s.Movable,
	}
	if err := s.offerTables(&options); err != nil {
		yield(Frame{}, err)
		return false
	}
	if s.Notices {
		options.Notice = func(message string) {
			notice := &Notice{}
			if message != "" {
				notice.Cause = errors.New(message)
			}
			if wanted {
				wanted = yield(Frame{}, notice)
			}
		}
	}
	for f, err := range format.Read(s.counted(name, text), options) {
		if s.Progress != nil {
			s.Progress.FrameRead()
		}
		if s.EmptyFiles && errors.Is(err, format.ErrEmpty) {
			f = Frame{Format: format.XO}
			err = nil
		} else if _, ok := errors.AsType[*fs.PathError](err); ok {
			err = paths.Error(name, err)
		}
		if !wanted || !yield(f, err) || err != nil {
			return false
		}
	}
	return wanted
}

// offerTables tells a reader where to find the rule tables that its file names.
func (s Source) offerTables(options *format.ReadOptions) (err error) {
	if s.Tables != nil {
		beside := options.File
		if beside == Title(Stdin) {
			beside = ""
		}
		options.Tables = s.Tables.Beside(beside)
		options.TableMemory = s.Tables.MaxMemory
	}
	if s.Table != nil {
		options.Table, err = s.Table()
	}
	return err
}

// Soup returns a random pattern at the origin, whose cells are each alive with
// the given probability. A seed gives the same soup in every release. The generator
// is PCG-DXSM, and it draws one number for each cell, in reading order.
func Soup(cols, rows int64, probability float64, seed uint64) Frame {
	return SoupOf(soup.Recipe{Cols: cols, Rows: rows, Probability: probability}, seed)
}

// SoupOf returns soup number n of a recipe.
func SoupOf(recipe soup.Recipe, n uint64) Frame {
	return Frame{Frame: engine.Frame{Cells: recipe.Make(n), RNG: &n}, Format: format.XO, Drawn: recipe.Box()}
}
