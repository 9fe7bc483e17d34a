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
	const most = 40 // Linux follows no more, and a loop of links must end.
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
		paths = append(paths, target)
		name = target
	}
	return paths
}

// Error returns err with the file named as the user named it, and without the
// system call. For example, "open /a/b: permission denied" becomes "b: permission denied".
func Error(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
