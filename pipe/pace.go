package pipe

import (
	"context"
	"sync"
	"time"
)

// A Pacer lets frames through at a rate, or one at a time while it is paused.
// Its methods may be called from any goroutine.
type Pacer struct {
	mu      sync.Mutex
	rate    float64 // frames a second; 0 is unpaced
	paused  bool
	steps   int // frames owed to key presses
	last    time.Time
	changed chan struct{} // closed and replaced at each change, to wake all who wait
}

// NewPacer returns a pacer with the given rate.
func NewPacer(rate float64, paused bool) *Pacer {
	return &Pacer{rate: rate, paused: paused, changed: make(chan struct{})}
}

func (p *Pacer) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	close(p.changed)
	p.changed = make(chan struct{})
}

// Toggle pauses or resumes.
func (p *Pacer) Toggle() { p.change(func() { p.paused, p.steps = !p.paused, 0 }) }

// Pause pauses, and forgets any frames owed to [Pacer.Step].
func (p *Pacer) Pause() { p.change(func() { p.paused, p.steps = true, 0 }) }

// Step pauses, and lets one frame through.
func (p *Pacer) Step() { p.change(func() { p.paused, p.steps = true, p.steps+1 }) }

// Faster raises the rate by a notch.
func (p *Pacer) Faster() { p.change(func() { p.rate = Faster(p.rate) }) }

// Slower lowers the rate by a notch.
func (p *Pacer) Slower() { p.change(func() { p.rate = Slower(p.rate) }) }

// Unpace lifts the limit on the rate.
func (p *Pacer) Unpace() { p.change(func() { p.rate = 0 }) }

// State returns the rate, and whether the pacer is paused.
func (p *Pacer) State() (rate float64, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.rate, p.paused
}

var notches = [...]float64{0.5, 1, 2, 5, 10, 20, 30, 60, 120}

// Faster returns the next rate up from the given one. The fastest is 0, unpaced.
func Faster(rate float64) float64 {
	for _, notch := range notches {
		if rate > 0 && notch > rate {
			return notch
		}
	}
	return 0
}

// Slower returns the next rate down.
func Slower(rate float64) float64 {
	for i := len(notches) - 1; i >= 0; i-- {
		if rate == 0 || notches[i] < rate {
			return notches[i]
		}
	}
	return rate
}

// Interval returns the time between frames at a rate.
func Interval(rate float64) time.Duration {
	if rate == 0 {
		return 0
	}
	return time.Duration(min(1/rate, 1e9) * float64(time.Second))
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

// admit lets a frame through, or returns when to ask again if that is known.
func (p *Pacer) admit() (due <-chan time.Time, changed <-chan struct{}, ready bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rate == 0 && !p.paused && p.steps == 0 {
		return nil, nil, true // a frame can take less time than reading the clock
	}
	early := Interval(p.rate) - time.Since(p.last)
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

// Hold makes every frame but the first wait at a gate.
func Hold(ctx context.Context, in Stream, gate Gate) Stream {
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
