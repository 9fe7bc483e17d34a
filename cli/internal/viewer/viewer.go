// Package viewer shows a stream as text, and lets the keys set its pace and
// view: all that render, watch and the stages that pause do with a terminal.
package viewer

import (
	"context"
	"fmt"
	"io"
	"sync"

	"life/cli/internal/terminal"
	"life/cli/internal/timeline"
	"life/cli/internal/viewport"
	"life/format/draw"
)

// Options say how a viewer starts.
type Options struct {
	Camera draw.Camera
	Colour bool
	Axes   bool
	Loop   bool
	Alone  bool // no other stage writes to the terminal, so it needs no room for their messages
}

// A Viewer animates scenes in place, below what is on the screen already.
//
// Between drawings the cursor waits on a blank line above the picture. A
// message from another stage lands there and pushes the next drawing down, so
// it is never painted over. Its methods may be called from any goroutine.
type Viewer struct {
	out      io.Writer
	options  Options
	controls *Controls

	mu         sync.Mutex
	viewport   viewport.Viewport
	moments    timeline.Timeline
	stopReplay context.CancelFunc // nil unless the timeline is being played
	ended      bool               // no frame follows the timeline's last, until the next save
	explored   bool               // the user has moved the view or gone back
	helping    bool               // the keys are listed in place of the picture
	parked     bool               // the last drawing is final, and the cursor below it
	text       []byte

	notice   string   // a fault, which hides the other messages
	remark   string   // lasts until the next key
	warnings []string // about the save that is shown
	pending  []string // and about the one being read
	outcome  outcome
}

const historyBytes = 64 << 20

func (v *Viewer) update(change func()) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	change()
	v.keepReplaying()
	if v.parked {
		return nil
	}
	return v.paint()
}

// change is update for callers that can do nothing about a terminal that has gone.
func (v *Viewer) change(change func()) { _ = v.update(change) }

// Show draws a scene. One of a new save drops the history and messages of the old.
func (v *Viewer) Show(s draw.Scene, startsRun bool) error {
	return v.update(func() {
		if v.moments.Len() == 0 || s.Revision != v.moments.Now().Revision {
			v.moments = timeline.Timeline{MaxBytes: historyBytes}
			v.notice, v.remark, v.warnings, v.pending = "", "", v.pending, nil
		}
		if startsRun {
			v.viewport.StartRun(s)
		}
		v.ended = false
		v.moments.Append(timeline.Moment{Scene: s, Stepped: !startsRun})
	})
}

// Notice shows a fault under the picture, or none if it is empty.
func (v *Viewer) Notice(message string) error {
	return v.update(func() { v.notice, v.pending = message, nil })
}

// Warn keeps a warning for the save that is being read, to show under its picture.
func (v *Viewer) Warn(message string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.pending = append(v.pending, message)
}

// Remark shows a message under the picture, until the next key or save.
func (v *Viewer) Remark(message string) { v.change(func() { v.remark = message }) }

func (v *Viewer) repaint() { v.change(func() {}) }

// resume takes up drawing after [Viewer.park].
func (v *Viewer) resume() { v.change(func() { v.parked = false }) }

// park leaves the picture on the screen, with the cursor below it.
func (v *Viewer) park() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.parked {
		v.parked, v.helping = true, false
		_ = v.paint() // there is nothing left to do about a terminal that has gone
	}
}

// end notes that the run has no more frames, and reports whether there is a reason to stay.
func (v *Viewer) end() (stay bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.ended = true
	v.keepReplaying()
	stay = v.moments.Len() > 0 && (v.options.Loop || v.explored)
	if !v.parked && v.moments.Len() > 0 && (stay || v.moments.Now().Revision > 0) {
		_ = v.paint() // the next drawing reports a terminal that has gone
	}
	return stay
}

func (v *Viewer) loops() bool { return v.ended && v.options.Loop && v.moments.Len() > 1 }

// keepReplaying plays the timeline at the stream's pace while there is any of it
// to play. The stream's gate does that too, but it may be idle or have ended.
func (v *Viewer) keepReplaying() {
	switch wanted := len(v.moments.Ahead()) > 0 || v.loops(); {
	case wanted && v.stopReplay == nil:
		ctx, stop := context.WithCancel(context.Background())
		v.stopReplay = stop
		go func() {
			for clock := v.controls.clock(); clock.Wait(ctx) == nil; {
				advanced := v.advance()
				if _, paused := clock.State(); paused && !advanced {
					clock.Step() // the gate took the last moment first, so this key is for the stream
				}
			}
		}()
	case !wanted && v.stopReplay != nil:
		v.stopReplay()
		v.stopReplay = nil
	}
}

// advance shows the next moment of the timeline, and reports whether there was one.
func (v *Viewer) advance() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.moments.Forward() {
		if !v.loops() {
			return false
		}
		v.rewind()
	} else if now := v.moments.Now(); !now.Stepped {
		v.viewport.StartRun(now.Scene)
	}
	v.keepReplaying()
	if !v.parked {
		_ = v.paint() // a terminal that has gone sends a signal too
	}
	return true
}

// expectFrame notes that the run goes on after all.
func (v *Viewer) expectFrame() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.ended = false
	v.keepReplaying()
}

func (v *Viewer) rewind() {
	if !v.moments.Rewind() {
		v.remark = fmt.Sprint("the history goes back only to generation ", v.moments.Now().Generation)
	}
	v.viewport.StartRun(v.moments.Now().Scene)
}

// press acts on a key, and reports whether it is one of the viewer's.
func (v *Viewer) press(key terminal.Key) (taken bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	wasHelping := v.helping
	v.remark, v.helping = "", false
	if v.moments.Len() == 0 {
		return false
	}
	switch key {
	case terminal.Left:
		v.viewport.Pan(-1, 0)
	case terminal.Right:
		v.viewport.Pan(1, 0)
	case terminal.Up:
		v.viewport.Pan(0, -1)
	case terminal.Down:
		v.viewport.Pan(0, 1)
	case 'z':
		v.viewport.ZoomOut(-1)
	case 'Z':
		v.viewport.ZoomOut(1)
	case 'f':
		v.viewport.Fit()
	case 'a':
		v.viewport.Axes = !v.viewport.Axes
	case 'b':
		v.controls.clock().Pause()
		if !v.moments.Back() {
			v.remark = "there is no earlier frame in the history"
		}
	case 'r':
		v.controls.restartClock()
		v.rewind()
	case '?':
		v.helping = !wasHelping
	default:
		return wasHelping && key == terminal.Escape
	}
	v.explored = true
	return true
}
