package format

// An Origin tells which of several inputs a pattern came from.
type Origin struct {
	File string // as it was given; empty for stdin, a built-in pattern or an apgcode
	Stem string // its path below the folder that was given, without extension; empty for stdin
}

// Extension returns the one for a new file in format f. A format that has none
// of its own borrows one under which [Read] tells it by its content.
func (f Format) Extension() string {
	switch extensions := f.codec().extensions; {
	case len(extensions) > 0:
		return extensions[0]
	case f == Seed1:
		return Seed.Extension()
	case f == Life105:
		return Life106.Extension()
	}
	return XO.Extension()
}

// IsApgcode reports whether text starts as an apgcode does.
func IsApgcode(text string) bool { return isApgcode([]byte(text)) || isCellFreeCode([]byte(text)) }
