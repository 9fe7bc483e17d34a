package cli

import (
	"context"

	"life/cli/internal/progress"
	"life/pipe"
)

// mayWriteToTerminal reports whether the output could reach the screen, through other stages or not.
func (s *session) mayWriteToTerminal() bool { return !s.stdoutIsFile && !s.writesElsewhere.Load() }

// workMeter returns a meter for what is done with the frames, which is nil if
// stderr is no place for progress.
func (s *session) workMeter() *progress.Meter {
	s.metersWork.Store(true)
	return progress.New(s.stderr, s.atExit)
}

// A readMeter shows the progress of slow reading.
type readMeter struct {
	*progress.Meter
	session *session
}

// FrameRead puts the progress line off if work on the frame, or the frame itself,
// may be shown next. The line then appears only while one large frame is read.
func (m readMeter) FrameRead() {
	makeWay := m.session.metersWork.Load() || m.session.mayWriteToTerminal()
	m.FrameDone(makeWay)
}

// readProgress returns nil if stderr is no place for progress.
func (s *session) readProgress() pipe.ReadProgress {
	if m := progress.New(s.stderr, s.atExit); m != nil {
		return readMeter{m, s}
	}
	return nil
}

// whileHandling shows the name of a task while the next stage works on each frame.
func whileHandling(m *progress.Meter, task string, in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		defer m.Finish()
		for f, err := range in {
			end := m.Begin(task)
			more := yield(f, err)
			end()
			if !more {
				return
			}
			m.FrameDone(false)
		}
	}
}

// showingTask runs a stage, and shows the name of its task while it works long on a frame.
func (s *session) showingTask(task string, in pipe.Stream, stage func(pipe.Stream) pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		m := s.workMeter()
		defer m.Finish()
		for f, err := range stage(whileHandling(m, task, in)) {
			m.MakeWay()
			if !yield(f, err) {
				return
			}
		}
	}
}

// metered returns the stream of a run, with its progress shown.
func (s *session) metered(ctx context.Context, run pipe.Run, maker runMaker, in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		m := s.workMeter()
		defer m.Finish()
		if m != nil {
			run.Progress = m.Generation
		}
		for f, err := range maker(ctx, run, in) {
			m.FrameDone(s.mayWriteToTerminal())
			if !yield(f, err) {
				return
			}
		}
	}
}
