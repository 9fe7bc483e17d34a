package format

import "bytes"

// This file tells a stream that was certainly cut off from a file that was typed
// without its end mark: a Writer begins each frame in a way that people do not.

// Openings of frames, in which "%" stands for a value.
var openings = [...]struct {
	format Format
	line   string
}{
	{Grid, "# gen=% rule=% x=% y=% pop=%"},
	{Grid, "# gen=% rule=% pop=%"},
	{RLE, "#CXRLE Pos=% Gen=%"},
	{Macrocell, macrocellHeader},
}

// matchOpening reports whether line starts with all of an opening, or else is a start of it.
func matchOpening(line []byte, opening string) (whole, part bool) {
	for i := range len(opening) {
		switch {
		case len(line) == 0:
			return false, true
		case opening[i] == '%':
			for len(line) > 0 && line[0] != ' ' {
				line = line[1:]
			}
		case opening[i] != line[0]:
			return false, false
		default:
			line = line[1:]
		}
	}
	return true, false
}

// openedByWriter returns the format of the frame that a Writer begins with this line, if any.
func openedByWriter(line []byte) Format {
	for _, o := range openings {
		if whole, _ := matchOpening(line, o.line); whole {
			return o.format
		}
	}
	return ""
}

// stopsInOpening reports whether the input ends within the first line of a Writer's frame.
func (r *reader) stopsInOpening(line []byte) bool {
	// Below a typed pattern, so little is more likely an empty comment.
	if !r.unterminated() || len(line) <= len("#C") && r.frames > 0 && r.writtenAs == "" {
		return false
	}
	for _, o := range openings {
		if whole, part := matchOpening(line, o.line); whole || part {
			return true
		}
	}
	return false
}

// endsInLine reports whether the input ends in the current line, with no line end.
func (r *reader) endsInLine() bool {
	if _, ok := r.piece(); !ok {
		return r.column > 0
	}
	return r.unterminated()
}

// missingEnd deals with a frame that has no end mark. It is an error if the
// frame is certain to be incomplete and the input ends here, and otherwise a warning.
func (r *reader) missingEnd(certain bool, subject, evidence string) error {
	if _, more := r.piece(); certain && !more {
		return r.cutOff(evidence)
	}
	r.warn(r.frameError("the %s may have been cut off%s", subject, evidence))
	return nil
}

func (r *reader) cutOff(evidence string) *Error {
	return r.frameError("the input is cut off in the frame that starts here%s", evidence).of(ErrCutOff)
}

func (r *reader) lineHasEndMark() bool {
	line, _ := r.piece()
	return r.afterRLE || bytes.ContainsRune(line, '!')
}
