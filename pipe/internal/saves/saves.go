// Package saves follows the content of a file, however editors save it.
package saves

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"life/pipe/internal/paths"

	"github.com/fsnotify/fsnotify"
)

// A Save is news of a watched file. It has new content, or an error in reading the
// file. If it has neither, the file can be read again and has not changed.
//
// It is an unnamed struct, so that [Watch] can also send the type of the same
// shape that package filewatch exports.
type Save = struct {
	Content  []byte
	Revision int64           // counts contents from 1, and is 0 without new content
	Context  context.Context // ends at the next content
	Err      error
}

const (
	// An editor's save is several events, so the file is read after a short silence.
	settleTime = 20 * time.Millisecond
	// Halfway through a save the file may be empty or missing. That is believed
	// only when it has lasted this long.
	emptyTime   = 120 * time.Millisecond
	missingTime = 500 * time.Millisecond
	// The file is polled too, since some changes give no event. Examples are a
	// renamed folder and a save over the network.
	pollTime        = 500 * time.Millisecond
	missingPollTime = 50 * time.Millisecond
)

// A fileWatcher watches the folders of a file and of what it links to. A watch
// on the file itself would die with the first editor that saves by renaming.
type fileWatcher struct {
	name   string
	events *fsnotify.Watcher        // nil if the system has none to give; polling still works
	names  atomic.Pointer[[]string] // the base names whose events matter

	info     fs.FileInfo // as of the latest look
	content  []byte
	revision int64
	cancel   context.CancelFunc // ends the context of the latest content

	absentSince     time.Time // zero unless the file is missing, or has just become empty
	reportedMissing bool
}

// Watch sends news of the named file, starting with its content, until ctx ends.
func Watch[S ~Save](ctx context.Context, name string, saves chan<- S) {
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
		pending    chan<- S  // nil while there is no news, so that nothing is sent
		firstEvent time.Time // since the last look
	)
	for {
		select {
		case <-ctx.Done():
			return
		case pending <- S(news):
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
			save, isNews := w.look(ctx, !firstEvent.IsZero())
			// Content that has not been taken yet gives way only to newer content.
			contentWaits := pending != nil && news.Revision > 0
			if isNews && (save.Revision > 0 || !contentWaits) {
				news = save
				pending = saves
			}
			firstEvent = time.Time{}
			if w.absentSince.IsZero() {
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
		case <-w.events.Errors: // Events were lost. The next poll makes up for them.
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			matters := slices.Contains(*w.names.Load(), filepath.Base(event.Name))
			if matters && len(changed) == 0 {
				changed <- struct{}{}
			}
		}
	}
}

// look reads the file if there was an event or it looks different.
func (w *fileWatcher) look(ctx context.Context, hadEvent bool) (save Save, isNews bool) {
	w.watchFolders()
	info, err := os.Stat(w.name)
	if err == nil && !hadEvent && w.looksUnchanged(info) {
		return Save{}, false
	}
	w.info = info
	content, err := readRegular(w.name)
	if w.absentSince.IsZero() {
		w.absentSince = time.Now() // This is undone below if the file is there.
	}
	if err != nil {
		if w.reportedMissing || time.Since(w.absentSince) < missingTime {
			return Save{}, false
		}
		w.reportedMissing = true
		return Save{Err: err}, true
	}
	wasEmptied := len(content) == 0 && len(w.content) > 0
	if wasEmptied && time.Since(w.absentSince) < emptyTime {
		return Save{}, false
	}

	isBack := w.reportedMissing
	w.absentSince = time.Time{}
	w.reportedMissing = false
	if w.revision > 0 && bytes.Equal(content, w.content) {
		return Save{}, isBack
	}
	w.cancel()
	w.content = content
	w.revision++
	save = Save{Content: content, Revision: w.revision}
	save.Context, w.cancel = context.WithCancel(ctx)
	return save, true
}

// readRegular refuses a named pipe or a device that has taken the file's place,
// since reading one might never end.
func readRegular(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("only a regular file can be watched")
	}
	return os.ReadFile(name)
}

// looksUnchanged reports whether the file seems to be as it was at the latest look.
func (w *fileWatcher) looksUnchanged(info fs.FileInfo) bool {
	if w.info == nil || !w.absentSince.IsZero() {
		return false
	}
	return os.SameFile(info, w.info) && info.ModTime().Equal(w.info.ModTime()) && info.Size() == w.info.Size()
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
			folders = append(folders, resolved)
			// The folder's own name comes in the event for its removal.
			names = append(names, name, filepath.Base(resolved))
		}
	}
	w.names.Store(&names)
	// Errors are ignored here. Without a watch the poll still finds each save, a little later.
	for _, folder := range w.events.WatchList() {
		if !slices.Contains(folders, folder) {
			_ = w.events.Remove(folder)
		}
	}
	for _, folder := range folders {
		_ = w.events.Add(folder)
	}
}
