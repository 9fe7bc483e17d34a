// Package tempfile keeps a list of the temporary files that the process has made.
// A process that must exit at once can then remove them all, without waiting for
// the goroutines that are writing them.
package tempfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
)

var (
	// exiting is set by RemoveAll. Create shares the read lock, so that files can
	// be made in parallel and yet none is made while RemoveAll runs.
	exiting     bool
	exitingLock sync.RWMutex

	// pending has a key of type *os.File for each file not yet renamed or removed.
	pending sync.Map
)

var errExiting = errors.New("the program is exiting")

// Create makes a hidden file in a folder, which is empty or ends in a separator.
// Unlike [os.CreateTemp], it gives the file the usual permissions.
func Create(folder string) (*os.File, error) {
	exitingLock.RLock()
	defer exitingLock.RUnlock()
	if exiting {
		return nil, errExiting
	}
	name := fmt.Sprintf("%s.life-%x.tmp", folder, rand.Uint64())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	pending.Store(file, nil)
	return file, nil
}

// Rename gives a closed temporary file its lasting name.
func Rename(file *os.File, name string) error {
	if err := os.Rename(file.Name(), name); err != nil {
		return err
	}
	pending.Delete(file)
	return nil
}

// Remove closes and removes a temporary file. It ignores errors, since the file
// may have been closed, renamed or removed already.
func Remove(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
	pending.Delete(file)
}

// RemoveAll removes every temporary file, and makes later calls of [Create] fail.
// It is only for a process that is about to exit.
func RemoveAll() {
	exitingLock.Lock()
	defer exitingLock.Unlock()
	exiting = true
	for file := range pending.Range {
		Remove(file.(*os.File))
	}
}
