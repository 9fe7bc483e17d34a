// Package paths has what the readers, writers and watchers of files share.
package paths

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// FollowLinks returns name and each path that it leads to. The last need not exist.
func FollowLinks(name string) []string {
	const most = 40
	paths := []string{name}
	for len(paths) < most {
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		// The path is not cleaned, since ".." after a linked folder would change meaning.
		if folder, _ := filepath.Split(name); !filepath.IsAbs(target) {
			target = folder + target
		}
		name, paths = target, append(paths, target)
	}
	return paths
}

// Error names the file as the user did, and leaves out the system call.
func Error(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
