package cli

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"life/cli/internal/terminal"
	"life/pipe"
)

// A meter shows the progress of long work on stderr. The engine drives it, so a
// stage that is only waiting shows nothing.
type meter struct {
	session *session

	mu         sync.Mutex
	due        time.Time // of the next line
	sampled    time.Time
	generation int64 // when it was sampled
	frames     int64
	showing    bool
	sharesOut  bool // frames may go to the same terminal
	hooked     bool
}

const (
	progressDelay = time.Second
	progressEvery = 250 * time.Millisecond
)

// newMeter returns nil if stderr is no place for progress.
func (s *session) newMeter() *meter {
	if !terminal.IsCapable(s.stderr) {
		return nil
	}
	return &meter{session: s, due: time.Now().Add(progressDelay), sharesOut: !modeOf(s.stdout).IsRegular()}
}

// track returns the run with its progress shown.
func (m *meter) track(run pipe.Run) pipe.Run {
	if m != nil {
		run.Progress = m.update
	}
	return run
}

func (m *meter) update(generation, remaining int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.sampled.IsZero() || generation < m.generation {
		m.sampled, m.generation = now, generation
	}
	if now.Before(m.due) {
		return
	}
	m.due = now.Add(progressEvery)
	if m.session.hasKeys.Load() || terminal.IsClaimed() {
		m.erase()
		return
	}
	line := fmt.Sprintf("generation %d", generation)
	if m.frames > 0 {
		line = fmt.Sprintf("%d frames done, %s", m.frames, line)
	}
	if elapsed := now.Sub(m.sampled); generation > m.generation && elapsed >= progressEvery {
		rate := float64(generation-m.generation) / elapsed.Seconds()
		line += fmt.Sprintf(", %.0f a second", rate)
		if left := float64(remaining) / rate; remaining > 0 && left < 1e8 {
			line += fmt.Sprintf(", about %s left", (time.Duration(left+1) * time.Second).String())
		}
		m.sampled, m.generation = now, generation
	}
	if !m.hooked {
		m.hooked = true
		go m.session.atExit(m.finish)
	}
	cols, _ := terminal.Size(m.session.stderr)
	line = "life: " + line
	m.showing = true
	_, _ = io.WriteString(m.session.stderr, terminal.ClearLine+line[:min(len(line), cols-1)]+"\r")
}

func (m *meter) erase() {
	if m.showing {
		m.showing = false
		_, _ = io.WriteString(m.session.stderr, terminal.ClearLine)
	}
}

// frameDone makes way for a frame that is about to be written.
func (m *meter) frameDone(written bool) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.frames++
	if written && m.sharesOut && !m.session.writesElsewhere.Load() {
		m.erase()
		m.due = time.Now().Add(progressDelay)
	}
}

func (m *meter) finish() {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	m.due = time.Now().Add(time.Hour)
}

// metered returns the stream of a run, with its progress shown.
func (s *session) metered(ctx context.Context, run pipe.Run, in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		m := s.newMeter()
		defer m.finish()
		for f, err := range m.track(run).Stream(ctx, in) {
			m.frameDone(true)
			if !yield(f, err) {
				return
			}
		}
	}
}
