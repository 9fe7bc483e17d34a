// Package filewatch follows the content of a file, however editors save it.
//
// Deprecated: This is plumbing that was exported by mistake. To follow a pattern
// file, use [life/pipe.Source.Watch].
package filewatch

import (
	"context"

	"life/pipe/internal/saves"
)

// A Save is news of a watched file. It has new content, or an error in reading the
// file. If it has neither, the file can be read again and has not changed.
//
// Deprecated: Use [life/pipe.Source.Watch].
type Save struct {
	Content  []byte
	Revision int64           // counts contents from 1
	Context  context.Context // ends at the next content
	Err      error
}

// Watch sends news of the named file, starting with its content, until ctx ends.
//
// Deprecated: Use [life/pipe.Source.Watch].
func Watch(ctx context.Context, name string, news chan<- Save) {
	saves.Watch(ctx, name, news)
}
