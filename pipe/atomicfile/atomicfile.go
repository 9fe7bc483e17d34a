// Package atomicfile replaces files so that a failure leaves the old one whole.
package atomicfile

import (
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"life/internal/fileid"
	"life/internal/tempfile"
	"life/pipe/internal/paths"
)

// A File replaces another atomically: what is written goes to a temporary file
// beside it, which [File.Commit] renames. A name that ends in ".gz" is packed.
type File struct {
	name     string
	target   string // the name with symbolic links followed; empty for a write in place
	replaces bool   // whether there is an old file at target
	file     *os.File
	packer   *gzip.Writer // nil unless the file is packed
}

// Create begins to replace the named file. A device or a pipe, which cannot be
// replaced, is written in place.
func Create(name string) (*File, error) {
	f := &File{name: name}
	if err := f.open(); err != nil {
		return nil, paths.Error(name, err)
	}
	if strings.HasSuffix(strings.ToLower(name), ".gz") {
		f.packer = gzip.NewWriter(f.file)
	}
	return f, nil
}

// CreateUnnamed once began a file without a temporary name, and reported false
// where the system could not do that. It now always reports false, which tells
// its caller to use [Create].
//
// Deprecated: Use [Create].
func CreateUnnamed(string) (*File, bool) { return nil, false }

func (f *File) open() error {
	old, err := os.Stat(f.name)
	if errors.Is(err, fs.ErrNotExist) {
		return f.openTemporary()
	}
	if err != nil {
		return err
	}
	// Opening the old file refuses one that is read-only, as a rename would not.
	existing, err := os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || fileid.IsDescriptor(f.name) {
		f.file = existing
		return nil
	}
	_ = existing.Close() // Nothing was written, so nothing can be lost.

	if err := f.openTemporary(); err != nil {
		return err
	}
	f.replaces = true
	copyOwner(f.file, old)
	_ = f.file.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	return nil
}

// openTemporary creates a file in the target's folder, since a rename cannot cross file systems.
func (f *File) openTemporary() (err error) {
	f.target = followLinks(f.name)
	folder, _ := filepath.Split(f.target)
	f.file, err = tempfile.Create(folder)
	return err
}

// followLinks returns the name at the end of a chain of symbolic links, which need not exist.
func followLinks(name string) string {
	chain := paths.FollowLinks(name)
	return chain[len(chain)-1]
}

func (f *File) isInPlace() bool { return f.target == "" }

// Name returns the name that the file was created with.
func (f *File) Name() string { return f.name }

func (f *File) Write(p []byte) (int, error) {
	var to io.Writer = f.file
	if f.packer != nil {
		to = f.packer
	}
	n, err := to.Write(p)
	if err != nil {
		err = paths.Error(f.name, err)
	}
	return n, err
}

// Commit puts the new file in place if failure is nil, and otherwise discards
// it. It returns the first error.
func (f *File) Commit(failure error) error {
	if failure != nil {
		_ = f.file.Close() // The failure matters more than an error in closing.
		f.Discard()
		return failure
	}
	if err := f.putInPlace(); err != nil {
		f.Discard()
		return paths.Error(f.name, err)
	}
	return nil
}

func (f *File) putInPlace() error {
	flushErr := f.flush()
	closeErr := f.file.Close()
	if err := cmp.Or(flushErr, closeErr); err != nil {
		return err
	}
	if f.isInPlace() {
		return nil
	}
	return tempfile.Rename(f.file, f.target)
}

func (f *File) flush() error {
	if f.packer != nil {
		if err := f.packer.Close(); err != nil {
			return err
		}
	}
	if f.replaces {
		return f.sync()
	}
	return nil
}

// sync writes the new content to the disk. Without it, a crash just after the
// rename could lose both the old content and the new.
func (f *File) sync() error {
	err := f.file.Sync()
	cannotSync := errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL)
	if cannotSync {
		return nil
	}
	return err
}

// Discard leaves the old file as it was, unless it has been replaced already.
// It may be called from any goroutine.
func (f *File) Discard() {
	if !f.isInPlace() {
		tempfile.Remove(f.file)
	}
}

// CheckWritable returns the error that [Create] would, and changes nothing.
func CheckWritable(name string) error {
	if info, err := os.Stat(name); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // Opening a named pipe would wake its reader.
	}
	f, err := Create(name)
	if err != nil {
		return err
	}
	_ = f.file.Close() // Discard would leave a device open.
	f.Discard()
	return nil
}

// Same reports whether two names lead to one regular file, which need not exist yet.
func Same(a, b string) bool {
	file := fileid.Of(a)
	return !file.IsFolder() && file.Same(fileid.Of(b))
}
