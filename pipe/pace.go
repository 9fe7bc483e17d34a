package pipe

import (
	"context"
	"sync"
	"time"

	"life/internal/pace"
)

// A Pacer lets frames through at a rate, or one at a time while it is paused.
// Its methods may be called from any goroutine. The zero Pacer holds nothing back.
type Pacer struct {
	mu      sync.Mutex
	rate    float64 // frames a second; 0 is unpaced
	paused  bool
	steps   int           // frames owed to key presses
	last    time.Time     // when the latest frame passed
	changed chan struct{} // closed at the next change; nil until someone waits for that
}

// NewPacer returns a pacer with the given rate.
func NewPacer(rate float64, paused bool) *Pacer {
	return &Pacer{rate: rate, paused: paused}
}

// change applies a change under the lock, and wakes all who wait.
func (p *Pacer) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	if p.changed != nil {
		close(p.changed)
		p.changed = nil
	}
}

// Toggle pauses or resumes.
func (p *Pacer) Toggle() {
	p.change(func() {
		p.paused = !p.paused
		p.steps = 0
	})
}

// Pause pauses, and forgets any frames owed to [Pacer.Step].
func (p *Pacer) Pause() {
	p.change(func() {
		p.paused = true
		p.steps = 0
	})
}

// Step pauses, and lets one frame through.
func (p *Pacer) Step() {
	p.change(func() {
		p.paused = true
		p.steps++
	})
}

// Faster raises the rate by a notch.
func (p *Pacer) Faster() { p.change(func() { p.rate = pace.Faster(p.rate) }) }

// Slower lowers the rate by a notch.
func (p *Pacer) Slower() { p.change(func() { p.rate = pace.Slower(p.rate) }) }

// Unpace lifts the limit on the rate.
func (p *Pacer) Unpace() { p.change(func() { p.rate = 0 }) }

// State returns the rate, and whether the pacer is paused.
func (p *Pacer) State() (rate float64, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.rate, p.paused
}

// Wait returns when the next frame is due.
func (p *Pacer) Wait(ctx context.Context) error {
	for ctx.Err() == nil {
		due, changed, ready := p.admit()
		if ready {
			return nil
		}
		select {
		case <-due:
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// admit reports whether a frame may pass now. If not, the caller should ask again
// when either channel is ready.
func (p *Pacer) admit() (due <-chan time.Time, changed <-chan struct{}, ready bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rate == 0 && !p.paused && p.steps == 0 {
		// The clock is not read here, since that can take longer than a small frame does.
		return nil, nil, true
	}
	if p.changed == nil {
		p.changed = make(chan struct{})
	}
	early := pace.Interval(p.rate) - time.Since(p.last)
	switch {
	case p.steps > 0:
		p.steps--
	case p.paused:
		return nil, p.changed, false
	case early > 0:
		return time.After(early), p.changed, false
	}
	p.last = time.Now()
	return nil, nil, true
}

// A Gate holds frames back until their time has come.
type Gate interface {
	// Wait returns when the next frame may pass.
	Wait(context.Context) error
	// Start notes that a first frame has passed without waiting.
	Start()
}

// Start notes that a first frame has passed without waiting.
func (p *Pacer) Start() { p.change(func() { p.last = time.Now() }) }

// Hold makes every frame but the first wait at a gate. A nil gate holds nothing back.
func Hold(ctx context.Context, in Stream, gate Gate) Stream {
	if gate == nil {
		gate = &Pacer{}
	}
	first := true
	return Map(in, func(f Frame) (Frame, error) {
		if first {
			first = false
			gate.Start()
			return f, nil
		}
		return f, gate.Wait(ctx)
	})
}
