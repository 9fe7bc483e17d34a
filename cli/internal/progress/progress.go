// Package progress shows how long work is going, on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"life/cli/internal/terminal"
)

// A Meter is driven by the work itself, so a stage that is only waiting shows
// nothing. A nil Meter does nothing.
type Meter struct {
	out         io.Writer
	eraseAtExit func()

	mu         sync.Mutex
	due        time.Time // of the next line
	sampled    time.Time
	generation int64 // when it was sampled
	frames     int64
	showing    bool
}

const (
	delay    = time.Second
	interval = 250 * time.Millisecond
)

// New returns a meter on out, or nil if that is no place for progress. Its
// line is erased by a cleanup that it gives to atExit.
func New(out io.Writer, atExit func(cleanup func())) *Meter {
	if !terminal.IsCapable(out) {
		return nil
	}
	m := &Meter{out: out, due: time.Now().Add(delay)}
	m.eraseAtExit = sync.OnceFunc(func() { go atExit(m.Finish) })
	return m
}

// Generation shows how far a run has come. remaining is negative if it is not known.
func (m *Meter) Generation(generation, remaining int64) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.sampled.IsZero() || generation < m.generation {
		m.sampled, m.generation = now, generation
	}
	if now.Before(m.due) {
		return
	}
	m.due = now.Add(interval)
	if terminal.IsClaimed() {
		m.erase()
		return
	}
	line := fmt.Sprintf("generation %d", generation)
	if m.frames > 0 {
		line = fmt.Sprintf("%d frames done, %s", m.frames, line)
	}
	if elapsed := now.Sub(m.sampled); generation > m.generation && elapsed >= interval {
		rate := float64(generation-m.generation) / elapsed.Seconds()
		line += fmt.Sprintf(", %.0f a second", rate)
		if left := float64(remaining) / rate; remaining > 0 && left < 1e8 {
			line += fmt.Sprintf(", about %s left", (time.Duration(left+1) * time.Second).String())
		}
		m.sampled, m.generation = now, generation
	}
	m.eraseAtExit()
	cols, _ := terminal.Size(m.out)
	line = "life: " + line
	m.showing = true
	_, _ = io.WriteString(m.out, terminal.ClearLine+line[:min(len(line), cols-1)]+"\r")
}

func (m *Meter) erase() {
	if m.showing {
		m.showing = false
		_, _ = io.WriteString(m.out, terminal.ClearLine)
	}
}

// FrameDone counts a frame, and makes way for it if it may go to the same terminal.
func (m *Meter) FrameDone(makeWay bool) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.frames++
	if makeWay {
		m.erase()
		m.due = time.Now().Add(delay)
	}
}

// Finish erases the line for good.
func (m *Meter) Finish() {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
	m.due = time.Now().Add(time.Hour)
}
