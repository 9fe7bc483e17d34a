// Package filewatch follows the content of a file, however editors save it.
package filewatch

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"life/pipe/internal/paths"

	"github.com/fsnotify/fsnotify"
)

// A Save is news of a watched file: new content, an error in reading it, or
// with neither that it can be read again and has not changed.
type Save struct {
	Content  []byte
	Revision int64           // counts contents from 1
	Context  context.Context // ends at the next content
	Err      error
}

const (
	// An editor's save is several events, which are waited out.
	settleTime = 20 * time.Millisecond
	// Halfway through a save the file may be empty or missing for longer.
	emptyTime   = 120 * time.Millisecond
	missingTime = 500 * time.Millisecond
	// Some changes give no event: a renamed folder, a save over the network.
	pollTime        = 500 * time.Millisecond
	missingPollTime = 50 * time.Millisecond
)

// A fileWatcher watches the folders of a file and of what it links to. A watch
// on the file itself would die with the first editor that saves by renaming.
type fileWatcher struct {
	name     string
	events   *fsnotify.Watcher        // nil if the system has none to give; polling still works
	names    atomic.Pointer[[]string] // the base names whose events matter
	stamp    fs.FileInfo
	content  []byte
	revision int64
	cancel   context.CancelFunc // of the latest content
	odd      time.Time          // since when the file has been empty or missing
	reported bool               // as missing
}

// Watch sends news of the named file, starting with its content, until ctx ends.
func Watch(ctx context.Context, name string, saves chan<- Save) {
	w := fileWatcher{name: name, cancel: func() {}}
	changed := make(chan struct{}, 1)
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		defer watcher.Close()
		w.events = watcher
		go w.drain(changed)
	}
	look := time.NewTimer(0)
	defer look.Stop()
	var (
		news       Save
		pending    chan<- Save // nil while there is no news
		firstEvent time.Time   // since the last look
	)
	for {
		select {
		case <-ctx.Done():
			return
		case pending <- news:
			pending = nil
		case <-changed:
			if firstEvent.IsZero() {
				firstEvent = time.Now()
			}
			// A file that is written without a pause must still be read now and then.
			if time.Since(firstEvent) < emptyTime {
				look.Reset(settleTime)
			}
		case <-look.C:
			v, isNews := w.look(ctx, !firstEvent.IsZero())
			if isNews && (v.Revision > 0 || pending == nil || news.Revision == 0) {
				news, pending = v, saves
			}
			firstEvent = time.Time{}
			if w.odd.IsZero() {
				look.Reset(pollTime)
			} else {
				look.Reset(missingPollTime)
			}
		}
	}
}

// drain passes on the events that matter, until the watcher is closed. It never
// blocks, since on Windows adding a watch waits until earlier events are taken.
func (w *fileWatcher) drain(changed chan<- struct{}) {
	for {
		select {
		case <-w.events.Errors: // events were lost, which the next poll makes up for
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if slices.Contains(*w.names.Load(), filepath.Base(event.Name)) && len(changed) == 0 {
				changed <- struct{}{}
			}
		}
	}
}

// look reads the file if there was an event or it looks different.
func (w *fileWatcher) look(ctx context.Context, hadEvent bool) (v Save, isNews bool) {
	w.watchFolders()
	stamp, err := os.Stat(w.name)
	if err == nil && !hadEvent && w.odd.IsZero() && w.stamp != nil &&
		os.SameFile(stamp, w.stamp) && stamp.ModTime().Equal(w.stamp.ModTime()) && stamp.Size() == w.stamp.Size() {
		return v, false
	}
	w.stamp = stamp
	content, err := os.ReadFile(w.name)
	if w.odd.IsZero() {
		w.odd = time.Now()
	}
	switch {
	case err != nil:
		isNews = !w.reported && time.Since(w.odd) >= missingTime
		w.reported = w.reported || isNews
		return Save{Err: err}, isNews
	case len(content) == 0 && len(w.content) > 0 && time.Since(w.odd) < emptyTime:
		return v, false
	}
	isNews, w.odd, w.reported = w.reported, time.Time{}, false
	if w.revision > 0 && bytes.Equal(content, w.content) {
		return v, isNews
	}
	w.cancel()
	w.content, w.revision = content, w.revision+1
	v.Context, w.cancel = context.WithCancel(ctx)
	v.Content, v.Revision = content, w.revision
	return v, true
}

// watchFolders brings the watches up to date, since links and folders change.
func (w *fileWatcher) watchFolders() {
	if w.events == nil {
		return
	}
	var folders, names []string
	for _, path := range paths.FollowLinks(w.name) {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folders, names = append(folders, resolved), append(names, name, filepath.Base(resolved))
		}
	}
	w.names.Store(&names)
	// Failures here leave only the poll, which is slower and as sure.
	for _, folder := range w.events.WatchList() {
		if !slices.Contains(folders, folder) {
			_ = w.events.Remove(folder)
		}
	}
	for _, folder := range folders {
		_ = w.events.Add(folder)
	}
}
