package outputs

import (
	"errors"
	"fmt"
	"strings"

	"life/format"
	"life/internal/fileid"
)

// ErrSameFile is wrapped by the error for two things that would land in one file.
var ErrSameFile = errors.New("would land in one file")

// A Router names the file that each frame of a stream goes to. It keeps two inputs
// from landing in one file, and one input from replacing another.
type Router struct {
	template  Template
	isFolder  bool
	extension func(format.Pattern) string

	finder fileid.Finder
	inputs fileid.Index[*format.Origin]
	taken  fileid.Index[output]
	count  int64 // of the frames so far, for the field {n}

	open     *output // the file of the latest frame, if the next may join it
	openPath string  // what the template gave for that file, before any extension
}

// An output is a file that has been given to the frames of one input.
type output struct {
	name   string
	origin *format.Origin
}

// NewRouter returns a router for the frames of the given inputs. A file in a folder
// gets the extension that suits its first frame.
func NewRouter(template Template, extension func(format.Pattern) string, inputs []*format.Origin) *Router {
	r := &Router{template: template, isFolder: template.IsFolder(), extension: extension}
	for _, in := range inputs {
		r.inputs.Add(r.finder.Find(in.File), in)
	}
	return r
}

// Route returns the name of the next frame's file. Unless the frame starts that
// file, it follows the frame before it there.
func (r *Router) Route(f format.Pattern) (name string, starts bool, err error) {
	path := r.template.fill(f, r.count)
	r.count++
	if r.isFolder {
		path = strings.TrimSuffix(path, "/") + "/" + placeOf(f)
	}
	if r.open != nil && path == r.openPath && f.Origin == r.open.origin {
		return r.open.name, false, nil
	}
	r.EndFile()
	out := output{name: path, origin: f.Origin}
	if r.isFolder {
		out.name += r.extension(f)
	}
	if err := r.take(out); err != nil {
		return "", true, err
	}
	r.open = &out
	r.openPath = path
	return out.name, true, nil
}

// EndFile lets no more frames join the latest file.
func (r *Router) EndFile() { r.open = nil }

// take reserves a file for the frames of one input.
func (r *Router) take(out output) error {
	file := r.finder.Find(out.name)
	if earlier := r.taken.AtPlace(file); earlier != nil {
		return out.clashWith(earlier[0])
	}
	for _, in := range r.inputs.Nearest(file) {
		if in != out.origin {
			return fmt.Errorf("this and another input %w: not replacing %s", ErrSameFile, bothNames(out.name, in.File))
		}
	}
	r.taken.Add(file, out)
	return nil
}

func (out output) clashWith(earlier output) error {
	name := bothNames(out.name, earlier.name)
	if earlier.origin != nil && earlier.origin != out.origin && earlier.origin.File != "" {
		return fmt.Errorf("this and %s %w, %s", earlier.origin.File, ErrSameFile, name)
	}
	return fmt.Errorf("this frame and an earlier one %w, %s", ErrSameFile, name)
}

// bothNames returns a file's name for a message, and its other name if it has one.
func bothNames(name, other string) string {
	if name == other {
		return name
	}
	return fmt.Sprintf("%s, which is %s", name, other)
}
