// Package progress shows how long work is going, on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"life/cli/internal/terminal"
	"life/format"
)

// A Meter is driven by the work itself, so a stage that is only waiting shows
// nothing. A nil Meter does nothing.
type Meter struct {
	out         io.Writer
	eraseAtExit func()

	mu      sync.Mutex
	due     time.Time // of the next line
	sampled time.Time
	count   int64 // when it was sampled
	frames  int64
	showing bool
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

// Unknown stands for the remaining work where there is no telling how much that is.
const Unknown = -1

// Generation shows how far a run has come. The generations remaining may be [Unknown].
func (m *Meter) Generation(generation, remaining int64) { m.Count("generation", generation, remaining) }

// Count is like [Meter.Generation] for any unit of work.
func (m *Meter) Count(unit string, count, remaining int64) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sampled.IsZero() || count < m.count {
		m.sampled, m.count = time.Now(), count
	}
	if !m.isDue() {
		return
	}
	line := fmt.Sprintf("%s %d", unit, count)
	if elapsed := time.Since(m.sampled); count > m.count && elapsed >= interval {
		rate := float64(count-m.count) / elapsed.Seconds()
		line += fmt.Sprintf(", %.0f a second", rate)
		if left := float64(remaining) / rate; remaining > 0 && left < 1e8 {
			line += fmt.Sprintf(", about %s left", (time.Duration(left+1) * time.Second).String())
		}
		m.sampled, m.count = time.Now(), count
	}
	m.show(line)
}

// Reading shows how much of a file has been read. Its size is 0 if it is not known.
func (m *Meter) Reading(name string, read, size int64) {
	const slowInput = 256 << 10 // with less, it is the input that keeps us waiting
	m.locked(func() {
		switch {
		case read < slowInput || !m.isDue():
		case size >= read:
			m.show(fmt.Sprintf("reading %s, %d%%", name, 100*read/size))
		default:
			m.show(fmt.Sprintf("reading %s, %.1f MB", name, float64(read)/1e6))
		}
	})
}

// Begin shows the time spent on a task whose length is not known, until end is called.
func (m *Meter) Begin(task string) (end func()) {
	start, ended := time.Now(), false
	var tick func()
	tick = func() {
		m.locked(func() {
			if ended {
				return
			}
			if m.isDue() {
				m.show(strings.TrimSuffix(fmt.Sprintf("%s, %s", task, time.Since(start).Truncate(time.Second)), ", 0s"))
			}
			time.AfterFunc(interval, tick)
		})
	}
	tick()
	return func() { m.locked(func() { ended = true }) }
}

func (m *Meter) locked(act func()) {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		act()
	}
}

func (m *Meter) isDue() bool { return time.Now().After(m.due) }

func (m *Meter) show(line string) {
	m.due = time.Now().Add(interval)
	if terminal.IsClaimed() {
		m.erase()
		return
	}
	if m.frames > 0 {
		line = fmt.Sprintf("%d frames done, %s", m.frames, line)
	}
	m.eraseAtExit()
	cols, _ := terminal.Size(m.out)
	m.showing = true
	_, _ = fmt.Fprintf(m.out, "%s%.*s\r", terminal.ClearLine, cols-1, "life: "+format.Plain(line))
}

func (m *Meter) erase() {
	if m.showing {
		m.showing = false
		_, _ = io.WriteString(m.out, terminal.ClearLine)
	}
}

// FrameDone counts a frame, and makes way for it if it may go to the same terminal.
func (m *Meter) FrameDone(makeWay bool) {
	m.locked(func() { m.frames++ })
	if makeWay {
		m.hide(delay)
	}
}

// Finish erases the line for good.
func (m *Meter) Finish() { m.hide(time.Hour) }

func (m *Meter) hide(duration time.Duration) {
	m.locked(func() {
		m.erase()
		m.due = time.Now().Add(duration)
	})
}

// Write makes way for output, so that a meter can go first in an [io.MultiWriter].
func (m *Meter) Write(p []byte) (int, error) {
	m.hide(delay)
	return len(p), nil
}
