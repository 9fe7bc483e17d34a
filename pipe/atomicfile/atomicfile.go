// Package atomicfile replaces files so that a failure leaves the old one whole.
package atomicfile

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"life/pipe/internal/paths"
)

// A File replaces another atomically: what is written goes to a temporary file
// beside it, which [File.Commit] renames. A name that ends in ".gz" is packed.
type File struct {
	name     string
	target   string // name without symbolic links; empty if there is no temporary name
	replaces bool   // there is an old file at target
	unnamed  bool   // file is in no folder yet
	file     *os.File
	packer   *gzip.Writer
}

// Create begins to replace the named file. A device or a pipe, which cannot be
// replaced, is written in place.
func Create(name string) (*File, error) {
	f := &File{name: name}
	if err := f.open(); err != nil {
		return nil, paths.Error(name, err)
	}
	return f.packedByName(), nil
}

// CreateUnnamed is [Create] with no temporary name, so nothing is left if the
// process dies. It reports false unless the file is new and the system can do that.
func CreateUnnamed(name string) (*File, bool) {
	folder, base := filepath.Split(name)
	if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) || base == "" {
		return nil, false
	}
	file, err := openUnnamed(folder + ".")
	if err != nil {
		return nil, false
	}
	return (&File{name: name, file: file, unnamed: true}).packedByName(), true
}

func (f *File) packedByName() *File {
	if strings.HasSuffix(strings.ToLower(f.name), ".gz") {
		f.packer = gzip.NewWriter(f.file)
	}
	return f
}

func (f *File) open() error {
	old, err := os.Stat(f.name)
	if err == nil {
		// Opening it also refuses a file that is read-only, as a rename would not.
		f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil || !old.Mode().IsRegular() || isDescriptor(f.name) {
			return err
		}
		_ = f.file.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	links := paths.FollowLinks(f.name)
	f.target = links[len(links)-1]
	folder, _ := filepath.Split(f.target)
	f.file, err = os.OpenFile(fmt.Sprintf("%s.life-%x.tmp", folder, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		f.replaces = true
		copyOwner(f.file, old)
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// isDescriptor reports whether name stands for a file that the shell has open.
func isDescriptor(name string) bool {
	return strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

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
	var err error
	if failure == nil && f.packer != nil {
		err = f.packer.Close()
	}
	if failure == nil && err == nil && f.replaces {
		err = f.sync()
	}
	if failure == nil && err == nil && f.unnamed && link(f.file, f.name) != nil {
		return f.commitCopy()
	}
	err = cmp.Or(err, f.file.Close())
	if failure == nil && err == nil && f.target != "" {
		err = os.Rename(f.file.Name(), f.target)
	}
	if failure == nil && err == nil {
		return nil
	}
	f.Discard()
	if failure != nil {
		return failure
	}
	return paths.Error(f.name, err)
}

// commitCopy serves an unnamed file whose name has been taken since, or that cannot be linked.
func (f *File) commitCopy() error {
	defer f.Discard()
	named := &File{name: f.name}
	if err := named.open(); err != nil {
		return paths.Error(f.name, err)
	}
	_, err := io.Copy(named, io.NewSectionReader(f.file, 0, math.MaxInt64))
	return named.Commit(err)
}

// sync keeps a crash just after the rename from leaving neither file's content.
func (f *File) sync() error {
	err := f.file.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) { // this file system cannot
		return nil
	}
	return err
}

// Discard leaves the old file as it was, unless it has been replaced already.
// It may be called from any goroutine.
func (f *File) Discard() {
	if f.target != "" || f.unnamed {
		_ = f.file.Close()
	}
	if f.target != "" {
		_ = os.Remove(f.file.Name()) // it is gone after a commit
	}
}

// CheckWritable returns the error that [Create] would, and changes nothing.
func CheckWritable(name string) error {
	if info, err := os.Stat(name); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening it would wake its reader
	}
	f, err := Create(name)
	if err == nil {
		f.Discard()
		_ = f.file.Close() // a device is not discarded
	}
	return err
}

// Same reports whether two names lead to one regular file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return os.SameFile(infoA, infoB) && infoA.Mode().IsRegular() && !isDescriptor(a)
	}
	place := func(name string) (folder fs.FileInfo, base string) {
		links := paths.FollowLinks(name)
		path, base := filepath.Split(links[len(links)-1])
		folder, _ = os.Stat(path + ".")
		return folder, base
	}
	folderA, baseA := place(a)
	folderB, baseB := place(b)
	return baseA != "" && baseA == baseB && os.SameFile(folderA, folderB)
}
