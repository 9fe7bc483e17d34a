package pipe

import (
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"life/format"
)

// streamOf returns the frames of a text.
func streamOf(text string) Stream { return Source{Stdin: strings.NewReader(text)}.Files(Stdin) }

// countFrames reads a stream that must not fail.
func countFrames(t *testing.T, in Stream) (n int) {
	t.Helper()
	for _, err := range in {
		if err != nil {
			t.Fatal(err)
		}
		n++
	}
	return n
}

func TestFilesNeedNoCallbacks(t *testing.T) {
	sinks := map[string]func(Template) Files{
		"stdin.seed": Encoder{To: format.Seed}.Files, // This warns that it keeps only the last frame.
		"stdin.rle":  func(folder Template) Files { return Files{Template: folder} },
	}
	for want, sink := range sinks {
		folder := t.TempDir()
		frames := Run{Generations: 1}.Stream(t.Context(), streamOf("x = 3, y = 1, rule = B3/S23:P8,8\n3o!"))
		if err := sink(Template(folder)).Write(t.Context(), frames); err != nil {
			t.Fatal(err)
		}
		if _, err := os.Stat(filepath.Join(folder, want)); err != nil {
			t.Error(err)
		}
	}
}

func TestFilesRefuseOneNameTwiceForFramesOfNoInput(t *testing.T) {
	var named Frame
	named.Origin = &format.Origin{}
	template := Template(filepath.Join(t.TempDir(), "{gen}.rle"))
	if err := (Files{Template: template}).Write(t.Context(), Of(Frame{}, named)); !errors.Is(err, ErrSameFile) {
		t.Errorf("got %v", err)
	}
}

func TestUntilSettledNeedsNoCallback(t *testing.T) {
	rPentomino := streamOf("b2o$2o$bo!")
	if n := countFrames(t, UntilSettled{}.Stream(t.Context(), Run{Generations: 5}, rPentomino)); n != 6 {
		t.Errorf("got %d frames, want generations 0 to 5", n)
	}
}

func TestFailuresNeedNoCallback(t *testing.T) {
	var failures Failures
	inputs := Resolve(filepath.Join(t.TempDir(), "missing.rle"), "glider")
	n := countFrames(t, failures.Filter(Source{}.Read(t.Context(), inputs...)))
	if n != 1 || len(failures.Origins) != 1 {
		t.Errorf("got %d frames and %d failures, want one of each", n, len(failures.Origins))
	}
}

func TestANilStdinIsEmpty(t *testing.T) {
	if err := Each(Source{}.Files(Stdin), func(Frame) error { return nil }); !errors.Is(err, format.ErrEmpty) {
		t.Errorf("got %v", err)
	}
}

func TestWatchNeedsNoRun(t *testing.T) {
	name := filepath.Join(t.TempDir(), "blinker.rle")
	if err := os.WriteFile(name, []byte("3o!"), 0o666); err != nil {
		t.Fatal(err)
	}
	next, stop := iter.Pull2(Source{}.Watch(t.Context(), name, nil))
	defer stop()
	if f, err, _ := next(); err != nil || f.Cells.Population().Int64() != 3 {
		t.Errorf("got %s cells, %v", f.Cells.Population(), err)
	}
}

func TestANilGateHoldsNothingBack(t *testing.T) {
	for _, stage := range []func(context.Context, Stream, Gate) Stream{Hold, Latest} {
		if n := countFrames(t, stage(t.Context(), Of(Frame{}, Frame{}), nil)); n != 2 {
			t.Errorf("got %d frames, want 2", n)
		}
	}
}

func TestTheZeroPacerPausesAndSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pacer
		p.Pause()
		time.AfterFunc(time.Minute, p.Step)
		start := time.Now()
		if err := p.Wait(t.Context()); err != nil || time.Since(start) != time.Minute {
			t.Errorf("the wait ended after %v with %v", time.Since(start), err)
		}
	})
}

func TestErrorsWithMissingPartsHaveAMessage(t *testing.T) {
	for want, err := range map[string]error{"EOF": &InputError{Cause: io.EOF}, "<nil>": &SetupError{}} {
		if got := err.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
