package pipe

import "life/internal/outputs"

// A Template names a file for each frame. It is a folder, which gets a file for
// each input, or a path with the fields {name}, {gen} and {n}. A number's field
// may give a width to pad to, as in {gen:4}.
type Template string

// IsTemplate reports whether name stands for more than one file.
func IsTemplate(name string) bool { return outputs.Template(name).IsMany() }

// NumbersFrames reports whether t gives each frame of a run a file of its own.
func (t Template) NumbersFrames() bool { return outputs.Template(t).NumbersFrames() }
