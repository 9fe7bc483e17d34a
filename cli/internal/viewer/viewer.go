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
	listsKeys  bool               // the keys are listed in place of the picture
	parked     bool               // the last drawing is final, and the cursor is below it
	text       []byte             // the last drawing, kept for its capacity

	notice          string   // a fault, which hides the other messages
	remark          string   // a message that lasts until the next key
	warnings        []string // about the save that is shown
	pendingWarnings []string // about the save that is being read
	outcome         outcome
}

const historyBytes = 64 << 20

// update makes a change under the lock, and then draws.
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

// Show draws a scene. The first scene of a new save drops the history and the messages of the old one.
func (v *Viewer) Show(scene draw.Scene, startsRun bool) error {
	return v.update(func() {
		isNewSave := v.moments.Len() == 0 || scene.Revision != v.moments.Now().Revision
		if isNewSave {
			v.moments = timeline.Timeline{MaxBytes: historyBytes}
			v.notice = ""
			v.remark = ""
			v.warnings = v.pendingWarnings
			v.pendingWarnings = nil
		}
		if startsRun {
			v.viewport.StartRun(scene)
		}
		v.ended = false
		v.moments.Append(timeline.Moment{Scene: scene, Stepped: !startsRun})
	})
}

// Notice shows a fault under the picture. An empty message takes the fault away.
func (v *Viewer) Notice(message string) error {
	return v.update(func() {
		v.notice = message
		v.pendingWarnings = nil
	})
}

// Warn keeps a warning for the save that is being read, to show under its picture.
func (v *Viewer) Warn(message string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.pendingWarnings = append(v.pendingWarnings, message)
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
		v.parked = true
		v.listsKeys = false
		_ = v.paint() // If the terminal has gone, there is nothing left to restore.
	}
}

// end notes that the run has no more frames, and reports whether there is a reason to stay.
func (v *Viewer) end() (stay bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.ended = true
	v.keepReplaying()
	if v.moments.Len() == 0 {
		return false
	}
	stay = v.options.Loop || v.explored
	isWatching := v.moments.Now().Revision > 0
	if !v.parked && (stay || isWatching) { // The status line must now say "end".
		_ = v.paint() // If the terminal has gone, the next drawing reports it.
	}
	return stay
}

// loops reports whether the timeline starts again when it reaches its end.
func (v *Viewer) loops() bool { return v.ended && v.options.Loop && v.moments.Len() > 1 }

// keepReplaying plays the timeline at the stream's pace while there is any of it
// to play. The stream's gate does that too, but it may be idle or have ended.
func (v *Viewer) keepReplaying() {
	wanted := len(v.moments.Ahead()) > 0 || v.loops()
	replaying := v.stopReplay != nil
	switch {
	case wanted && !replaying:
		ctx, stop := context.WithCancel(context.Background())
		v.stopReplay = stop
		go v.replay(ctx)
	case replaying && !wanted:
		v.stopReplay()
		v.stopReplay = nil
	}
}

// replay shows the next moment at each turn of the clock, until ctx ends.
func (v *Viewer) replay(ctx context.Context) {
	clock := v.controls.clock()
	for clock.Wait(ctx) == nil {
		advanced := v.advance()
		// While paused, a turn comes from a key. If the stream's gate has shown the last
		// moment in the meantime, the key asks for a new frame, so the turn is handed back.
		if _, paused := clock.State(); paused && !advanced {
			clock.Step()
		}
	}
}

// advance shows the next moment of the timeline, and reports whether there was one.
func (v *Viewer) advance() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case v.moments.Forward():
		if now := v.moments.Now(); !now.Stepped {
			v.viewport.StartRun(now.Scene)
		}
	case v.loops():
		v.rewind()
	default:
		return false
	}
	v.keepReplaying()
	if !v.parked {
		_ = v.paint() // If the terminal has gone, SIGHUP ends the program.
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
	listedKeys := v.listsKeys
	v.remark = ""
	v.listsKeys = false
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
		v.listsKeys = !listedKeys
	default:
		return listedKeys && key == terminal.Escape
	}
	v.explored = true
	return true
}
