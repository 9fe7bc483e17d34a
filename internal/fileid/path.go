package fileid

import (
	"iter"
	"os"
	"path/filepath"
	"strings"

	"life/internal/tempfile"
)

const separator = string(filepath.Separator)

// realPath returns the absolute path that a name leads to. Unlike
// [filepath.EvalSymlinks], it also follows a link to a file that is not there yet,
// and passes through folders that have yet to be made.
func realPath(name string) string {
	const mostLinks = 40 // Linux follows no more, and a loop of links must end.
	path, parts := splitPath(name)
	if path == "" {
		// If the working folder cannot be named, all relative names start from "." alike.
		working, _ := os.Getwd()
		root, above := splitPath(working)
		path = root
		parts = append(above, parts...)
	}
	for links := 0; len(parts) > 0; {
		// The path so far has no link in it, so Join is right to take ".." as its parent.
		next := filepath.Join(path, parts[0])
		parts = parts[1:]
		target, err := os.Readlink(next)
		if err != nil || links == mostLinks {
			path = next
			continue
		}
		links++
		root, targetParts := splitPath(target)
		if root != "" {
			path = root
		}
		parts = append(targetParts, parts...)
	}
	return path
}

// splitPath cuts "/a/b" into "/" and the parts "a" and "b". A relative path has no root.
func splitPath(path string) (root string, parts []string) {
	path = filepath.FromSlash(path)
	volume := filepath.VolumeName(path)
	path = path[len(volume):]
	if volume != "" || strings.HasPrefix(path, separator) {
		root = volume + separator
	}
	return root, strings.FieldsFunc(path, func(r rune) bool { return r == filepath.Separator })
}

// upward yields a path, and then each folder above it.
func upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

// samePath compares two real paths. If they differ only in letter case, it asks
// about the nearest folder that holds them both.
func samePath(a, b string, ignoresCase func(folder string) bool) bool {
	if a == b || !strings.EqualFold(a, b) {
		return a == b
	}
	for folder := range upward(a) {
		folder = strings.TrimSuffix(folder, separator) + separator
		if _, err := os.Stat(folder); err == nil && strings.HasPrefix(b, folder) {
			return ignoresCase(folder)
		}
	}
	return true // They differ in the letter of a Windows drive, whose case never counts.
}

// ignoresCase tries it out, since folders on one machine may differ. It reports false
// for a folder that cannot be written to.
func ignoresCase(folder string) bool {
	probe, err := tempfile.Create(folder)
	if err != nil {
		return false
	}
	defer tempfile.Remove(probe)
	_, err = os.Stat(folder + strings.ToUpper(filepath.Base(probe.Name())))
	return err == nil
}
