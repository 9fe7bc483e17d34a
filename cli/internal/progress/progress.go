// Package progress shows how long work is going, on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"life/cli/internal/terminal"
	"life/format"
	"life/internal/plural"
)

// A Meter draws the progress line. It draws only when the work calls it, so a
// stage that is waiting for input shows nothing. A nil Meter does nothing.
type Meter struct {
	out         io.Writer
	eraseAtExit func()

	mu       sync.Mutex
	due      time.Time // when the line may next be drawn
	last     sample    // from which the rate is measured
	frames   int64     // how many are done
	showing  bool      // The line is on the screen.
	finished bool      // The line is not to be drawn again.
}

// A sample is how much work had been done at some time.
type sample struct {
	count int64
	taken time.Time
}

const (
	delay    = time.Second            // before the line is first drawn
	interval = 250 * time.Millisecond // between its updates
)

// New returns a meter on out, or nil if that is no place for progress. Its
// line is erased by a cleanup that it gives to atExit.
func New(out io.Writer, atExit func(cleanup func())) *Meter {
	if !terminal.IsCapable(out) {
		return nil
	}
	m := &Meter{out: out, due: time.Now().Add(delay)}
	// This is called with m locked, and atExit may run Finish at once, so it needs a goroutine.
	m.eraseAtExit = sync.OnceFunc(func() { go atExit(m.Finish) })
	return m
}

// Unknown stands for the remaining work where there is no telling how much that is.
const Unknown = -1

// Generation shows how far a run has come. The generations remaining may be [Unknown].
func (m *Meter) Generation(generation, remaining int64) { m.Count("generation", generation, remaining) }

// Count is like [Meter.Generation] for any unit of work.
func (m *Meter) Count(unit string, count, remaining int64) {
	m.locked(func() {
		isNewRun := m.last.taken.IsZero() || count < m.last.count
		if isNewRun {
			m.last = sample{count, time.Now()}
		}
		if !m.isDue() {
			return
		}
		line := fmt.Sprintf("%s %d", unit, count)
		if elapsed := time.Since(m.last.taken); count > m.last.count && elapsed >= interval {
			rate := float64(count-m.last.count) / elapsed.Seconds()
			line += forecast(rate, remaining)
			m.last = sample{count, time.Now()}
		}
		m.show(line)
	})
}

// forecast gives the rate, and the time left if that is known and under about three years.
func forecast(rate float64, remaining int64) string {
	const mostSeconds = 1e8
	text := fmt.Sprintf(", %.0f a second", rate)
	if seconds := float64(remaining) / rate; remaining > 0 && seconds < mostSeconds {
		text += fmt.Sprintf(", about %s left", time.Duration(seconds+1)*time.Second)
	}
	return text
}

// Reading shows how much of a file has been read. Its size is 0 if it is not known.
func (m *Meter) Reading(name string, read, size int64) {
	// If less than this has come in a second, the stage is waiting and not working.
	const leastToShow = 256 << 10
	m.locked(func() {
		if read < leastToShow || !m.isDue() {
			return
		}
		if size >= read {
			m.show(fmt.Sprintf("reading %s, %d%%", name, 100*read/size))
		} else {
			m.show(fmt.Sprintf("reading %s, %.1f MB", name, float64(read)/1e6))
		}
	})
}

// Begin shows the time spent on a task whose length is not known, until end is called.
func (m *Meter) Begin(task string) (end func()) {
	start := time.Now()
	ended := false
	var tick func()
	tick = func() {
		m.locked(func() {
			if ended {
				return
			}
			if m.isDue() {
				m.show(withTimeSpent(task, time.Since(start)))
			}
			time.AfterFunc(interval, tick)
		})
	}
	tick()
	return func() { m.locked(func() { ended = true }) }
}

func withTimeSpent(task string, spent time.Duration) string {
	if spent < time.Second {
		return task
	}
	return fmt.Sprintf("%s, %s", task, spent.Truncate(time.Second))
}

// locked calls act with the lock held. For a nil Meter it does nothing.
func (m *Meter) locked(act func()) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	act()
}

func (m *Meter) isDue() bool { return !m.finished && time.Now().After(m.due) }

func (m *Meter) show(line string) {
	m.due = time.Now().Add(interval)
	// A stage that has claimed the terminal may be drawing on it.
	if terminal.IsClaimed() {
		m.erase()
		return
	}
	if m.frames > 0 {
		line = fmt.Sprintf("%s done, %s", plural.Count(m.frames, "frame"), line)
	}
	m.eraseAtExit()
	m.showing = true
	// The line is cut to fit, since one that wraps could not be erased.
	cols, _ := terminal.Size(m.out)
	_, _ = fmt.Fprintf(m.out, "%s%.*s\r", terminal.ClearLine, cols-1, "life: "+format.Plain(line))
}

func (m *Meter) erase() {
	if m.showing {
		m.showing = false
		_, _ = io.WriteString(m.out, terminal.ClearLine)
	}
}

// FrameDone counts a frame. Set makeWay if the frame may be printed on the same
// terminal, and the line is then erased for a while.
func (m *Meter) FrameDone(makeWay bool) {
	m.locked(func() { m.frames++ })
	if makeWay {
		m.MakeWay()
	}
}

// Finish erases the line, and keeps it from being drawn again.
func (m *Meter) Finish() {
	m.locked(func() {
		m.erase()
		m.finished = true
	})
}

// MakeWay erases the line for a while, so that something else can be written there.
func (m *Meter) MakeWay() {
	m.locked(func() {
		m.erase()
		m.due = time.Now().Add(delay)
	})
}

// Write only erases the line for a while. A meter that goes first in an
// [io.MultiWriter] thus makes way for the output.
func (m *Meter) Write(p []byte) (int, error) {
	m.MakeWay()
	return len(p), nil
}
