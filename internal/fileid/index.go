package fileid

import "strings"

// An Index holds a value for each of many files, and finds those of one file
// without comparing it with all the others. The zero Index is empty.
type Index[T any] struct {
	byPath map[string][]entry[T] // in lower case
	byLook map[look][]entry[T]
}

type entry[T any] struct {
	file  File
	value T
}

// A look is what all the names of one file have in common, and few other files do.
type look struct{ size, modified int64 }

func (f File) look() look { return look{f.info.Size(), f.info.ModTime().UnixNano()} }

// Add adds a file. It may be there already, and then has several values.
func (x *Index[T]) Add(f File, value T) {
	if x.byPath == nil {
		x.byPath = map[string][]entry[T]{}
		x.byLook = map[look][]entry[T]{}
	}
	path := strings.ToLower(f.path)
	x.byPath[path] = append(x.byPath[path], entry[T]{f, value})
	if f.Exists() {
		x.byLook[f.look()] = append(x.byLook[f.look()], entry[T]{f, value})
	}
}

// AtPlace returns the values of the files that replacing f would replace.
func (x *Index[T]) AtPlace(f File) []T {
	return matching(x.byPath[strings.ToLower(f.path)], f.SamePlace)
}

// Nearest returns the values at f's place. If there are none, it returns those of
// f's other names, such as hard links.
func (x *Index[T]) Nearest(f File) []T {
	if values := x.AtPlace(f); values != nil || !f.Exists() {
		return values
	}
	return matching(x.byLook[f.look()], f.Same)
}

func matching[T any](entries []entry[T], matches func(File) bool) (values []T) {
	for _, e := range entries {
		if matches(e.file) {
			values = append(values, e.value)
		}
	}
	return values
}
