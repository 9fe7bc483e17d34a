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

// A readMeter shows slow reading. If frames are worked on or shown, that is only
// the reading of one large frame.
type readMeter struct {
	*progress.Meter
	session *session
}

func (m readMeter) FrameRead() {
	m.FrameDone(m.session.metersWork.Load() || m.session.mayWriteToTerminal())
}

func (s *session) readProgress() pipe.ReadProgress {
	if m := progress.New(s.stderr, s.atExit); m != nil {
		return readMeter{m, s}
	}
	return nil
}

// whileHandling shows a task for as long as each frame is in the next stage's hands.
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
