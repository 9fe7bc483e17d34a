// Package catalogue lists the best-known still lifes, oscillators and spaceships of
// Conway's rule, each with its name and its apgcode.
//
// This one list serves in both directions: a name can be an input, and an object that
// is found can be named. It is constant data, so it costs nothing at start-up.
package catalogue

import (
	"iter"
	"slices"
	"strings"
)

// An Object is a pattern that repeats and has a common name.
type Object struct {
	Name    string // as people write it, such as "Kok's galaxy"
	Apgcode string
	Aliases []string // its other names
}

// All yields the still lifes by size, and then the oscillators and the spaceships by period.
func All() iter.Seq[Object] { return slices.Values(objects[:]) }

// NameOf returns the name of the object with a canonical apgcode, or "" if it has none.
func NameOf(apgcode string) string {
	for object := range All() {
		if object.Apgcode == apgcode {
			return object.Name
		}
	}
	return ""
}

// Find returns the object that has a name or an alias, as [SameName] compares them.
func Find(name string) (Object, bool) {
	for object := range All() {
		if object.IsCalled(name) {
			return object, true
		}
	}
	return Object{}, false
}

// IsCalled reports whether a name is one of the object's, as [SameName] compares them.
func (o Object) IsCalled(name string) bool {
	isName := func(own string) bool { return SameName(own, name) }
	return isName(o.Name) || slices.ContainsFunc(o.Aliases, isName)
}

// SameName reports whether two names differ only in letter case, spaces and punctuation.
// Dots and slashes do count, so that a missing file such as "./glider" is an error.
func SameName(a, b string) bool {
	return strings.EqualFold(withoutPunctuation(a), withoutPunctuation(b))
}

func withoutPunctuation(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '-', '_', '\'', '’', '$':
			return -1
		}
		return r
	}, name)
}

// ShellWord returns a name in a form that needs no quotes in a shell, such as "koks-galaxy".
func ShellWord(name string) string {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(name), "-", " "))
	for i, word := range words {
		words[i] = withoutPunctuation(word)
	}
	return strings.Join(words, "-")
}

// Kind returns the letters that open the object's apgcode, and the number after them.
// They are "xs" and the population for a still life. They are "xp" and the period for
// an oscillator, and "xq" and the period for a spaceship.
func (o Object) Kind() (letters, number string) {
	prefix, _, _ := strings.Cut(o.Apgcode, "_")
	return prefix[:2], prefix[2:]
}
