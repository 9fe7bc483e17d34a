package format

import (
	"bytes"

	"life/format/internal/fault"
)

// This file tells a stream that was certainly cut off from a file that was typed
// without its end mark: a Writer begins each frame in a way that people do not.

// A match is how much of an opening a line has.
type match uint8

const (
	noMatch      match = iota
	partialMatch       // the line ends before the opening does
	wholeMatch         // the line starts with all of the opening
)

// matchOpening compares a line with an opening, in which "%" stands for a value.
func matchOpening(line []byte, opening string) match {
	for i := range len(opening) {
		switch {
		case len(line) == 0:
			return partialMatch
		case opening[i] == '%':
			for len(line) > 0 && line[0] != ' ' {
				line = line[1:]
			}
		case opening[i] != line[0]:
			return noMatch
		default:
			line = line[1:]
		}
	}
	return wholeMatch
}

// formatOpenedBy returns the first format whose opening matches a line at least so well, or "".
func formatOpenedBy(line []byte, least match) Format {
	for i := range codecs {
		for _, opening := range codecs[i].openings {
			if matchOpening(line, opening) >= least {
				return codecs[i].name
			}
		}
	}
	return ""
}

// openedByWriter returns the format of the frame that a Writer begins with this line, if any.
func openedByWriter(line []byte) Format { return formatOpenedBy(line, wholeMatch) }

// stopsInOpening reports whether the input ends within the first line of a Writer's
// frame. The draft is still the frame before that.
func (d *draft) stopsInOpening(line []byte) bool {
	// Below a typed pattern, "#" or "#C" alone is more likely an empty comment.
	afterTyped := d.frames > 0 && d.writtenAs == ""
	isEmptyComment := afterTyped && len(line) <= len("#C")
	if !d.in.Unterminated() || isEmptyComment {
		return false
	}
	return formatOpenedBy(line, partialMatch) != ""
}

// stopsBeforeEndMark reports whether the input ends in the middle of a line of a
// Writer's frame. That is then the cause of any fault in the line.
func (d *draft) stopsBeforeEndMark() bool {
	if !d.writtenAs.codec().endsInMark || !d.in.EndsInLine() {
		return false
	}
	line, _ := d.in.Piece()
	return !bytes.ContainsRune(line, '!')
}

// missingEnd deals with a frame that has no end mark. It is an error if the
// frame is certain to be incomplete and the input ends here, and otherwise a warning.
func (d *draft) missingEnd(certain bool, subject, evidence string) error {
	if _, more := d.in.Piece(); certain && !more {
		return d.cutOff(evidence)
	}
	d.warn(d.frameError("the %s may have been cut off%s", subject, evidence))
	return nil
}

func (d *draft) cutOff(evidence string) *fault.Error {
	return d.frameError("the input is cut off in the frame that starts here%s", evidence).WithKind(ErrCutOff)
}
