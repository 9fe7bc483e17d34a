// Package fileid decides whether names lead to one file. It sees through symbolic
// links, hard links and "..", and through letter case where the file system
// ignores that. The file need not exist yet.
//
// There are two questions. [File.SamePlace] asks whether replacing one name replaces
// the other. [File.Same] also counts hard links, which read alike but are parted by
// the rename that replaces one of them.
package fileid

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A File is what a name led to when it was looked up. It may be a folder too.
type File struct {
	path string      // absolute, with no link or ".." in it; empty for a file known only as open
	info fs.FileInfo // nil if nothing is there
	// isStream is set for a device, a pipe or a name such as /dev/stdout. What is
	// written to those replaces nothing, so they are the same as no other file.
	isStream bool
}

// Of looks up a name.
func Of(name string) File { return new(Finder).Find(name) }

// OfOpen returns the file behind a reader or a writer, such as a redirected stdout.
func OfOpen(stream any) File {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return File{info: info}
		}
	}
	return File{isStream: true}
}

// A Finder looks up many names, and follows the path of each folder only once.
type Finder struct {
	realFolders map[string]string
}

// Find looks up a name.
func (f *Finder) Find(name string) File {
	if name == "" || IsDescriptor(name) {
		return File{isStream: true}
	}
	folder, base := filepath.Split(name)
	path := filepath.Join(f.realFolder(folder), base)
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = os.Stat(path)
		path = realPath(path)
	}
	if err != nil {
		return File{path: path}
	}
	return File{path: path, info: info, isStream: !info.Mode().IsRegular() && !info.IsDir()}
}

func (f *Finder) realFolder(folder string) string {
	if f.realFolders == nil {
		f.realFolders = map[string]string{}
	}
	if _, known := f.realFolders[folder]; !known {
		f.realFolders[folder] = realPath(folder)
	}
	return f.realFolders[folder]
}

// IsDescriptor reports whether name stands for a file that the shell has open.
func IsDescriptor(name string) bool {
	return strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

// Exists reports whether f is a regular file or a folder that is there already.
func (f File) Exists() bool { return f.info != nil && !f.isStream }

// IsFolder reports whether f is a folder that exists.
func (f File) IsFolder() bool { return f.Exists() && f.info.IsDir() }

// IsStream reports whether f is a device, a pipe or a name such as /dev/stdout.
func (f File) IsStream() bool { return f.isStream }

// Same reports whether f and g are one file, or will be once it is made.
func (f File) Same(g File) bool {
	if f.Exists() && g.Exists() && os.SameFile(f.info, g.info) {
		return true
	}
	return f.SamePlace(g)
}

// SamePlace reports whether replacing f would replace g.
func (f File) SamePlace(g File) bool {
	if f.path == "" || f.isStream || g.isStream {
		return false
	}
	return samePath(f.path, g.path, ignoresCase)
}

// IsIn reports whether f is a folder that exists, or lies below it.
func (f File) IsIn(folder File) bool {
	if f.path == "" || !folder.IsFolder() {
		return false
	}
	for path := range upward(f.path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, folder.info) {
			return true
		}
	}
	return false
}
